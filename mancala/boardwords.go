package mancala

import (
	"slices"
	"strings"
	"sync"

	"github.com/sower/sower/internal/text/i18n"
)

// meaning is what a word beside a board stands for.
type meaning uint8

const (
	unknownWord meaning = iota
	southWord
	northWord
	turnWord      // with a side, it says who moves next
	moveWord      // a turnWord that may also stand before the number of the move
	afterTurnWord // goes on from a turnWord, as in "hamle sırası", and may mean other things alone
	toguzWord     // a part of one of the names of Toguz kumalak
	storeWord
	pitWord
	neutralWord // changes nothing
)

// boardWords are all the words that a board may have, in the languages of the catalogue. White is
// the side that moves first. Words such as "player 1" or "you" are left out, since they do not say
// which side they mean.
var boardWords = map[meaning]string{
	southWord: `s south white  sur blancas blanco  sud blancs blanc  юг юга белые белых белыми
		оңтүстік оңтүстіктің ақ ақтар ақтың ақтардың бастаушы  güney beyaz beyazın beyazda  kusini nyeupe  selatan putih`,
	northWord: `n north black  norte negras negro  nord noirs noir  север севера чёрные чёрных чёрными
		солтүстік солтүстіктің қара қаралар қараның қаралардың қостаушы  kuzey siyah siyahın siyahta  kaskazini nyeusi  utara hitam`,
	turnWord: `turn moves play plays  turno juega juegan mueve mueven toca mover jugar  trait tour jouer joue jouent  ходит ходят очередь
		жүреді жүрісі кезек кезегі  sıra hamlesi oynar oynayacak  zamu anacheza  giliran melangkah`,
	afterTurnWord: `хода за  sırası`,
	moveWord:      `move  jugada  coup  ход  жүріс  hamle  hatua  langkah`,
	storeWord: `store stores score kazan kazans captured  granero graneros  grenier greniers  амбар амбары казан казаны счёт
		қазан қазаны қазандар  hazine hazinesi hazineler  ghala  lumbung`,
	pitWord: `pits row holes houses  hoyos fila  trous rangée  лунки ряд  отаулар отаулары  kuyular kuyuları  mashimo safu  lubang baris`,
	neutralWord: `position board to the is it it's side  posición tablero de del el las  plateau à au aux du le les c'est
		позиция доска  тақта  konum tahta  hali nafasi ubao ya wa  posisi papan`,
	toguzWord: `kumalak qumalaq korgool dokuz тогуз коргоол`,
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for kind, words := range boardWords {
		for word := range strings.FieldsSeq(i18n.Fold(words)) {
			all[word] = kind
		}
	}
	return all
})

// caseEndings may follow an apostrophe, as in "White's" and "Güney'in".
var caseEndings = []string{"s", "in", "de", "da", "ta"}

func meaningOf(word string) meaning {
	if lower := strings.ToLower(word); lower == "joué" || lower == "joue\u0301" {
		return unknownWord // "has played", which without its accent would be "plays"
	}
	word = i18n.Fold(word)
	if stem, ending, found := strings.Cut(word, "'"); found && slices.Contains(caseEndings, ending) {
		word = stem
	}
	if kind, known := meanings()[word]; known && kind != toguzWord {
		return kind
	}
	if _, isName := gameNamedBy(word); isName {
		return neutralWord // checkTitles has compared it with the rules
	}
	return unknownWord
}

// claimMarks are what people type for X, on Cyrillic keyboards too.
var claimMarks = []string{"x", "×", "Х", "х"}
