package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// rulesFlags are a command's RULES argument, with --pits and --seeds.
type rulesFlags struct {
	command *cobra.Command
}

// addRulesFlags makes a command take RULES, --pits and --seeds.
func addRulesFlags(command *cobra.Command) rulesFlags {
	command.Args = atMost(1)
	command.ValidArgsFunction = completeRules
	command.Flags().String("pits", "", "`N` pits a side, 1 to 12")
	command.Flags().String("seeds", "", "`N` seeds a pit at the start, 1 to 40")
	completeWith(command, "pits", mancala.OptionValues("pits")...)
	completeWith(command, "seeds", mancala.OptionValues("seeds")...)
	return rulesFlags{command}
}

// overrides yields the options that flags set, with their values.
func (f rulesFlags) overrides(yield func(option, value string) bool) {
	for _, option := range []string{"pits", "seeds"} {
		if flag := f.command.Flag(option); flag.Changed && !yield(option, flag.Value.String()) {
			return
		}
	}
}

// rules returns the rules that the command line names, in RULES or else in the text of --position.
func (f rulesFlags) rules(args []string) (mancala.Rules, error) {
	text := game.DefaultRules
	if len(args) > 0 {
		text = args[0]
	} else if position := f.command.Flag("position"); position != nil {
		if named, found := mancala.RulesNamedIn(position.Value.String()); found {
			text = named.String()
		}
	}
	rules, err := mancala.ParseRules(text)
	if info, fault := os.Stat(text); err != nil && fault == nil && !info.IsDir() && f.command.Flag("file") != nil {
		return rules, badInput(i18n.NewError("file-as-rules", i18n.Values{"text": i18n.Quote(text)}))
	}
	for option, value := range f.overrides {
		if err == nil {
			rules, err = rules.With(option, value)
		}
	}
	if err != nil {
		return rules, err
	}
	return rules, checkFlagsApply(f.command, rules)
}

// checkFlagsApply refuses the flags that mean nothing under some rules.
func checkFlagsApply(command *cobra.Command, rules mancala.Rules) error {
	for _, name := range []string{"layout", "numbering", "labels", "clockwise", "shuffle"} {
		if rules.FourRows() && command.Flags().Changed(name) {
			return badInput(i18n.NewError("flag-two-rows", i18n.Values{"flag": "--" + name, "rules": rules}))
		}
	}
	return nil
}

// gameFlags name a game in progress.
type gameFlags struct {
	rulesFlags
	program               *program
	position, moves, file string
	number                int            // of the game in the file; 0 if not given
	until                 int            // how many of its moves to take, if given
	record                *record.Record // of the file, once it has been read
	notationFlags
	display *tui.Display // how the command labels the pits, if it draws them
}

// notationFlags say how to read text and bare numbers.
type notationFlags struct {
	layout    mancala.Layout
	numbering mancala.Numbering
	encoding  charset.Encoding
}

func (f *notationFlags) add(command *cobra.Command) {
	choiceFlag(command, &f.layout, "layout", mancala.Layouts(), "`ORDER` of a position's numbers: pits-first, ring, store-first or picture (needed if they can be read in several ways)")
	choiceFlag(command, &f.numbering, "numbering", mancala.Numberings(), "`STYLE` of moves given as numbers: around, ring, side or distance (needed if they can be read in several ways)")
	encodingFlag(command, &f.encoding)
}

// addGameFlags makes a command take RULES, --pits, --seeds, --position, --moves,
// --file, --game, --until, --layout, --numbering and --encoding.
func (p *program) addGameFlags(command *cobra.Command) *gameFlags {
	f := &gameFlags{rulesFlags: addRulesFlags(command), program: p}
	flags := command.Flags()
	flags.StringVar(&f.position, "position", "", "start from `POSITION`, such as 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S")
	flags.StringVar(&f.moves, "moves", "", "first play `MOVES`, such as CFb or, in Bao, \"A6L a6R\"")
	flags.StringVar(&f.file, "file", "", "take the game from an OGN `FILE`, or from standard input for -")
	numberFlag(command, &f.number, "game", 1, 1e9, "take game `N` of the file (default: the first)")
	numberFlag(command, &f.until, "until", 0, mancala.MaxMoves, "take only the first `N` moves of that game, counting both sides'")
	f.add(command)
	completeWith(command, "position")
	completeWith(command, "moves")
	return f
}

// game returns the game that the command line names, after its moves.
func (f *gameFlags) game(args []string) (*mancala.Game, error) {
	game, err := f.start(args)
	if err != nil {
		return nil, err
	}
	options := mancala.ListOptions{Numbering: f.numbering}
	if f.display != nil {
		options.Labels = f.display.Numbering(game.Rules())
	}
	// Numbers that are legal along each side mean nothing else around the board, so a game whose
	// players number the pits that way leaves no doubt.
	own := tui.Display{}.Numbering(game.Rules())
	if f.numbering == "" && own == mancala.AlongSide && options.Labels != mancala.Distance &&
		game.PlayList(f.moves, mancala.ListOptions{Numbering: own}) == nil {
		return game, nil
	}
	return game, game.PlayList(f.moves, options)
}

func (f *gameFlags) start(args []string) (*mancala.Game, error) {
	if err := conflict(f.command, "file", "position"); err != nil {
		return nil, err
	}
	rules, err := f.rules(args)
	switch given := f.command.Flags().Changed; {
	case err != nil:
		return nil, err
	case given("file"):
		return f.fromFile(rules, len(args) > 0)
	case given("game"):
		return nil, badInput(i18n.NewError("file-needed", i18n.Values{"flag": "--game"}))
	case given("until"):
		return nil, badInput(i18n.NewError("file-needed", i18n.Values{"flag": "--until"}))
	case !given("position"):
		return mancala.NewGame(rules), nil
	}
	position, err := rules.ParseLayout(f.position, f.layout)
	if err != nil {
		return nil, err
	}
	return mancala.NewGameFrom(rules, position)
}
