package roster

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

// field is what a column holds.
type field int

const (
	unknown field = iota
	fullName
	givenName
	middleName
	surname
	rating
	club
	group
	sex
)

// meaning is what a header stands for. Of two columns for one field, the lower rank is read.
type meaning struct {
	field field
	rank  int
}

// headers are those of Sower's languages, with commas between them.
var headers = map[meaning]string{
	{fullName, 0}: "name,names,full name,name surname,surname name,first last name,last first name,last name first name,first name last name,surname first name," +
		"nombre,nombres,nombre completo,nombre apellidos,nombre apellido,apellidos nombre,nom,noms,nom complet,nom prénom,prénom nom," +
		"фио,ф и о,фи,ф и,фамилия имя,имя фамилия,фамилия имя отчество,полное имя,аты жөні,таә,т а ә,толық аты,тегі аты,ad soyad,adı soyadı,isim soyisim,isim," +
		"jina,majina,jina kamili,nama,nama lengkap",
	{fullName, 1}:   people,
	{givenName, 0}:  "first name,firstname,first,given name,given names,given,forename,prénom,prénoms,имя,аты,есімі,ad,adı,jina kwanza,nama depan",
	{middleName, 0}: "middle name,patronymic,отчество,әкесінің аты,jina kati,nama tengah",
	{surname, 0}: "surname,last name,lastname,last,family name,apellido,apellidos,primer apellido,segundo apellido,nom famille," +
		"фамилия,тегі,soyad,soyadı,soyisim,jina ukoo,jina mwisho,nama belakang,nama keluarga",
	{rating, 0}: "rating,ratings,elo,elo rating,rtg,classement,classement elo,cote,рейтинг,рейтингі,эло,reyting,ukd,kiwango,daraja",
	{club, 0}:   "club,клуб,клубы,kulüp,kulübü,klabu,klub",
	{club, 1}:   "team,equipo,équipe,команда,командасы,takım,takımı,timu,regu",
	{club, 2}:   "school,escuela,colegio,centro,école,collège,établissement,школа,мектеп,мектебі,okul,okulu,shule,sekolah",
	{group, 0}: "age group,agegroup,age category,grupo edad,catégorie âge,tranche âge,возрастная группа,возрастная категория," +
		"жас тобы,жас санаты,yaş grubu,yaş kategorisi,kundi umri,kelompok umur,kelompok usia",
	{group, 1}: "group,category,cat,grupo,categoría,groupe,catégorie,группа,категория,топ,тобы,санат,санаты,grup,grubu,kategori,kundi,kelompok",
	{group, 2}: "age,edad,âge,возраст,жас,жасы,yaş,yaşı,umri,umur,usia",
	{group, 3}: "class,section,division,grade,clase,curso,classe,класс,сынып,сыныбы,sınıf,sınıfı,darasa,kelas",
	{sex, 0}:   "sex,gender,m f,f m,sexo,género,sexe,genre,пол,м ж,жыныс,жынысы,cinsiyet,cinsiyeti,jinsia,jenis kelamin",
}

//nolint:misspell // Spanish
const people = "player,players,pupil,pupils,student,students,participant,participants,entrant,entrants,competitor," +
	"jugador,jugadores,alumno,alumnos,participante,participantes,joueur,joueurs,élève,élèves," +
	"игрок,игроки,участник,участники,ученик,ученики,ойыншы,ойыншылар,қатысушы,қатысушылар,оқушы,оқушылар,oyuncu,oyuncular,sporcu,öğrenci,öğrenciler,katılımcı," +
	"mchezaji,wachezaji,mwanafunzi,wanafunzi,mshiriki,pemain,siswa,murid,peserta"

// fillers add nothing to a header, as in "Name of the player" and "FIDE rating".
const fillers = people + ",s,of,the,and,de,del,la,y,du,d,l,et,ve,ya,wa,игрока,участника,ученика,ойыншының,қатысушының,оқушының,oyuncunun,öğrencinin," +
	"fide,current,national"

// words returns the folded words of a text.
func words(text string) []string {
	return strings.FieldsFunc(i18n.Fold(text), func(c rune) bool { return !unicode.IsLetter(c) })
}

func wordList(list string) func() []string {
	return sync.OnceValue(func() []string { return strings.Split(i18n.Fold(list), ",") })
}

var (
	fillerWords = wordList(fillers)
	nameWords   = wordList("name,nombre,nom,название,атауы,adı")
	notRatings  = wordList("change,diff,gain,date,deviation,performance,rank,cambio,variación,variation,fecha,изменение,дата,өзгерісі,değişimi")
	totalWords  = wordList("total,totals,sum,итого,всего,барлығы,toplam,jumla,jumlah")
	meanings    = sync.OnceValue(func() map[string]meaning {
		all := map[string]meaning{}
		for m, list := range headers {
			for text := range strings.SplitSeq(i18n.Fold(list), ",") {
				all[text] = m
			}
		}
		return all
	})
)

// meaningOf reads a header. It ignores case, accents, punctuation and a remark in brackets, and
// reads "Club/School" as "Club".
func meaningOf(header string) meaning {
	header, _, _ = strings.Cut(header, "(")
	before, _, _ := strings.Cut(header, "/")
	all := words(header)
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(fillerWords(), word) })
	for _, reading := range [][]string{all, telling, words(before)} {
		m, ok := meanings()[strings.Join(reading, " ")]
		// "Player 1" is a name and "Club 64" a club, but "Apellido 2" is a header.
		if ok && (m.field == surname || m.field == rating || !strings.ContainsAny(header, "0123456789")) {
			return m
		}
	}
	for i, word := range telling {
		switch m := meanings()[word]; {
		case m.field == rating && len(telling) == 2 && !slices.Contains(notRatings(), telling[1-i]) && !strings.ContainsAny(header, "0123456789"): // "Oware rating"
			return meaning{rating, 1}
		case (m.field == club || m.field == group) && len(telling) == 2 && slices.Contains(nameWords(), telling[1-i]): // "School name"
			return m
		}
	}
	return meaning{}
}

func isTotal(cell string) bool { return slices.Contains(totalWords(), strings.Join(words(cell), " ")) }
