package api

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

func TestTheManualsErrorCodesHaveTheirStatus(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/http-api.md")
	if err != nil {
		t.Fatal(err)
	}
	a := &API{Warn: func(error) {}}
	rows := regexp.MustCompile(`(?m)^\| (\d{3}) \| .*`).FindAllStringSubmatch(string(manual), -1)
	listed := make(map[string]bool)
	for _, row := range rows {
		for _, code := range regexp.MustCompile("`([a-z]+-[a-z-]+|forbidden)`").FindAllStringSubmatch(row[0], -1) {
			listed[code[1]] = true
			status, body := a.explain(model.Caller{Role: model.Owner, Lang: i18n.French}, i18n.NewError(code[1], nil))
			if strconv.Itoa(status) != row[1] || strings.HasPrefix(body.Message, "error.") {
				t.Errorf("%s is %d %q, but the manual says %s", code[1], status, body.Message, row[1])
			}
		}
	}
	for code := range statuses {
		if !listed[code] {
			t.Errorf("the manual lacks %s", code)
		}
	}
}
