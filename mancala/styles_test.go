package mancala_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// wording is what the players of one language write beside a board.
type wording struct {
	colours     [2]string
	turns       [][2]string // for South and for North
	store, pits string
	move        string
	strays      []string // remarks that may change the meaning, and that the reader does not know
}

var wordings = map[i18n.Language]wording{
	i18n.English: {
		[2]string{"White", "Black"}, [][2]string{{"White to move", "Black to move"}, {"Turn: white", "Turn: black"}, {"White's move.", "Black’s move."}},
		"store", "pits", "Move", []string{"clockwise", "your move", "Player 2 to play", "last move: White", "Black has moved", "not White to move"},
	},
	i18n.Spanish: {
		[2]string{"Blancas", "Negras"}, [][2]string{{"Juegan las blancas", "Juegan las negras"}, {"Turno: Sur", "Turno: Norte"}, {"Le toca a las blancas", "Le toca a las negras"}},
		"granero", "hoyos", "Jugada", []string{"sentido horario", "te toca", "jugador 2"},
	},
	i18n.French: {
		[2]string{"Blancs", "Noirs"}, [][2]string{{"Trait aux Blancs", "Trait aux Noirs"}, {"Les blancs jouent", "Les noirs jouent"}},
		"grenier", "trous", "Coup", []string{"sens horaire", "à vous de jouer", "Nord a joué"},
	},
	i18n.Russian: {
		[2]string{"Белые", "Чёрные"}, [][2]string{{"Ход белых", "Ход чёрных"}, {"ХОДЯТ БЕЛЫЕ", "ХОДЯТ ЧЕРНЫЕ"}, {"Очередь хода: белые", "Очередь хода: чёрные"}, {"Ход за белыми", "Ход за чёрными"}},
		"казан", "лунки", "Ход", []string{"по часовой", "ваш ход", "последний ход белых", "С"},
	},
	i18n.Kazakh: {
		[2]string{"Ақ", "Қара"}, [][2]string{{"Ақтар жүреді", "Қаралар жүреді"}, {"Кезек: бастаушы", "Кезек: қостаушы"}},
		"қазан", "отаулар", "Жүріс", []string{"сіздің кезегіңіз", "тұздық 3", "қара жүрді"},
	},
	i18n.Turkish: {
		[2]string{"Beyaz", "Siyah"}, [][2]string{{"Sıra beyazda", "Sıra siyahta"}, {"Hamle: GÜNEY", "Hamle: KUZEY"}, {"Hamle sırası: Beyaz", "Hamle sırası: Siyah"}},
		"hazine", "kuyular", "Hamle", []string{"saat yönünde", "sıra sizde", "2. oyuncu", "siyah sırası"},
	},
	i18n.Swahili: {
		[2]string{"Nyeupe", "Nyeusi"}, [][2]string{{"Zamu: Kusini", "Zamu: Kaskazini"}, {"Kusini anacheza", "Kaskazini anacheza"}},
		"ghala", "mashimo", "Hatua", []string{"kama saa", "zamu yako", "mchezaji 2", "Kaskazini amecheza"},
	},
	i18n.Indonesian: {
		[2]string{"Putih", "Hitam"}, [][2]string{{"Giliran putih", "Giliran hitam"}, {"Selatan melangkah", "Utara melangkah"}},
		"lumbung", "lubang", "Langkah", []string{"searah jarum jam", "giliranmu", "pemain 2", "Utara sudah melangkah"},
	},
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// printer writes one position in a random language, with random marks.
type printer struct {
	random   *rand.Rand
	rules    mancala.Rules
	position mancala.Position
	lang     i18n.Language
	wording
	names       [2]string
	claim, zero string
}

func newPrinter(random *rand.Rand, game *mancala.Game) *printer {
	lang := pick(random, i18n.Languages()...)
	p := &printer{random: random, rules: game.Rules(), position: game.Position(), lang: lang, wording: wordings[lang]}
	p.names = pick(random, p.colours, [2]string{lang.Text("side.south"), lang.Text("side.north")})
	p.claim, p.zero = pick(random, "X", "x", "Х", "х", "×"), "0"
	return p
}

// row returns a side's pits in sowing order.
func (p *printer) row(side mancala.Side) (cells []string) {
	for pit := range p.position.Pits() {
		switch seeds := p.position.Seeds(side, pit); {
		case p.position.Claimed(side, pit):
			cells = append(cells, p.claim)
		case seeds == 0:
			cells = append(cells, p.zero)
		default:
			cells = append(cells, strconv.Itoa(seeds))
		}
	}
	return cells
}

func (p *printer) storeOf(side mancala.Side) string { return strconv.Itoa(p.position.Store(side)) }

func backwards(cells []string) []string {
	cells = slices.Clone(cells)
	slices.Reverse(cells)
	return cells
}

// withTurn adds a line that says whose turn it is. South's may go unsaid.
func (p *printer) withTurn(lines []string) []string {
	turn := p.position.Turn()
	if turn == mancala.South && p.random.IntN(2) == 0 {
		return lines
	}
	sowers := strings.TrimRight(p.lang.Text("terminal.turn", i18n.Values{"name": p.names[turn], "legal": ""}), " :\u00a0")
	phrase := pick(p.random, sowers, pick(p.random, p.turns...)[turn])
	if turn == mancala.North && p.random.IntN(4) == 0 {
		phrase = p.move + " 12" + pick(p.random, "...", "…", ". ...", " ..")
	}
	return slices.Insert(lines, pick(p.random, 0, len(lines)), phrase)
}

// drawing draws the board with its stores in place. Only a board that is turned or clockwise needs
// labels, but any may have them.
func (p *printer) drawing() []string {
	random, pits := p.random, p.position.Pits()
	turned, clockwise := random.IntN(4) == 0, random.IntN(4) == 0
	top, bottom := mancala.North, mancala.South
	if turned {
		top, bottom = bottom, top
	}
	p.zero = pick(random, "0", "0", "-", "–", "·")
	seen := func(side mancala.Side, cells []string) []string {
		if (side == top) != clockwise {
			return backwards(cells)
		}
		return cells
	}
	format := pick(random, "%4s", "%3s |", "[%3s]", "(%3s) ", "%3s │", "%s\t")
	line := func(left string, cells []string, right string) string {
		text := fmt.Sprintf("%-5s", left)
		if format == "%s\t" {
			text = left + "\t"
		}
		for _, cell := range cells {
			text += fmt.Sprintf(format, cell)
		}
		return strings.TrimRight(text+" "+right, " ")
	}
	upper, lower := seen(top, p.row(top)), seen(bottom, p.row(bottom))
	left, right := p.storeOf(top), p.storeOf(bottom)
	if clockwise {
		left, right = right, left
	}
	var above, below []string
	switch shape := random.IntN(6); {
	case shape == 0:
		above, below = []string{line(left, upper, right)}, []string{line("", lower, "")}
	case shape == 1 && !clockwise:
		above, below = []string{line(left, upper, "")}, []string{line("", lower, right)}
	case shape == 2:
		above, below = []string{p.storeOf(top), line("", upper, "")}, []string{line("", lower, ""), p.storeOf(bottom)}
	case shape == 3:
		first := pick(random, top, bottom)
		score := fmt.Sprintf(pick(random, "%s: %s   %s: %s", "%s = %s, %s = %s", "%s - %s; %s - %s"),
			p.names[first], p.storeOf(first), p.names[first.Other()], p.storeOf(first.Other()))
		above, below = []string{line("", upper, ""), "         " + score}, []string{line("", lower, "")}
	default:
		above, below = []string{line("", upper, ""), left + strings.Repeat(" ", 5*pits) + right}, []string{line("", lower, "")}
	}
	labels := func(side mancala.Side, name func(mancala.Move) string) string {
		var cells []string
		for pit := range pits {
			cells = append(cells, name(mancala.NewMove(side, pit)))
		}
		return "     " + strings.Join(seen(side, cells), "   ")
	}
	number := func(n mancala.Numbering) func(mancala.Move) string {
		return func(move mancala.Move) string { return strconv.Itoa(n.Of(move, pits)) }
	}
	labelled := random.IntN(2) == 0
	if labelled {
		name := pick(random, mancala.Move.String, number(mancala.Around), number(mancala.AroundRing))
		topRow := slices.IndexFunc(above, func(line string) bool { return line != p.storeOf(top) })
		above, below = slices.Insert(above, topRow, labels(top, name)), slices.Insert(below, 1, labels(bottom, name))
	}
	lines := slices.Concat(above, below)
	if clockwise && !labelled || random.IntN(4) == 0 {
		arrows := pick(random, []string{"←────", "────→"}, []string{"<---", "--->"})
		if clockwise {
			arrows = backwards(arrows)
		}
		lines = slices.Concat(arrows[:1], lines, arrows[1:])
	}
	if turned && !labelled || random.IntN(4) == 0 {
		lines = slices.Concat([]string{p.names[top]}, lines, []string{p.names[bottom]})
	}
	if random.IntN(4) == 0 {
		lines = slices.Insert(lines, 0, pick(random, p.lang.Text("game."+p.rules.Name()), p.move+" 12", "+--------+"))
	}
	return p.withTurn(lines)
}

// list writes bare numbers in a layout, on one line or several.
func (p *printer) list() ([]string, mancala.Layout) {
	south, north := p.row(mancala.South), p.row(mancala.North)
	stores := []string{p.storeOf(mancala.South), p.storeOf(mancala.North)}
	layout := pick(p.random, mancala.Layouts()...)
	groups := map[mancala.Layout][][]string{
		mancala.PitsFirst:  {south, north, stores},
		mancala.Ring:       {append(south[:len(south):len(south)], stores[0]), append(north[:len(north):len(north)], stores[1])},
		mancala.StoreFirst: {slices.Concat(stores[1:], south), slices.Concat(stores[:1], north)},
		mancala.Picture:    {backwards(north), south, stores},
	}[layout]
	separator, brackets := pick(p.random, " ", ",", ", ", ";", "\t", "-", "‑", " - "), pick(p.random, "%s", "[%s]", "(%s)")
	var lines []string
	for _, group := range groups {
		lines = append(lines, strings.Join(group, separator))
	}
	if layout == mancala.Picture || p.random.IntN(2) == 0 {
		lines = []string{strings.Join(lines, separator)}
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf(brackets, line)
	}
	return p.withTurn(lines), layout
}

// namedRows writes a line for each side, with its name, its pits and its store.
func (p *printer) namedRows() ([]string, mancala.Layout) {
	layout, first := pick(p.random, mancala.PitsFirst, mancala.Picture), pick(p.random, mancala.South, mancala.North)
	format := pick(p.random, "%[1]s: %[2]s (%[3]s)", "%[1]s: %[2]s, %[4]s %[3]s", "%[1]s (%[3]s): %[2]s", "%[1]s %[5]s: %[2]s\n%[1]s %[4]s: %[3]s")
	var lines []string
	for _, side := range []mancala.Side{first, first.Other()} {
		cells := p.row(side)
		if layout == mancala.Picture && side == first {
			cells = backwards(cells)
		}
		lines = append(lines, strings.Split(fmt.Sprintf(format, p.names[side], strings.Join(cells, " "), p.storeOf(side), p.store, p.pits), "\n")...)
	}
	return p.withTurn(lines), layout
}

// spoil adds a stray word, sign or number to a board, or takes a count out.
func (p *printer) spoil(lines []string) []string {
	lines = slices.Clone(lines)
	at := p.random.IntN(len(lines))
	stray := pick(p.random, pick(p.random, p.strays...), strconv.Itoa(p.random.IntN(30)), pick(p.random, "*", "?", "(2)", "+3", "1.", "→", p.store))
	switch p.random.IntN(4) {
	case 0:
		return slices.Insert(lines, pick(p.random, at, len(lines)), stray)
	case 1:
		lines[at] += " " + stray
	case 2:
		lines[at] = stray + " " + lines[at]
	default:
		lines[at] = strings.Replace(lines[at], " 1 ", "   ", 1)
	}
	return lines
}
