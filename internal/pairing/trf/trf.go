// Package trf reads and writes FIDE's Tournament Report Format, in which white is South: TRF16,
// with the lines that JaVaFo and TRF25 add for pairing. docs/reference/events.md describes it.
package trf

import (
	"io"

	"github.com/sower/sower/internal/pairing"
)

// The limits of a file. The most players and rounds take about a third of its bytes.
const (
	MaxBytes     = 32 << 20
	maxLines     = 100_000
	maxLineBytes = 64 << 10
)

// File is a tournament with all else that its file held, so that writing it again loses nothing.
// Players may be appended to the tournament, but must keep their numbers.
type File struct {
	Tournament *pairing.Tournament
	// RoundsStated is false if the file does not say how many rounds are planned. Tournament.Rounds
	// is then the rounds that have been paired, or the whole cycles that a round robin has begun.
	RoundsStated bool
	// LaterByes are those for rounds after the next, for which a tournament has no place.
	LaterByes map[Slot]pairing.Outcome

	lines        []string          // as read, but for those that are always written afresh
	playersAt    int               // where among them the players were
	headerAsRead map[string]string // what headerLines gave when the file was read
	players      []playerLine
}

// Slot is one round of one player.
type Slot struct{ Player, Round int }

// Read returns the tournament of a file, which is UTF-8 text. Use [Parse] to save the file again,
// or to learn of byes for rounds after the next.
func Read(text io.Reader) (*pairing.Tournament, error) {
	file, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return file.Tournament, nil
}

// Write writes a tournament as a new file. Texts are written as [pairing.CleanText] leaves them.
func Write(w io.Writer, t *pairing.Tournament) error { return (&File{Tournament: t}).Write(w) }
