package roster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/roster"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	full  = "Ama Mensah|1500|Accra|U12|f\nJosé Núñez|0|Accra|U14|m"
	names = "Ama Mensah|0|||\nJosé Núñez|0|||"
	rated = "Ama Mensah|1500|||\nJosé Núñez|0|||"
)

var lists = []struct{ name, text, want string }{
	{"clean", "Name,Rating,Club,Group,Sex\nAma Mensah,1500,Accra,U12,F\nJosé Núñez,,Accra,U14,M\n", full},
	{"pasted", "\tGender\tNo.\tPlayer name\tE-mail\tSchool name\t\tClass\tFIDE Elo\r\tgirl\t1\tAma Mensah\ta@b\tAccra\t\tU12\t1\u00a0500\r\tboy\t2\tJosé Núñez\t\tAccra\t\tU14\t-\r\t\t3", full},
	{"titles", "\ufeffsep=;\r\nPlayers;;\r\nAccra, 3 May;;\r\n;;\r\nName;Elo;Team;Category;M/F\r\n\r\n Ama\u00a0 Mensah\u200b;1500,0;Accra;U12;W\r\nJose\u0301 Nu\u0301n\u0303ez;0;Accra;U14;m\r\nTotal;1500", full},
	{"Spanish", "Nombre;Apellido 1;Apellido 2;Elo;Colegio;Categoría;Sexo\nAma;Mensah;;1.500;Accra;U12;M\nJosé;;Núñez;;Accra;U14;H", full},
	{"French", "NOM,Prénom,Classement,École,Catégorie d'âge,Sexe\nMensah,Ama,\"1,500.00\",Accra,U12,F\nNúñez,José,NC,Accra,U14,G", full},
	{"Russian", "№;Фамилия;Имя;Рейтинг;Школа;Класс;Пол\n1;Mensah;Ama;1499,6;Accra;U12;Ж\n2;Núñez;José;б/р;Accra;U14;муж.", full},
	{"Kazakh", "Аты-жөні,Рейтингі,Мектебі,Жас тобы,Жынысы\nAma Mensah,1500.0,Accra,U12,қыз\nJosé Núñez,,Accra,U14,Ұл", full},
	{"Turkish", "ADI,SOYADI,UKD,KULÜBÜ,YAŞ GRUBU,CİNSİYET\nAma,Mensah,1500,Accra,U12,K\nJosé,Núñez,,Accra,U14,E", full},
	{"Swahili", "Jina la kwanza,Jina la ukoo,Kiwango,Shule,Kundi la umri,Jinsia\nAma,Mensah,1500,Accra,U12,KE\nJosé,Núñez,,Accra,U14,ME", full},
	{"Swahili as the page asks", "Jina,Daraja,Klabu,Kundi,Jinsia\nAma Mensah,1500,Accra,U12,Mwanamke\nJosé Núñez,,Accra,U14,Mwanamume", full},
	{"Indonesian", "Nama Lengkap;Rating;Sekolah;Kelompok Umur;Jenis Kelamin\nAma Mensah;1500;Accra;U12;P\nJosé Núñez;;Accra;U14;Laki-laki", full},
	{"club before school", "Name,School,Club,Class,Age group,Sex,Oware rating\nAma Mensah,St Mary,Accra,6B,U12,G,1500\nJosé Núñez,,Accra,8A,U14,B", full},
	{"age before class", "Имя;Класс;Возраст\nАня;5Б;11", "Аня|0||11|"},
	{"group before age", "Name,Age,Group\nAma,11,U12", "Ama|0||U12|"},
	{"age in Turkish", "Ad,YAŞ\nEmre,9", "Emre|0||9|"},
	{"no header", "1,Ama Mensah,1500,U12,F\n2,José Núñez,,U14,M", strings.ReplaceAll(full, "Accra", "")},
	{"a total with no header", "Ama Mensah,1500\nJosé Núñez,\nTotal,1500", rated},
	{"an exponent and colours", "Name,Rating\n\x1b[1;32mAma Mensah\x1b[0m,1.500E+03\nJosé Núñez", rated},
	{"a change is no rating", "Name,Rating change\nAma Mensah,12\nJosé Núñez,3", names},
	{"one number is no numbering", "Ama\n50 Cent\nKofi", "Ama|0|||\n50 Cent|0|||\nKofi|0|||"},
	{"typed", "Ama Mensah\n\nJosé Núñez", names},
	{"typed and numbered", "Our club:\n1. Ama Mensah\n2) José Núñez\n3.", names},
	{"bullets", "• Ama Mensah\n- José Núñez", names},
	{"title over one column", "Players\nName\nAma Mensah\nName\nJosé Núñez", names},
	{"typed with ratings", "Ama Mensah, 1500\nJosé Núñez", rated},
	{"rating first", "1500\tAma Mensah\n\tJosé Núñez", rated},
	{"break in a cell", "Name,Rating\n\"Ama\nMensah\",1500\nJosé Núñez,", rated},
	{"surname first", "Mensah, Ama\nde la Cruz, Eva\nKofi", "Mensah, Ama|0|||\nde la Cruz, Eva|0|||\nKofi|0|||"},
	{"surname first under a header", "Nombre\nGarcía López, Eva", "García López, Eva|0|||"},
	{"surname first in quotes", "Name, Rating\n\"Mensah, Ama\", 900", "Mensah, Ama|900|||"},
	{"surname first with semicolons", "Mensah, Ama;900\nKofi", "Mensah, Ama|900|||\nKofi|0|||"},
	{"nickname", "Kofi \"KK\" Boateng\nElo", "Kofi \"KK\" Boateng|0|||\nElo|0|||"},
	{"namesakes", "Name,Club\nAli,North\nAli,South", "Ali|0|North||\nAli|0|South||"},
	{"numbers in names", "Player 1\nPlayer 100", "Player 1|0|||\nPlayer 100|0|||"},
}

func TestListsAreRead(t *testing.T) {
	for _, list := range lists {
		entrants, err := roster.Read(list.text)
		var got []string
		for _, e := range entrants {
			got = append(got, fmt.Sprintf("%s|%d|%s|%s|%s", e.Name, e.Rating, e.Club, e.Group, e.Sex))
		}
		if err != nil || strings.Join(got, "\n") != list.want {
			t.Errorf("%s: got %q, %v; want %q", list.name, got, err, list.want)
		}
	}
}

func TestUnclearListsAreRefused(t *testing.T) {
	for _, c := range []struct{ text, code, line string }{
		{"", "players-none", ""},
		{"Name,Rating\n,,\n", "players-none", ""},
		{"PK\x03\x04\x14\x00", "players-workbook", ""},
		{"Jos\xe9", "text-encoding", ""},
		{strings.Repeat("a", roster.MaxBytes+1), "players-limits", ""},
		{manyPlayers(pairing.MaxPlayers + 1), "players-limits", ""},
		{"Ama\nKofi\nAMA", "players-twice", "3"},
		{"Name,Rating\nMensah, Ama", "players-rating", "2"},
		{"Name;Rating\n\nAma;1,5", "players-rating", "3"},
		{"Name,Rating\nAma,10000", "players-rating", "2"},
		{"Name,Rating\nAma,-5", "players-rating", "2"},
		{"Name,Rating\nAma,1,500", "players-extra-cell", "2"},
		{"Name,Sex\nAma,Q", "players-sex", "2"},
		{"Nombre,Sexo\nAma,M", "players-sex", "2"},
		{"Name,Rating\n,1500", "players-no-name", "2"},
		{"Name,Rating\nAma;1500", "players-separator", "2"},
		{"Name;Rating\nAma,1500", "players-separator", "2"},
		{"Name,Rating\nAma\t1500", "players-separator", "2"},
		{strings.Repeat("я", 61), "players-long", "1"},
		{"Ama\n\"Kofi\nYaw", "players-quote", "2"},
		{"A \"B\" C\n\"Kofi\nYaw", "players-quote", "2"},
		{"Who,Rating\nAma,1500", "players-no-name-column", "1"},
		{"Name,Elo,Rating\nAma,1,2", "players-column-twice", "1"},
		{"Ama,1500\nName,Rating\nYaw,1400", "players-above-header", "1"},
		{"Spring Cup\n\nAma\nKofi", "players-title", "1"},
		{"Name,Rating\nAma,1500\n\nPrinted on Monday", "players-title", "4"},
		{"Ama,Mensah\nKofi,Boateng", "players-needs-header", "1"},
		{"Ama Mensah, Accra\nKofi Boateng, Tema", "players-needs-header", "1"},
		{"Ama,1500,paid\nKofi,1400,paid", "players-needs-header", "1"},
		{"Ama\nKofi\nName\nYaw", "players-above-header", "1"},
		{"Name,Rating\nAma,NaN", "players-rating", "2"},
		{strings.Repeat(",", 70_000), "players-limits", ""},
		{"Ama,2014\nKofi,2015", "players-needs-header", "1"},
		{"Ama,11\nKofi,12", "players-needs-header", "1"},
		{"Kofi\nAma Mensah 1500", "players-needs-header", "2"},
	} {
		_, err := roster.Read(c.text)
		if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != c.code || coded.Values()["line"] != c.line || strings.Contains(err.Error(), "error.") {
			t.Errorf("%s: got %v, want %s in line %q", i18n.Quote(c.text), err, c.code, c.line)
		}
	}
}

func manyPlayers(count int) string {
	var text strings.Builder
	text.WriteString("Name,Rating,Club,Group,Sex\n")
	for i := range count {
		fmt.Fprintf(&text, "Әлия Серікқызы %d,%d,Алматы,U12,Ж\n", i, 1000+i%1000)
	}
	return text.String()
}

func TestTheLargestListIsRead(t *testing.T) {
	if entrants, err := roster.Read(manyPlayers(pairing.MaxPlayers)); err != nil || len(entrants) != pairing.MaxPlayers {
		t.Errorf("got %d players, %v", len(entrants), err)
	}
}

func FuzzRead(f *testing.F) {
	for _, list := range lists {
		f.Add(list.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entrants, err := roster.Read(text)
		if _, coded := errors.AsType[i18n.Coded](err); err != nil && !coded || err == nil && len(entrants) == 0 {
			t.Fatalf("got %v, %v", entrants, err)
		}
		for _, e := range entrants {
			if e.Name == "" || utf8.RuneCountInString(e.Name) > pairing.MaxNameLength || strings.ContainsAny(e.Name, "\r\n\t") ||
				e.Rating < 0 || e.Rating > 9999 || !slices.Contains([]string{"f", "m", ""}, e.Sex) {
				t.Fatalf("read %+v", e)
			}
		}
	})
}
