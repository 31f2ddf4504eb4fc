package users

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// The characters in a name.
const shortestName, longestName = 2, 20

// wellFormedName is words of letters and digits, with one space, hyphen or underscore between
// each two. A letter may carry up to three marks, as in the scripts of India.
var wellFormedName = regexp.MustCompile(`^(\pL[\p{Mn}\p{Mc}]{0,3}|\p{Nd})([ _-]?(\pL[\p{Mn}\p{Mc}]{0,3}|\p{Nd}))*$`)

// tidyName makes the forms in which keyboards type one name equal.
func tidyName(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), " ") }

// lookupOf keeps the Turkish i's together, whose cases pair differently there.
func lookupOf(name string) string {
	return cases.Fold().String(strings.NewReplacer("İ", "i", "ı", "i").Replace(tidyName(name)))
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// parseName returns a name as an account has it, or what is wrong with it.
func parseName(text string) (model.AccountName, error) {
	name := tidyName(text)
	length := utf8.RuneCountInString(name)
	if length < shortestName || length > longestName || !wellFormedName.MatchString(name) || strings.ContainsFunc(name, isInvisible) {
		return model.AccountName{}, i18n.NewError("bad-account-name", i18n.Values{"min": shortestName, "max": longestName})
	}
	return model.AccountName{Name: name, Lookup: lookupOf(name), Skeletons: skeletonsOf(name)}, nil
}

// skeletonsOf returns the shapes of a name as it is written, in capitals and in small letters:
// Unicode's skeletons (UTS 39), without accents or the marks between words. All three are needed,
// since I looks like l but i does not, and the Cyrillic М looks like M but м does not look like m.
func skeletonsOf(name string) (skeletons []string) {
	for _, form := range []string{name, strings.ToUpper(name), lookupOf(name)} {
		// Small letters can have shapes that their capitals lack, as m has that of rn.
		skeleton := confusables.Skeleton(strings.ToLower(confusables.Skeleton(form)))
		skeletons = append(skeletons, strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Diacritic, r) && unicode.Is(unicode.Mn, r) || strings.ContainsRune(" _-", r) {
				return -1
			}
			return r
		}, skeleton))
	}
	slices.Sort(skeletons)
	return slices.Compact(skeletons)
}

// isReserved reports whether a name could pass for the host's staff, or for what the page calls someone with no name.
func isReserved(name model.AccountName) bool {
	reserved := []string{"Sower", "admin", "administrator", "moderator", "operator", "host"}
	for _, lang := range i18n.Languages() {
		reserved = append(reserved, lang.Text("side.south"), lang.Text("side.north"), lang.Text("page.you"), lang.Text("page.guest"), game.PlayerName(lang, "expert"))
	}
	return slices.ContainsFunc(reserved, func(word string) bool {
		return slices.ContainsFunc(skeletonsOf(word), func(skeleton string) bool { return slices.Contains(name.Skeletons, skeleton) })
	})
}

// MakePupilName returns a random name for a pupil's account, which says nothing about the pupil.
func MakePupilName() model.AccountName {
	name := fmt.Sprintf("Seed %09d", rand.IntN(1e9))
	return model.AccountName{Name: name, Lookup: lookupOf(name), Skeletons: skeletonsOf(name)}
}
