package uci

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func unprintable(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return !strconv.IsPrint(c) })
}

// FuzzServe checks that whatever the engine is sent, it says only what the protocol
// allows, and answers each go once.
func FuzzServe(f *testing.F) {
	f.Add("uci\nisready\nposition startpos moves FfBe\ngo depth 3 movetime 10\nstop")
	f.Add("setoption name Rules value kalah:pits=1\nposition fen 1-1-0-0-N moves a\ngo ponder wtime 5 binc -1 movestogo 0\nponderhit")
	f.Add("setoption name Level value easy\r\nsetoption name Hash value 9\nucinewgame\ngo infinite nodes 99999999999999999999\nquit\ngo")
	allowed := regexp.MustCompile(`^(id .+|option name .+|uciok|readyok|info (string|depth) .+|bestmove (0000|[A-La-l]( ponder [A-La-l])?))$`)
	f.Fuzz(func(t *testing.T, input string) {
		searches := 0
		for line := range strings.Lines(input) {
			words := append(strings.Fields(strings.TrimPrefix(line, "\ufeff")), "")
			if words[0] == "quit" {
				break
			} else if words[0] == "go" {
				searches++
			}
		}
		for line := range strings.Lines(script(t, input+"\nquit\n")) {
			if line = strings.TrimSuffix(line, "\n"); !allowed.MatchString(line) || unprintable(line) {
				t.Fatalf("it said %q", line)
			} else if strings.HasPrefix(line, "bestmove") {
				searches--
			}
		}
		if searches != 0 {
			t.Fatalf("%d searches went unanswered", searches)
		}
	})
}

// FuzzReplies checks that nothing an engine says becomes an illegal move or unsafe text.
func FuzzReplies(f *testing.F) {
	f.Add("id name Aalina 2.1")
	f.Add("option name Engine Turn type combo default south var south var north")
	f.Add("info depth 17 score cp -115 nodes 5 pv EbAf string depth 3")
	f.Add("E ponder b")
	f.Fuzz(func(t *testing.T, line string) {
		words, offered, game := strings.Fields(line), offeredOptions{}, mancala.NewGame(testkit.Rules(t, "awele"))
		var choice engine.Choice
		readInfo(&choice, words)
		offered.read(words)
		text := readName(words) + offered.names()
		if move, err := readBestMove(game, words); err != nil {
			text += err.Error()
		} else if game.Check(move) != nil || move.String() != words[0] {
			t.Fatalf("took the move %s", move)
		}
		if unprintable(text) || len(text) > 4000 || choice.Depth < 0 {
			t.Fatalf("took %q at depth %d", text, choice.Depth)
		}
	})
}
