package library

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// dateOf returns as much of a record's date as it gives, year first, or "".
func dateOf(found *record.Record) string {
	date, _ := checkedDateOf(found)
	return date
}

// checkedDateOf is dateOf, with an error that names a date that is ambiguous, impossible or not
// understood. Such a game has no date, and its tag is kept as it is.
func checkedDateOf(found *record.Record) (string, error) {
	date, err := parseDate(found.Tag("Date"))
	if date == "" {
		if utc, utcErr := parseDate(found.Tag("UTCDate")); utc != "" || err == nil {
			return utc, cmp.Or(err, utcErr)
		}
	}
	return date, err
}

var (
	// The patterns allow question marks for an unknown part, and a time of day after the date.
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[./-] ?(\d\d?|\?\??)(?:[./-] ?(\d\d?|\?\??))?)?\.?(?:$|[ ,T]+\d\d?:\d\d)`)
	yearLast  = regexp.MustCompile(`^(?:(\d\d?|\?\??)([./-]) ?)?(\d\d?|\?\??)[./-] ?(\d{4})(?: ?[гж]?\.?$|[ ,T]+\d\d?:\d\d)`)
	compact   = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	// yearFirstWithRemark is a whole date and then anything else, such as a weekday or the last day of an event.
	yearFirstWithRemark = regexp.MustCompile(`^(\d{4})[./-](\d\d?)[./-](\d\d?)\D`)
	// shortYear is a day and a month, one of which may be a word, and then a year of two digits.
	shortYear = regexp.MustCompile(`^(\d\d?[./-] ?\d\d?[./-] ?|\d\d?[ ./-]+\pL+[ ./'-]+|\pL+\.? \d\d?, ?)(\d\d)( ?[гж]?\.?$|[ ,T]+\d\d?:\d\d.*)`)
	// shortWithDashes may also be a year-first date whose century was left out.
	shortWithDashes = regexp.MustCompile(`^\d\d-\d\d-\d\d(?:\D|$)`)
	timeOfDay       = regexp.MustCompile(`\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?`)
	numberOrWord    = regexp.MustCompile(`\d+|\pL+`)
)

// parseDate returns a date as 2019-04-06, 2019-04 or 2019, or "" for an unknown one.
func parseDate(text string) (string, error) {
	text = strings.TrimSpace(text)
	if !strings.ContainsFunc(text, func(c rune) bool { return c != '0' && (unicode.IsDigit(c) || unicode.IsLetter(c)) }) {
		return "", nil // such as ????.??.??
	}
	refuse := func(code string) (string, error) {
		return "", i18n.NewError(code, i18n.Values{"text": i18n.Quote(text)})
	}
	if shortWithDashes.MatchString(text) && text[:2] != text[6:8] {
		return refuse("date-short-year")
	}
	full := withCentury(text, time.Now().Year())
	var year, month, day int
	if match := firstMatch(full, yearFirst, compact, yearFirstWithRemark); match != nil {
		year, month, day = number(match[1]), number(match[2]), number(match[3])
	} else if match := yearLast.FindStringSubmatch(full); match != nil {
		day, month, year = number(match[1]), number(match[3]), number(match[4])
		switch {
		case match[1] != "" && month > 12 && day <= 12:
			day, month = month, day
		case match[1] != "" && match[2] != "." && day <= 12 && day != month: // with dots, the day comes first
			return refuse("date-ambiguous")
		}
	} else if year, month, day = parseDateInWords(full); year == 0 {
		return refuse("date-unknown")
	}
	switch {
	case year < 1000, month > 12, month > 0 && day > 0 && time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() != day:
		return refuse("date-impossible")
	case month == 0:
		return strconv.Itoa(year), nil
	case day == 0:
		return fmt.Sprintf("%d-%02d", year, month), nil
	}
	return fmt.Sprintf("%d-%02d-%02d", year, month, day), nil
}

// withCentury writes a final year of two digits in full, as the latest such year up to this one.
func withCentury(text string, thisYear int) string {
	match := shortYear.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	return match[1] + strconv.Itoa(thisYear-(thisYear-number(match[2]))%100) + match[3]
}

func firstMatch(text string, patterns ...*regexp.Regexp) []string {
	for _, pattern := range patterns {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match
		}
	}
	return nil
}

// number returns 0 for a part of a date that is absent or unknown.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

// parseDateInWords reads a date such as "March 5, 2024" or "5 марта 2024 г.". It needs one year,
// one month's name, at most one day and no unknown word, and otherwise returns zeros.
func parseDateInWords(text string) (year, month, day int) {
	words := numberOrWord.FindAllString(timeOfDay.ReplaceAllString(i18n.Fold(text), " "), 12)
	for _, word := range words {
		switch value, named := number(word), monthNamed(word); {
		case value > 0 && len(word) == 4 && year == 0:
			year = value
		case value > 0 && len(word) <= 2 && day == 0:
			day = value
		case named > 0 && month == 0:
			month = named
		case !slices.Contains(wordsAroundDates, word):
			return 0, 0, 0
		}
	}
	if month == 0 || len(words) == 12 {
		return 0, 0, 0
	}
	return year, month, day
}

// monthNames are in Sower's languages, with Russian in two grammatical cases.
var monthNames = strings.Fields(i18n.Fold(`
	january february march april may june july august september october november december
	enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
	janvier février mars avril mai juin juillet août septembre octobre novembre décembre
	январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
	января февраля марта апреля мая июня июля августа сентября октября ноября декабря
	қаңтар ақпан наурыз сәуір мамыр маусым шілде тамыз қыркүйек қазан қараша желтоқсан
	ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
	januari februari machi aprili mei juni julai agosti septemba oktoba novemba desemba
	januari februari maret april mei juni juli agustus september oktober november desember`))

var wordsAroundDates = strings.Fields(i18n.Fold(`st nd rd th of the de del le er г год года ж жыл жылғы tarehe tanggal
	monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun`))

// monthNamed returns the month whose name begins with a word of three letters or more, or 0 if
// there is no such month or there are several.
func monthNamed(word string) (month int) {
	if len([]rune(word)) < 3 {
		return 0
	}
	for i, name := range monthNames {
		if !strings.HasPrefix(name, word) {
			continue
		}
		if month != 0 && month != i%12+1 {
			return 0
		}
		month = i%12 + 1
	}
	return month
}
