package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/internal/cluster"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

type bookResult struct {
	Rules     mancala.Rules `json:"rules"`
	Positions int           `json:"positions"`
	Path      string        `json:"path,omitempty"`
}

func (p *program) bookCommand() *cobra.Command {
	group := &cobra.Command{Use: "book", Short: "Build, verify and list perfect opening books"}
	groupCommand(group)
	group.AddCommand(p.bookBuildCommand(), p.bookVerifyCommand(), p.bookListCommand())
	return group
}

func (p *program) bookBuildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build [RULES]",
		Short: "Prove a book, or carry on with one",
		Long: "Prove a book in the data folder, where the expert, the hints and the explorer find it.\n\n" +
			"A build that is stopped keeps what it has proven, and a later one adds to that.",
		Example: "  sower book build kalah --positions 20000\n  sower book build awari:pits=5 --time 5m",
	}
	flags, limits, asJSON := addRulesFlags(command), addSearchFlags(command), addJSONFlag(command)
	command.Flag("time").Usage = "stop after `DURATION`, such as 10m (default: no limit)"
	build := openings.Build{Positions: 1000}
	numberFlag(command, &build.Positions, "positions", 1, 1_000_000, "prove about `N` positions (default: 1000)")
	out := command.Flags().String("out", "", "keep the book in `FILE`, and not in the data folder")
	job := command.Flags().String("job", "", "add the perfect line of the finished job in `DIR`, and no more without --positions")
	_ = command.MarkFlagDirname("job") // fails only for an unknown flag
	command.RunE = func(command *cobra.Command, args []string) error {
		rules, err := bookRules(flags, args)
		if err != nil {
			return err
		}
		build.Rules, build.Solver = book.RulesOf(rules), p.solverOptions(limits)
		if !book.Suits(rules) {
			return badInput(i18n.NewError("book-rules", i18n.Values{"rules": rules}))
		}
		if command.Flag("job").Changed {
			if build.Line, err = p.lineOfJob(*job, rules); err != nil {
				return err
			} else if !command.Flag("positions").Changed {
				build.Positions = 0
			}
		}
		result := bookResult{Rules: build.Rules, Path: *out}
		if build.Known, err = p.bookToExtend(&result); err != nil {
			return err
		}
		ctx, stop := context.WithTimeout(command.Context(), cmp.Or(limits.time, math.MaxInt64))
		defer stop()
		bar := p.newProgressBar()
		build.Progress = func(done int) {
			bar.update(float64(done)/float64(build.Positions), p.lang.Count("book.positions", done))
		}
		file, count, err := build.Run(ctx)
		if bar.clear(); count == 0 {
			return cmp.Or[error](err, command.Context().Err(), i18n.NewError("book-empty", i18n.Values{"rules": rules}))
		}
		if err := disk.Save(result.Path, file); err != nil {
			return unwritable(result.Path, err)
		}
		result.Positions = count
		return errors.Join(p.printBooks("book.built", *asJSON, result), err, command.Context().Err())
	}
	return command
}

func bookRules(flags rulesFlags, args []string) (mancala.Rules, error) {
	rules, err := flags.rules(args)
	if err == nil && rules.FourRows() {
		err = badInput(i18n.NewError("four-rows-book", i18n.Values{"rules": rules}))
	}
	return rules, err
}

// lineOfJob returns the perfect play from the start that a job has proven.
func (p *program) lineOfJob(dir string, rules mancala.Rules) ([]mancala.Move, error) {
	lacking := badInput(i18n.NewError("book-job", i18n.Values{"path": dir, "rules": rules}))
	if !cluster.Exists(dir) {
		return nil, lacking
	}
	folder, err := cluster.Open(dir, cluster.NewQuestion(rules, rules.Start(), solve.Request{}), p.warn)
	if err != nil {
		return nil, refusalAsBadInput(err)
	}
	line := folder.Status().Line
	if err := folder.Close(); err != nil || len(line) > 0 {
		return line, err
	}
	return nil, lacking
}

// bookToExtend settles where a build goes, and returns what is proven already.
func (p *program) bookToExtend(result *bookResult) (known *book.Book, err error) {
	if result.Path != "" {
		if known, err = book.ReadFile(result.Rules, result.Path); err != nil {
			return nil, badInput(unwritable(result.Path, os.ErrExist)) // it may be anything
		}
	} else {
		data, err := p.dataDir()
		if err != nil {
			return nil, err
		}
		result.Path = book.Format.Path(data, result.Rules)
		known, err = (&book.Cache{Data: data}).Open(result.Rules)
		if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == "book-newer" {
			return nil, err
		}
	}
	if err := disk.CanSave(result.Path); err != nil {
		return nil, badInput(unwritable(result.Path, err))
	}
	return known, nil
}

// eachBook visits the book of the rules named, or every book.
func (p *program) eachBook(flags rulesFlags, args []string, visit func(mancala.Rules, *book.Book) (int, error)) (results []bookResult, err error) {
	data, _ := p.dataDir() // with no data folder there are only the built-in books
	starts := book.Starts(data)
	if len(args) > 0 {
		rules, err := bookRules(flags, args)
		if err != nil {
			return nil, err
		}
		starts = []mancala.Rules{book.RulesOf(rules)}
	}
	cache := &book.Cache{Data: data}
	for _, rules := range starts {
		found, err := cache.Open(rules)
		if err != nil {
			return nil, err
		} else if found == nil {
			return nil, badInput(i18n.NewError("book-none", i18n.Values{"rules": rules}))
		}
		count, err := visit(rules, found)
		if err != nil {
			return nil, err
		}
		results = append(results, bookResult{Rules: rules, Positions: count})
	}
	return results, nil
}

func (p *program) bookListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list [RULES]", Short: "List the books"}
	flags, asJSON := addRulesFlags(command), addJSONFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		results, err := p.eachBook(flags, args, func(_ mancala.Rules, b *book.Book) (int, error) { return b.Len(), nil })
		if err != nil {
			return err
		}
		return p.printBooks("book.listed", *asJSON, results...)
	}
	return command
}

func (p *program) bookVerifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "verify [RULES]", Short: "Prove one book again, or all of them",
		Example: "  sower book verify kalah --sample 20",
	}
	flags, limits, asJSON, sample := addRulesFlags(command), addResourceFlags(command), addJSONFlag(command), addSampleFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		bar := p.newProgressBar()
		results, err := p.eachBook(flags, args, func(rules mancala.Rules, b *book.Book) (int, error) {
			var positions []mancala.Position
			for position := range b.All() {
				positions = append(positions, position)
			}
			return proveSample(bar, rules, p.solverOptions(limits), sampleOf(positions, *sample, limits.random), func(solver *solve.Solver, position mancala.Position) error {
				e, _ := b.Find(position)
				return openings.Verify(command.Context(), solver, rules, position, e)
			})
		})
		if bar.clear(); err != nil {
			return err
		}
		return p.printBooks("book.verified", *asJSON, results...)
	}
	return command
}

func addSampleFlag(command *cobra.Command) *int {
	sample := math.MaxInt
	numberFlag(command, &sample, "sample", 1, 1e9, "prove only `N` of each game's, chosen at random")
	return &sample
}

func sampleOf[T any](all []T, count int, random *rand.Rand) []T {
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(count, len(all))]
}

// proveSample checks some items with one solver, and returns how many there are.
func proveSample[T any](bar *progressBar, rules mancala.Rules, options solve.Options, items []T, check func(*solve.Solver, T) error) (int, error) {
	solver, err := solve.New(rules, options)
	if err != nil {
		return 0, err
	}
	defer solver.Close()
	for i, item := range items {
		bar.update(float64(i)/float64(len(items)), rules.String())
		if err := check(solver, item); err != nil {
			return i, err
		}
	}
	return len(items), nil
}

func (p *program) printBooks(key string, asJSON bool, results ...bookResult) error {
	if asJSON {
		return p.printJSON(map[string]any{"books": results})
	}
	var lines []string
	for _, r := range results {
		lines = append(lines, p.lang.Text(key, i18n.Values{"rules": r.Rules, "positions": p.lang.Count("book.positions", r.Positions), "path": r.Path}))
	}
	return p.printLines(lines...)
}
