package analysis

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sower/sower/internal/text/i18n"

	"github.com/sower/sower/record"
)

// partSeparator stands between the parts of a comment: two people's texts, or a person's and a review's.
const partSeparator = " | "

// reviewWordings are patterns for what a review has ever written in a comment: the verdict (from
// the mildest to the worst) and the loss in seeds or in chances, then perhaps
// what it did to the outcome, then perhaps that it is the turning point. A reason may follow them. Stored games hold these
// sentences, so when a translation changes, add the new wording and keep the old.
var reviewWordings = []struct{ verdicts, loss, chances, outcome, turningPoint string }{
	{
		`Inaccuracy|Mistake|Blunder`, `: it loses (?:\d+ seeds?|about \d+ seeds? \(an estimate\))`,
		`: the chance of winning falls from \d+% to \d+%(?: \(an estimate\))?`,
		`The game was won until then|A draw could still be held`, `This is the turning point`,
	},
	{
		`Imprecisión|Error|Error grave`, `: pierde \d+ semillas?(?:, según una estimación)?`,
		`: la probabilidad de ganar baja del \d+ % al \d+ %(?:, según una estimación)?`,
		`Hasta ahí la partida estaba ganada|Aún se podían hacer tablas`, `Es el momento decisivo`, //nolint:misspell // it is Spanish
	},
	{
		`Imprécision|Erreur|Gaffe`, ` : ce coup perd (?:\d+ graines?|environ \d+ graines? \(estimation\))`,
		` : les chances de gagner passent de \d+ % à \d+ %(?: \(estimation\))?`,
		`La partie était gagnée jusque-là|La nulle était encore possible`, `C’est le tournant de la partie`,
	},
	{
		`Неточность|Ошибка|Зевок`, `: ход теряет (?:\d+ (?:зерно|зерна|зёрен)|примерно \d+ (?:зерно|зерна|зёрен) \(по оценке\))`,
		`: шансы на победу падают с \d+% до \d+%(?: \(по оценке\))?`,
		`До этого позиция была выигранной|Ничью ещё можно было удержать`, `Это переломный момент`,
	},
	{
		`Ағаттық|Қате|Өрескел қате`, `: (?:\d+ құмалақ жоғалады|шамамен \d+ құмалақ жоғалады \(болжам\))`,
		`: жеңу мүмкіндігі \d+%-дан \d+%-ға түседі(?: \(болжам\))?`,
		`Осыған дейін жеңіс қолда еді|Тең ойынды әлі сақтап қалуға болатын еді`, `Ойынның бетбұрыс сәті осы`,
	},
	{
		`Küçük hata|Hata|Büyük hata`, `: (?:\d+ taş kaybettiriyor|yaklaşık \d+ taş kaybettiriyor \(tahmini\))`,
		`: kazanma şansı %\d+ iken %\d+ oluyor(?: \(tahmini\))?`,
		`O ana kadar oyun kazanılmış durumdaydı|Beraberlik hâlâ korunabilirdi`, `Oyunun dönüm noktası burası`,
	},
	{
		`Kosa dogo|Kosa|Kosa kubwa`, `: inapoteza (?:kete \d+|takriban kete \d+ \(makadirio\))`,
		`: nafasi ya kushinda inashuka kutoka \d+% hadi \d+%(?: \(makadirio\))?`,
		`Hadi hapo ushindi ulikuwa mkononi|Sare bado iliwezekana`, `Hapa ndipo mchezo ulipogeuka`,
	},
	{
		`Kurang tepat|Kesalahan|Blunder`, `: rugi (?:\d+ biji|sekitar \d+ biji \(perkiraan\))`,
		`: peluang menang turun dari \d+% ke \d+%(?: \(perkiraan\))?`,
		`Sebelum itu posisinya menang|Seri masih bisa dipertahankan`, `Inilah titik baliknya`,
	},
}

var reviewPattern = sync.OnceValue(func() *regexp.Regexp {
	var notes []string
	for _, w := range reviewWordings {
		notes = append(notes, `(?:`+w.verdicts+`)(?:`+w.loss+`|`+w.chances+`)\.(?: (?:`+w.outcome+`)\.)?(?: `+w.turningPoint+`\.)?`)
	}
	return regexp.MustCompile(`(?:^| )(` + strings.Join(notes, "|") + `)(?: |$)`)
})

// verdictWords returns what a note says before the reason.
func verdictWords(lang i18n.Language, j Judgement, isTurningPoint bool) string {
	if isTurningPoint {
		return j.Summary + " " + lang.Text("review.turning-point")
	}
	return j.Summary
}

// noteOn returns the comment for a flagged move.
func noteOn(lang i18n.Language, j Judgement, isTurningPoint bool) string {
	note := verdictWords(lang, j, isTurningPoint)
	if j.Reason != nil {
		note += " " + j.Reason.Text + reasonMark(j.Reason.Text)
	}
	return strings.Join(strings.Fields(note), " ")
}

const (
	reasonMarkStart = " [%why "
	maxReasonBytes  = 2000
)

// reasonMark returns the checksum that follows a reason in a comment. Reasons have too many wordings
// to list, and with this a later review can tell whether a person has changed one.
func reasonMark(reason string) string {
	return fmt.Sprintf("%s%08x]", reasonMarkStart, crc32.ChecksumIEEE([]byte(strings.Join(strings.Fields(reason), " "))))
}

// reasonLength returns the length of the unchanged reason and its mark that a text starts with, or 0.
func reasonLength(text string) int {
	reason, _, found := strings.Cut(text[:min(len(text), maxReasonBytes)], reasonMarkStart)
	if mark := reasonMark(reason); found && strings.HasPrefix(text[len(reason):], mark) {
		return len(reason) + len(mark)
	}
	return 0
}

// cutReviewNote returns the first note of a review in a comment, or "", and the text on either side.
func cutReviewNote(comment string) (before, note, after string) {
	if strings.Contains(comment, ": ") { // as every note does
		if at := reviewPattern().FindStringSubmatchIndex(comment); at != nil {
			end := at[3] + reasonLength(comment[at[3]:])
			return comment[:at[0]], comment[at[2]:end], strings.TrimPrefix(comment[end:], " ")
		}
	}
	return comment, "", ""
}

type commentPart struct {
	text     string
	byReview bool
}

// partsOf splits a comment at each separator, and around a review's note even if only a space sets it off.
func partsOf(comment string) (parts []commentPart) {
	for comment != "" {
		var before, note string
		before, note, comment = cutReviewNote(comment)
		var words []string
		for word := range strings.FieldsSeq(before + partSeparator) {
			if word != strings.TrimSpace(partSeparator) {
				words = append(words, word)
			} else if len(words) > 0 {
				parts, words = append(parts, commentPart{text: strings.Join(words, " ")}), nil
			}
		}
		if note != "" {
			parts = append(parts, commentPart{note, true})
		}
	}
	return parts
}

// JoinTexts adds to our text each part of theirs that it does not have. Only equal parts count as
// the same: "the best move" may be a correction of "not the best move".
func JoinTexts(ours, theirs string) string {
	if ours == "" || theirs == "" || ours == theirs {
		return cmp.Or(ours, theirs)
	}
	known, joined := map[string]bool{}, []string{ours}
	for _, part := range partsOf(ours) {
		known[part.text] = true
	}
	for _, part := range partsOf(theirs) {
		if !known[part.text] {
			known[part.text], joined = true, append(joined, part.text)
		}
	}
	return strings.Join(joined, partSeparator)
}

// HasReviewNotes reports whether any comment of a line or its variations has a review's sentences.
func HasReviewNotes(line *record.Line) bool {
	for n := range len(line.Moves()) + 1 {
		if _, note, _ := cutReviewNote(line.Comment(n)); note != "" || slices.ContainsFunc(line.Variations(n), HasReviewNotes) {
			return true
		}
	}
	return false
}

// RemoveReviewNotes removes a review's sentences from a line and its variations, and keeps all
// other words. The lines that a review suggested stay, since nothing tells them from a person's.
func RemoveReviewNotes(line *record.Line) {
	for n := range len(line.Moves()) + 1 {
		parts := partsOf(line.Comment(n))
		var kept []string
		for _, part := range parts {
			if !part.byReview {
				kept = append(kept, part.text)
			}
		}
		if len(kept) < len(parts) {
			line.SetComment(n, strings.Join(kept, partSeparator))
		}
		for _, variation := range line.Variations(n) {
			RemoveReviewNotes(variation)
		}
	}
}
