package users

import (
	"crypto/rand"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// codeAlphabet is Crockford's, which has no I, L, O or U.
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// codeLength gives 100 random bits, too many to guess from a hash, so a fast hash will do.
	codeLength = 20
)

// misreadings are what people type for a code that they copy from paper, on a Cyrillic or Turkish keyboard too.
var misreadings = strings.NewReplacer(
	"O", "0", "I", "1", "L", "1", "İ", "1",
	"А", "A", "В", "B", "С", "C", "Е", "E", "Н", "H", "К", "K", "М", "M", "О", "0", "Р", "P", "Т", "T", "Х", "X", "У", "Y", "З", "3",
)

// MakeRecoveryCode returns a code in groups of four, and its hash.
func MakeRecoveryCode() (code, hash string) {
	characters := make([]byte, codeLength)
	rand.Read(characters)
	for i, random := range characters {
		characters[i] = codeAlphabet[int(random)%len(codeAlphabet)]
	}
	var groups []string
	for group := range slices.Chunk(characters, 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-"), account.SessionID(string(characters))
}

var errBadRecoveryCode = i18n.NewError("bad-recovery-code", i18n.Values{"length": codeLength})

// hashOfRecoveryCode ignores case, and whatever stands between the characters.
func hashOfRecoveryCode(typed string) string {
	return account.SessionID(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, misreadings.Replace(strings.ToUpper(norm.NFKC.String(typed)))))
}
