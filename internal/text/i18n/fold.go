package i18n

import (
	"strings"
	"unicode"
)

// specialLetters folds the letters whose stroke or ligature Unicode does not treat as an accent.
var specialLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ɛ", "e", "ɔ", "o", "ς", "σ", "’", "'")

// Fold drops case and accents.
func Fold(text string) string {
	return specialLetters.Replace(strings.Map(func(c rune) rune {
		if c > unicode.MaxASCII && unicode.In(c, unicode.Mn, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(c)
	}, decompose(text)))
}

// Compose joins each letter with its accents (Unicode's NFC), so that a name has one spelling
// whichever system it was typed on.
func Compose(text string) string { return compose(text) }
