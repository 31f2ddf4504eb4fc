package record

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// meaning is what a word says about the sides or the end of a game.
type meaning uint8

const (
	unknownWord meaning = iota
	southWord
	northWord
	wonWord
	lostWord
	drawWord
	byWord // stands before a cause, as in "on time"
	turnWord
	neutralWord
	unfinishedWord
	// If a text has several of these causes, the later one counts, as in "time forfeit".
	forfeitWord
	resignWord
	timeWord
)

// verdictWords are in Sower's languages. A hyphen stands for any ending.
var verdictWords = map[meaning]string{
	southWord: `south white p1 sur blancas blanco sud blancs blanc юг юга белые белых белый
		оңтүстік- ақ ақтар ақтың ақтардың бастаушы- güney- beyaz- kusini selatan putih`,
	northWord: `north black p2 norte negras negro nord noirs noir север севера чёрные чёрных чёрный
		солтүстік- қара қаралар қараның қаралардың қостаушы- kuzey- siyah- kaskazini utara hitam`,
	wonWord: `won win wins winner victor- gana ganan ganó ganaron ganado ganador- gagn- victoire vainqueur
		побед- выигр- жеңді жеңіс- жеңімпаз- ұтты kazand- kazanan kazanır galip-
		ameshinda alishinda imeshinda mshindi ushindi menang pemenang kemenangan`,
	lostWord: `lost lose loses loss pierd- perd- derrota défaite проигр- поражен- жеңіл- ұтыл- kaybet- kaybed- ameshindwa alishindwa imeshindwa`,
	drawWord: `draw drawn tie tied empat- tablas nul nulle ничья ничьей ничью вничью тең berabere- sare seri remis`,
	byWord:   `by on por par au по kwa karena`,
	turnWord: `move moves play plays starts begins juega juegan mueve mueven trait joue jouent ход ходит ходят жүреді жүрісі oynar sıra zamu anaanza giliran`,
	neutralWord: `normal unknown game match the has have ran out of to s left up expired exceeded limit el la las los de del se ha han sin
		partida le les des du a ont partie écoulé dépassé на у партия вышло истекло бойынша бітті ойын oldu etti bitti doldu ile oyun
		mchezo umeisha umekwisha ameishiwa na wa ya permainan habis kehabisan telah`,
	unfinishedWord: `unterminated unfinished adjourn- suspend- postponed paused ongoing progress aplazad- ajourn- inachev-
		отлож- прерван- аяқталма- кейінге қалдырылды ertelen- bitmedi umeahirishwa haujaisha ditunda`,
	forfeitWord: `forfeit- abandoned abandonment infraction illegal disqualif- disconnect- walkover default adjudicat- death emergency
		incomparecencia descalific- forfait неявк- техническ- дисквалиф- келмеді техникалық hükmen diskalifiye
		hakufika diskualifikasi didiskualifikasi`,
	resignWord: `resign- conced- surrender- gave gives abandon abandono abandona abandonan abandonaron abandonné-
		rinde- rindi- rendi- сдал- сдач- сдаю- сдаё- беріл- terk- pes çekil- amejiuzulu alijiuzulu kujiuzulu amejisalimisha menyerah`,
	timeWord: `time timeout timed outoftime flag flagged clock tiempo temps врем- просроч- флаг- флаж- уақыт- süre- zaman- muda waktu`,
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for kind, words := range verdictWords {
		for word := range strings.FieldsSeq(i18n.Fold(words)) {
			all[word] = kind
		}
	}
	return all
})

// maxPhraseLength bounds the part of a tag or a title that is searched for words.
const maxPhraseLength = 512

// wordsOf returns the first words of a text, without case or accents.
func wordsOf(text string) []string {
	return strings.FieldsFunc(i18n.Fold(text[:min(len(text), maxPhraseLength)]), func(c rune) bool { return !unicode.IsLetter(c) && !isDigit(c) })
}

func meaningOf(word string) meaning {
	kind := meanings()[word]
	for end := len(word); end > 0 && kind == unknownWord; end-- {
		kind = meanings()[word[:end]+"-"]
	}
	return kind
}

// meaningsOf returns the meaning of each word of a text. A player's name means that player's side.
func meaningsOf(text string, tags map[string]string) (kinds []meaning) {
	south, north := wordsOf(tags["South"]+" "+tags["White"]), wordsOf(tags["North"]+" "+tags["Black"])
	words := wordsOf(text)
	for len(words) > 0 {
		kind, size := meaningOf(words[0]), 1
		// A whole name comes before the word's own meaning, and a part of a name after it.
		isSouth, isNorth := len(south) > 0 && beginsWith(words, south), len(north) > 0 && beginsWith(words, north)
		switch inSouth, inNorth := slices.Contains(south, words[0]), slices.Contains(north, words[0]); {
		case isSouth && (!isNorth || len(south) > len(north)):
			kind, size = southWord, len(south)
		case isNorth && (!isSouth || len(north) > len(south)):
			kind, size = northWord, len(north)
		case kind == unknownWord && inSouth && !inNorth:
			kind = southWord
		case kind == unknownWord && inNorth && !inSouth:
			kind = northWord
		}
		kinds, words = append(kinds, kind), words[size:]
	}
	return kinds
}

func (m meaning) isSide() bool  { return m == southWord || m == northWord }
func (m meaning) isCause() bool { return m >= forfeitWord }

// sideIn returns the side that a text names, if it names one and not the other.
func sideIn(text string, tags map[string]string) (side mancala.Side, found bool) {
	kinds, letter := meaningsOf(text, tags), strings.ToUpper(strings.TrimSpace(text))
	south := slices.Contains(kinds, southWord) || letter == "S" || letter == "W"
	north := slices.Contains(kinds, northWord) || letter == "N" || letter == "B"
	if north {
		return mancala.North, !south
	}
	return mancala.South, south
}

func winOf(side mancala.Side) mancala.Winner {
	if side == mancala.South {
		return mancala.SouthWins
	}
	return mancala.NorthWins
}

// verdict is what a phrase such as "Ama won on time" says about the end of a game.
type verdict struct {
	winners    []mancala.Winner // one for each clause that names an outcome
	cause      meaning          // unknownWord if it gives none
	unfinished bool
	understood bool // every word was
}

func readVerdict(text string, tags map[string]string) verdict {
	said := verdict{understood: len(text) <= maxPhraseLength}
	for clause := range strings.FieldsFuncSeq(text[:min(len(text), maxPhraseLength)], oneOf(",;()")) {
		kinds := meaningsOf(clause, tags)
		for _, kind := range kinds {
			said.understood = said.understood && kind != unknownWord && kind != turnWord
			said.unfinished = said.unfinished || kind == unfinishedWord
			if kind.isCause() {
				said.cause = max(said.cause, kind)
			}
		}
		if winner := winnerOfClause(kinds); winner != "" {
			said.winners = append(said.winners, winner)
		}
	}
	return said
}

// winnerOfClause decides whether the first side that a clause names has won or lost.
func winnerOfClause(kinds []meaning) mancala.Winner {
	at := slices.IndexFunc(kinds, meaning.isSide)
	if slices.Contains(kinds, drawWord) {
		return mancala.Draw
	} else if at < 0 {
		return ""
	}
	side := mancala.South
	if kinds[at] == northWord {
		side = mancala.North
	}
	end := len(kinds) // of the words about this side
	if other := slices.Index(kinds, southWord+northWord-kinds[at]); other >= 0 {
		end = other
	}
	before, after := kinds[:at], kinds[at+1:end]
	by, cause := slices.Index(after, byWord), slices.IndexFunc(after, meaning.isCause)
	switch {
	case slices.Contains(after, wonWord):
		return winOf(side)
	case slices.Contains(kinds[:end], lostWord), slices.ContainsFunc(before, meaning.isCause): // "won by resignation of Black"
		return winOf(side.Other())
	case slices.Contains(before, wonWord), 0 <= by && by < cause: // "White on time"
		return winOf(side)
	case cause >= 0:
		return winOf(side.Other())
	}
	return ""
}

// winner returns the outcome that the phrase states beyond doubt, or "".
func (v verdict) winner() mancala.Winner {
	if !v.understood || len(v.winners) == 0 || !v.allows(v.winners[0]) {
		return ""
	}
	return v.winners[0]
}

// allows reports whether a game may have an outcome, which is "" if it is not over.
func (v verdict) allows(outcome mancala.Winner) bool {
	if v.cause == resignWord && outcome == mancala.Draw {
		return false
	}
	return !slices.ContainsFunc(v.winners, func(named mancala.Winner) bool { return named != outcome })
}
