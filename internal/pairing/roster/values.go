package roster

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

var (
	// blankWords stand in a cell for no value.
	blankWords  = wordList("-,--,–,—,?,n/a,#n/a,na,none,null,unknown,нет,жоқ,yok")
	unrated     = wordList("unrated,unr,nr,nc,non classé,sin elo,б/р,без рейтинга")
	otherSexes  = wordList("x,other,non-binary,nonbinary,otro,autre")
	femaleWords = wordList("f,w,female,woman,women,girl,girls,mujer,femenino,niña,chica,femme,fille,féminin," +
		"ж,д,жен,женский,женщина,девочка,девушка,ә,қ,әйел,қыз,k,kız,kadın,bayan," +
		"ke,kike,mwanamke,msichana,p,perempuan,wanita,putri")
	maleWords = wordList("m,b,h,v,male,man,men,boy,boys,hombre,varón,masculino,niño,chico,homme,garçon,masculin," +
		"м,муж,мужской,мужчина,мальчик,юноша,е,ұ,ер,еркек,ұл,e,erkek,bay," +
		"me,kiume,mwanamume,mvulana,l,laki-laki,pria,putra")
)

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// parseRating reads a number of up to four digits, and rounds its fraction. No rating is near 1.5,
// so the mark in 1.500 or 1,500 separates thousands.
func parseRating(text string) (int, bool) {
	text = i18n.Fold(text)
	if text == "" || slices.Contains(blankWords(), text) || slices.Contains(unrated(), text) {
		return 0, true
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "'"), "?") // a spreadsheet's mark of text, and that of a provisional rating
	if len(text) >= len("1 500") && strings.ContainsRune(" '.,", rune(text[1])) && isDigits(text[2:5]) && !strings.Contains(text, "e") {
		text = text[:1] + text[2:]
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || strings.Trim(text, "0123456789.,e+") != "" || number < 0 || math.Round(number) > 9999 {
		return 0, false
	}
	// 1.5 may be 1.500 as a spreadsheet misread it.
	return int(math.Round(number)), number >= leastRating || number == math.Trunc(number)
}

func isRating(text string) bool {
	_, ok := parseRating(text)
	return ok
}

// sexReader holds what M and G stand for in a list, or "" where that cannot be told. M is male,
// but "mujer" beside H or V. G is girl, but "garçon" beside F.
type sexReader struct{ m, g string }

func (t table) sexReader() sexReader {
	has := map[string]bool{}
	for _, r := range t.rows {
		has[sexWord(t.text(r, sex))] = true
	}
	reader := sexReader{m: "m", g: "f"}
	switch spanish := has["h"] || has["v"]; {
	case spanish && !has["f"]:
		reader.m = "f"
	case spanish, !has["f"] && (t.sexHeader == "sexo" || t.sexHeader == "genero"):
		reader.m = ""
	}
	switch french := has["f"] || t.sexHeader == "sexe" || t.sexHeader == "genre"; {
	case french && (has["b"] || has["m"]):
		reader.g = ""
	case french:
		reader.g = "m"
	}
	return reader
}

func sexWord(text string) string { return strings.TrimSuffix(i18n.Fold(text), ".") }

func (s sexReader) read(text string) (sex string, ok bool) {
	switch word := sexWord(text); {
	case word == "m":
		return s.m, s.m != ""
	case word == "g":
		return s.g, s.g != ""
	case slices.Contains(femaleWords(), word):
		return "f", true
	case slices.Contains(maleWords(), word):
		return "m", true
	default:
		return "", word == "" || slices.Contains(blankWords(), word) || slices.Contains(otherSexes(), word)
	}
}

// isSexWord reports whether a cell, in a list with no header, can be nothing but a sex. Nina, Nino
// and Chico are names too.
func isSexWord(text string) bool {
	_, ok := sexReader{m: "m", g: "f"}.read(text)
	return ok && !slices.Contains([]string{"nina", "nino", "chico"}, strings.ToLower(text))
}
