package app_test

import (
	"strings"
	"testing"
)

func TestSettingsMerge(t *testing.T) {
	l := open(t)
	for _, patch := range []string{
		`{"theme":"<dark>","labels":{"awari":1},"mute":true,"id":12345678901234567890,"setup":3}`,
		` {"labels":{"oware":2},"mute":null,"setup":{"first":[null],"none":null}}`,
	} {
		_, err := l.Account.PatchSettings(t.Context(), owner, []byte(patch))
		check(t, err)
	}
	deep := strings.Repeat(`{"a":`, 20_000) + "1" + strings.Repeat("}", 20_000)
	for _, patch := range []string{``, `[]`, `null`, `{"a":`, `{} {}`, deep, `{"a":"` + strings.Repeat("x", 16<<10) + `"}`} {
		_, err := l.Account.PatchSettings(t.Context(), owner, []byte(patch))
		wantCode(t, err, "bad-settings")
	}
	settings, err := l.Account.Settings(t.Context(), owner)
	check(t, err)
	if string(settings) != `{"id":12345678901234567890,"labels":{"awari":1,"oware":2},"setup":{"first":[null]},"theme":"<dark>"}` {
		t.Errorf("the settings are %s", settings)
	}
}

func TestDamagedSettingsAreReported(t *testing.T) {
	l := open(t)
	l.putDocument("settings", "{")
	wantCode(t, errorOf(l.Account.Settings(t.Context(), owner)), "library-damaged")
	wantCode(t, errorOf(l.Account.PatchSettings(t.Context(), owner, []byte("{}"))), "library-damaged")
}
