package tournament

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const (
	// version is that of the journal and of the results.
	version = 1
	// maxEntryBytes is well above a game of mancala.MaxMoves with its clocks.
	maxEntryBytes = 4 << 20
)

// header is the journal's first line. Each later one is an entry.
type header struct {
	Version  int               `json:"version"`
	Settings map[string]string `json:"settings"`
	Seed     uint64            `json:"seed,string"`
	Names    []string          `json:"names"`
	Date     string            `json:"date"`
	Programs fileHashes        `json:"programs,omitempty"`
}

// entry is a finished game. All the other files can be made again from the entries.
type entry struct {
	Game   int            `json:"game"`
	Winner mancala.Winner `json:"winner"`
	Ending mancala.Ending `json:"ending"`
	Stores [2]int         `json:"stores"`
	Moves  int            `json:"moves"`
	Fault  *fault         `json:"fault,omitempty"` // of the loser
	Record string         `json:"record"`          // as OGN
}

// fault is a stored error, which can be translated into any language.
type fault struct {
	Code   string            `json:"code"`
	Values map[string]string `json:"values"`
}

func (f *fault) err() error {
	values := i18n.Values{}
	for name, value := range f.Values {
		values[name] = value
	}
	return i18n.NewError(f.Code, values)
}

func entryOf(played arena.Outcome) (entry, error) {
	var text bytes.Buffer
	game, err := played.Record.Game(), record.Write(&text, played.Record)
	e := entry{
		Game: played.Number, Winner: played.Winner, Ending: game.Ending(), Moves: len(game.Moves()), Record: text.String(),
		Stores: [2]int{game.Position().Store(mancala.South), game.Position().Store(mancala.North)},
	}
	if played.Fault != nil {
		e.Fault = &fault{played.Fault.Code(), played.Fault.Values()}
	}
	return e, err
}

func (e entry) isValid(total int) bool {
	decided := slices.Contains([]mancala.Winner{mancala.SouthWins, mancala.NorthWins}, e.Winner)
	return 1 <= e.Game && e.Game <= total && e.Record != "" && (decided || e.Winner == mancala.Draw && e.Fault == nil)
}

// appendLine writes a line in one call, so that a kill can damage only the last line.
func appendLine(journal io.Writer, line any) error { return json.NewEncoder(journal).Encode(line) }

// errDamaged is returned for a journal line that is invalid.
var errDamaged = errors.New("damaged")

// readJournal calls first with the header and each with every entry, and returns the length of the
// complete lines. A last line with no newline was cut short by a kill, and is skipped.
func readJournal(journal *os.File, first func(header) error, each func(entry) error) (validBytes int64, err error) {
	reader := bufio.NewReaderSize(io.NewSectionReader(journal, 0, 1<<62), maxEntryBytes)
	for number := 1; ; number++ {
		line, err := reader.ReadSlice('\n')
		switch {
		case errors.Is(err, io.EOF) && (number > 1 || len(line) == 0 || line[0] == '{'):
			return validBytes, nil
		case errors.Is(err, io.EOF), errors.Is(err, bufio.ErrBufferFull):
			err = errDamaged
		case err == nil && number == 1:
			err = decode(line, first)
		case err == nil && len(bytes.TrimSpace(line)) > 0:
			err = decode(line, each)
		}
		switch {
		case errors.Is(err, errDamaged) && number == 1:
			return 0, fmt.Errorf("%s: %w", journal.Name(), i18n.NewError("tournament-foreign", nil))
		case errors.Is(err, errDamaged):
			return 0, fmt.Errorf("%s: %w", journal.Name(), i18n.NewError("tournament-damaged", i18n.Values{"line": number}))
		case err != nil:
			return 0, err
		}
		validBytes += int64(len(line))
	}
}

func decode[T any](line []byte, use func(T) error) error {
	var value T
	if json.Unmarshal(line, &value) != nil {
		return errDamaged
	}
	return use(value)
}
