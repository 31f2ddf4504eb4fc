package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func (p *program) puzzlesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "puzzles [RULES]",
		Short: "Make proven puzzles",
		Long: "Make puzzles from positions that arise in play. In an ending, exactly one move wins or\n" +
			"saves the draw at each step. In a tactic, exactly one forces a gain within a few turns.\n" +
			"The same --random-seed gives the same puzzles.",
		Example: "  sower puzzles kalah --count 5\n  sower puzzles toguz --tactics\n  sower puzzles oware --count 50 --random-seed 7 --save\n  sower puzzles verify",
	}
	flags, limits, asJSON := p.addGameFlags(command), addResourceFlags(command), addJSONFlag(command)
	maker := puzzles.Maker{Count: 10}
	numberFlag(command, &maker.Count, "count", 1, 10_000, "make `N` puzzles (default: 10)")
	tactics := command.Flags().Bool("tactics", false, "make tactics from the opening and the middle game, in place of endings")
	save := command.Flags().Bool("save", false, "also add them to those that the page offers")
	out := command.Flags().String("out", "", "also add them to the puzzles in `FILE`")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if maker.From, err = flags.game(args); err != nil {
			return err
		} else if maker.From.Over() {
			return badInput(i18n.NewError("already-over", nil))
		}
		if err := conflict(command, "save", "out"); err != nil {
			return err
		}
		path, kept, err := p.puzzlesToExtend(maker.From.Rules(), *out, *save)
		if err != nil {
			return err
		}
		bar := p.newProgressBar()
		maker.Random, maker.Solver, maker.Refuted = limits.random, p.solverOptions(limits), path != ""
		maker.Progress = func(made int) { bar.update(float64(made)/float64(maker.Count), p.lang.Count("puzzles.count", made)) }
		run := maker.Run
		if *tactics {
			run = puzzles.TacticMaker{From: maker.From, Count: maker.Count, Random: maker.Random, Known: kept, Progress: maker.Progress}.Run
		}
		made, err := run(command.Context())
		if bar.clear(); len(made) == 0 {
			return err
		}
		if path != "" {
			all := puzzles.Merge(maker.From.Rules(), kept, made)
			if failure := disk.Save(path, puzzles.Encode(all)); failure != nil {
				err = errors.Join(err, unwritable(path, failure))
			} else {
				fmt.Fprintln(p.stderr, p.lang.Text("puzzles.saved", i18n.Values{"path": path, "puzzles": p.lang.Count("puzzles.count", len(all))}))
			}
		}
		return errors.Join(err, p.printPuzzles(made, *asJSON))
	}
	command.AddCommand(p.puzzlesPlayCommand(), p.puzzlesVerifyCommand())
	return command
}

// puzzlesToExtend returns the file that new puzzles go to, if any, and those that it has.
func (p *program) puzzlesToExtend(rules mancala.Rules, path string, save bool) (_ string, kept []puzzles.Puzzle, err error) {
	if save {
		data, err := p.dataDir()
		if err != nil {
			return "", nil, err
		}
		path = puzzles.Format.Path(data, rules)
	}
	if path == "" {
		return "", nil, nil
	}
	kept, err = puzzles.ReadFile(path)
	switch {
	case err != nil && save:
		return "", nil, err
	case err != nil, slices.ContainsFunc(kept, func(k puzzles.Puzzle) bool { return !k.Rules.Equal(rules) }):
		return "", nil, badInput(unwritable(path, os.ErrExist)) // it may be anything
	}
	if err := disk.CanSave(path); err != nil {
		return "", nil, badInput(unwritable(path, err))
	}
	return path, kept, nil
}

func (p *program) printPuzzles(made []puzzles.Puzzle, asJSON bool) error {
	if asJSON {
		type printed struct {
			puzzles.Puzzle
			Proof puzzles.Proof `json:"proof"`
		}
		var list []printed
		for _, puzzle := range made {
			puzzle.Steps = nil
			list = append(list, printed{puzzle, puzzle.Proof()})
		}
		return p.printJSON(map[string]any{"puzzles": list})
	}
	var boards, answers []string
	for i, puzzle := range made {
		var themes []string
		for _, theme := range puzzle.Themes {
			themes = append(themes, p.lang.Text("puzzles.theme."+string(theme)))
		}
		solution, reason := tui.PuzzleAnswer(p.lang, &puzzle, tui.Display{})
		values := i18n.Values{"number": i + 1, "task": puzzle.Task(p.lang), "rating": puzzle.Rating, "line": solution, "themes": strings.Join(themes, ", ")}
		boards = append(boards, p.lang.Text("puzzles.heading", values), tui.Show(p.lang, puzzle.Start(), tui.Display{}), "")
		answers = append(answers, p.lang.Text("puzzles.answer", values), "   "+reason, "   "+puzzle.Proof().Text(p.lang))
	}
	return p.printLines(slices.Concat(boards, []string{p.lang.Text("puzzles.answers")}, answers)...)
}

func (p *program) puzzlesVerifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "verify [RULES]",
		Short:   "Prove the puzzles of one game again, or of all",
		Example: "  sower puzzles verify\n  sower puzzles verify oware --sample 20 --random-seed 1",
	}
	flags, limits, asJSON, sample := addRulesFlags(command), addResourceFlags(command), addJSONFlag(command), addSampleFlag(command)
	file := command.Flags().String("file", "", "prove the puzzles in `FILE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		packs, err := p.puzzlesToVerify(flags, args, *file)
		if err != nil {
			return err
		}
		bar, proven := p.newProgressBar(), map[string]int{}
		defer bar.clear()
		verifier := puzzles.NewVerifier()
		defer verifier.Close()
		for _, pack := range packs {
			rules := pack[0].Rules
			count, err := proveSample(bar, rules, puzzles.VerifierOptions(rules, p.solverOptions(limits)), sampleOf(pack, *sample, limits.random), func(solver *solve.Solver, puzzle puzzles.Puzzle) error {
				return verifier.Verify(command.Context(), solver, &puzzle)
			})
			if bar.clear(); err == nil && !*asJSON {
				err = p.printLines(p.lang.Text("puzzles.verified", i18n.Values{"rules": rules, "puzzles": p.lang.Count("puzzles.count", count)}))
			}
			if proven[rules.String()] = count; err != nil {
				return err
			}
		}
		if *asJSON {
			return p.printJSON(map[string]any{"proven": proven})
		}
		return nil
	}
	return command
}

// puzzlesToVerify returns some lists of puzzles, each under one set of rules and not empty.
func (p *program) puzzlesToVerify(flags rulesFlags, args []string, file string) (packs [][]puzzles.Puzzle, err error) {
	if file != "" {
		if len(args) > 0 { // the file names its own
			return nil, badInput(i18n.NewError("flag-conflict", i18n.Values{"flag": "--file", "other": i18n.Quote(args[0])}))
		}
		if _, err := os.Stat(file); err != nil {
			return nil, badInput(fmt.Errorf("%s: %w", file, fileError(err)))
		}
		all, err := puzzles.ReadFile(file)
		if len(all) == 0 || len(puzzles.Merge(all[0].Rules, all, nil)) < len(all) {
			return nil, badInput(cmp.Or(err, puzzles.Format.Damaged(file)))
		}
		return [][]puzzles.Puzzle{all}, nil
	}
	games := mancala.Games()
	if len(args) > 0 {
		rules, err := flags.rules(args)
		if err != nil {
			return nil, err
		}
		games = []mancala.Rules{rules}
	}
	data, _ := p.dataDir() // with no data folder there are only the built-in puzzles
	cache := &puzzles.Cache{Data: data}
	for _, rules := range games {
		pack := cache.Open(rules)
		if pack.Err != nil {
			return nil, pack.Err
		} else if len(pack.Puzzles) == 0 {
			return nil, badInput(i18n.NewError("puzzles-none", i18n.Values{"rules": rules}))
		}
		packs = append(packs, pack.Puzzles)
	}
	return packs, nil
}
