package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/library"
)

func TestADateIsReadOrNamedAndNeverInvented(t *testing.T) {
	const ambiguous, impossible, unknown = "!day or its month first", "!no such date", "!not understood"
	for tag, want := range map[string]string{
		"?": "", "????.??.??": "", "0000.00.00": "",
		"2019.04.06": "2019-04-06", "2019-4-6": "2019-04-06", "2019/04/06 10:30": "2019-04-06", "2019-04-06T10:30:00Z": "2019-04-06",
		"20190406": "2019-04-06", "2019.04.06 (Saturday)": "2019-04-06", "2019.04.??": "2019-04", "2019.??.??": "2019", "2019": "2019",
		"25.12.2023": "2023-12-25", "05.03.2024 г.": "2024-03-05", "25/12/2023": "2023-12-25", "12/25/2023": "2023-12-25",
		"3/3/2024": "2024-03-03", "03/2024": "2024-03", "29.02.2024": "2024-02-29",
		"March 5, 2024": "2024-03-05", "Tuesday, 5th March 2024": "2024-03-05", "5-Mar-2024": "2024-03-05", "Sept. 2024": "2024-09",
		"5 de marzo de 2024": "2024-03-05", "1er août 2024": "2024-08-01", "5 мая 2024 г.": "2024-05-05",
		"2024 жылғы 5 наурыз": "2024-03-05", "5 Şubat 2024": "2024-02-05",
		"25.12.23": "2023-12-25", "25/12/23 10:30": "2023-12-25", "12/25/23": "2023-12-25", "5-Mar-24": "2024-03-05", "5 мая 24 г.": "2024-05-05",
		"Mar 5, 24": "2024-03-05", "01.02.99": "1999-02-01", "03/04/24": ambiguous, "23-12-25": "!year first or last", "30.02.24": impossible,
		"03/04/2024": ambiguous, "3-4-2024": ambiguous,
		"2023.02.29": impossible, "31.04.2024": impossible, "2019.13.01": impossible, "February 30, 2024": impossible, "13/13/2024": impossible,
		"yesterday": unknown, "5-6 March": unknown, "Mar-24": unknown, "5 or 6 March 2024": unknown, "5 jui 2024": unknown,
	} {
		l := open(t)
		totals, games := l.importText(fmt.Sprintf("[Date %q] F *", tag))
		complaint, refused := strings.CutPrefix(want, "!")
		if refused {
			want = ""
		}
		warnings := fmt.Sprint(games[0].Warnings)
		if got := l.found(library.Search{}); got != want || totals.Imported != 1 || (totals.Warned > 0) != refused ||
			refused && (!strings.Contains(warnings, complaint) || !strings.Contains(warnings, tag)) {
			t.Errorf("%s: got %q and %s, want %q", tag, got, warnings, want)
		}
		if exported := l.export(); !strings.Contains(exported, fmt.Sprintf("[Date %q]", tag)) || l.found(library.Search{From: "1000"}) != want {
			t.Errorf("%s: a filter by date is wrong, or the export:\n%s", tag, exported)
		}
	}
}
