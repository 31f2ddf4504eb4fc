package users

import (
	"slices"
	"strings"
	"testing"
)

func lookAlike(t *testing.T, a, b string) bool {
	t.Helper()
	one, err := parseName(a)
	other, otherErr := parseName(b)
	if err != nil || otherErr != nil {
		t.Fatalf("%q and %q gave %v and %v", a, b, err, otherErr)
	}
	return slices.ContainsFunc(one.Skeletons, func(skeleton string) bool { return slices.Contains(other.Skeletons, skeleton) })
}

func TestNamesThatOnlyLookAlikeCollide(t *testing.T) {
	for _, pair := range [][2]string{
		{"Ama", "ama"}, {"Ama", "Аmа"}, {"AMA", "АМА"}, {"Ama", "Ама"}, {"Ama", "Ａｍａ"}, {"Ama", "Arna"}, {"Bill", "BiII"}, {"Bill", "Bi11"}, {"Kofi", "K0fi"},
		{"Kofi", "Kοfi"}, {"José", "Jose\u0301"}, {"José", "Jose"}, {"Ama Ata", "Ama_Ata"}, {"Ama-Ata", "amaata"}, {"Işık", "IŞIK"}, {"İpek", "ipek"}, {"Straße", "STRASSE"},
		{"Ақерке", "АҚЕРКЕ"}, {"coco", "сосо"},
	} {
		if !lookAlike(t, pair[0], pair[1]) {
			t.Errorf("%q can be taken beside %q", pair[1], pair[0])
		}
	}
	for _, pair := range [][2]string{{"Ama", "Ada"}, {"Kofi", "Kofi2"}, {"Айгүл", "Айжан"}, {"Mira", "Мира"}, {"Player1", "Player2"}, {"मीरा", "मारी"}, {"小明", "小红"}} {
		if lookAlike(t, pair[0], pair[1]) {
			t.Errorf("%q is refused beside %q", pair[1], pair[0])
		}
	}
}

func TestWhatCannotBeAName(t *testing.T) {
	for _, text := range []string{
		"", "A", strings.Repeat("a", 21), "a/b", "..", "<b>", "=1+1", "-ama", "ama_", "a--b", "a\x00b", "a\u200bb", "a\u202eb", "a\u3164b", "a\ufe0fb", "😀😀", "\xff\xfe", "a\u0300\u0301\u0302\u0303\u0304\u0305b",
	} {
		if name, err := parseName(text); err == nil {
			t.Errorf("%q became %+v", text, name)
		}
	}
	if name, err := parseName("  Ama\u00a0 Ata\n"); err != nil || name.Name != "Ama Ata" {
		t.Errorf("a name with stray spaces became %q (%v)", name.Name, err)
	}
	for text, want := range map[string]bool{"Admin": true, "аdmin": true, "Гость": true, "S0wer": true, "Adam": false} {
		if name, _ := parseName(text); isReserved(name) != want {
			t.Errorf("%q is reserved: %v", text, !want)
		}
	}
}

func TestARecoveryCodeIsReadAsPeopleTypeIt(t *testing.T) {
	code, hash := MakeRecoveryCode()
	if other, _ := MakeRecoveryCode(); len(code) != 24 || other == code || hashOfRecoveryCode(code) != hash {
		t.Errorf("the codes are %s and %s", code, other)
	}
	want := hashOfRecoveryCode("0A1B-CEHK-MPTX-Y3Z9-QRST")
	for _, typed := range []string{"0a1bcehkmptxy3z9qrst", " OAIB CEHK MPTX Y3Z9 QRST\r\n", "oalb–cehk–mptx–y3z9–qrst", "оа1в-сенк-мртх-узZ9-QRST", "0aıb-cehk-mptx-y3z9-qrst"} {
		if hashOfRecoveryCode(typed) != want {
			t.Errorf("%q is another code", typed)
		}
	}
	if hashOfRecoveryCode("0A1B-CEHK-MPTX-Y3Z9-QRSV") == want {
		t.Error("a wrong character passes")
	}
}
