package arena

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// WriteLog writes a report of a forfeit into a folder, for the author of the program, and returns its
// path.
func (o Outcome) WriteLog(dir string, lang i18n.Language) (string, error) {
	game := o.Record.Game()
	values := i18n.Values{
		"name": o.Offender, "number": o.Number, "cause": describe.Error(lang, o.Fault),
		"south": o.Record.Tag("South"), "north": o.Record.Tag("North"), "side": lang.Text("side." + o.Loser().String()),
		"rules": game.Rules(), "position": game.Position(), "moves": cmp.Or(mancala.FormatMoves(game.Moves()), "–"),
	}
	parts := []string{lang.Text("terminal.match.forfeit", values) + "\n", lang.Text("forfeit.game", values) + "\n"}
	if o.log != nil {
		parts = append(parts,
			lang.Text("forfeit.dialogue")+"\n"+cmp.Or(o.log.Dialogue(), "–\n"),
			lang.Text("forfeit.errors")+"\n"+cmp.Or(o.log.Errors(), "–\n"))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "game-"+strconv.Itoa(o.Number)+".log")
	return path, os.WriteFile(path, []byte(strings.Join(parts, "\n")), 0o666)
}
