package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/dataset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// datasetFlags are the choices of one data set.
type datasetFlags struct {
	*gameFlags
	search      *searchFlags
	job         dataset.Job
	format, out string
	asJSON      *bool
}

func (p *program) datasetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dataset [RULES] --count N",
		Short: "Write positions with their proven values and best moves",
		Long: "Write distinct positions from random games, each with its proven value and that of every move.\n\n" +
			"The same --random-seed gives the same rows on any machine.",
		Example: "  sower dataset kalah --count 10000 --random-seed 1 > kalah.csv\n  sower dataset awele --count 100 --min-seeds 10 --max-seeds 14 --json",
	}
	f := &datasetFlags{gameFlags: p.addGameFlags(command), search: addResourceFlags(command), asJSON: addJSONFlag(command), job: dataset.Job{Count: 1000}}
	command.Flag("json").Usage = "the same as --format jsonl"
	numberFlag(command, &f.job.Count, "count", 1, 1e9, "write `N` positions (default: 1000)")
	numberFlag(command, &f.job.MinSeeds, "min-seeds", 1, mancala.MaxTotalSeeds, "take positions with at least `N` seeds on the board (default: half of the most)")
	numberFlag(command, &f.job.MaxSeeds, "max-seeds", 1, mancala.MaxTotalSeeds, "take positions with at most `N` seeds on the board (default: as many as are quickly proven)")
	choiceFlag(command, &f.format, "format", []string{"csv", "jsonl"}, "`FORMAT` of the rows: csv or jsonl (default: csv, or as --out ends)")
	command.Flags().StringVar(&f.out, "out", "", "write to `FILE`, which must not exist yet, in place of standard output")
	level := addLevelFlag(command)
	*level, command.Flag("level").Usage = engine.Level{}, "`LEVEL` that plays the games: 0 to 12, bot1 to bot10 or easy (default: 0, at random)"

	command.RunE = func(command *cobra.Command, args []string) error {
		f.job.Level = *level
		if err := cmp.Or(conflict(command, "json", "format"), f.resolve(args), f.divideMemory()); err != nil {
			return err
		}
		out := p.stdout
		if f.out != "" && f.out != "-" {
			var err error
			if out, err = os.OpenFile(f.out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
				return badInput(unwritable(f.out, err))
			}
		}
		sink := f.newSink(out)
		summary, err := f.job.Run(command.Context(), sink)
		if sink.bar.clear(); summary.Unproven > 0 {
			fmt.Fprintln(p.stderr, p.lang.Count("dataset.unproven", summary.Unproven))
		}
		if out != p.stdout {
			if err = cmp.Or(err, out.Close()); summary.Rows == 0 {
				_ = os.Remove(f.out) // an empty file of our own making
			}
		}
		if coded, ok := errors.AsType[i18n.Coded](err); ok && strings.HasPrefix(coded.Code(), "dataset-") {
			return badInput(err)
		}
		return asUnwritable(err)
	}
	return command
}

func (f *datasetFlags) resolve(args []string) (err error) {
	job := &f.job
	if job.From, err = f.game(args); err != nil {
		return err
	}
	onBoard := dataset.SeedsOf(job.From.Position())
	if job.From.Rules().FourRows() { // seeds only come on to the board
		job.MinSeeds, onBoard = cmp.Or(job.MinSeeds, onBoard), job.From.Position().Total()
		job.MaxSeeds = cmp.Or(job.MaxSeeds, onBoard)
	}
	job.MaxSeeds = cmp.Or(job.MaxSeeds, max(dataset.UsualMaxSeeds(job.From.Rules()), job.MinSeeds))
	job.MinSeeds = cmp.Or(job.MinSeeds, (min(job.MaxSeeds, onBoard)+1)/2)
	job.MaxSeeds, job.Seed = min(job.MaxSeeds, onBoard), f.search.seed
	switch {
	case job.From.Over():
		return badInput(i18n.NewError("already-over", nil))
	case job.MinSeeds > job.MaxSeeds:
		return badInput(i18n.NewError("flag-range", i18n.Values{"option": "--min-seeds", "text": i18n.Quote(fmt.Sprint(job.MinSeeds)), "min": 1, "max": job.MaxSeeds}))
	case job.Level == engine.Expert():
		return badInput(i18n.NewError("dataset-level", nil))
	}
	return nil
}

// divideMemory reserves memory for detecting duplicate positions, and gives the rest to the solvers.
func (f *datasetFlags) divideMemory() error {
	memory, forDuplicates := searchMemory(cmp.Or(f.search.memory, solve.DefaultMemory())), int64(f.job.Count)*dataset.PositionBytes
	if forDuplicates > memory/2 {
		return badInput(i18n.NewError("dataset-memory", i18n.Values{"count": f.job.Count, "size": humanize.IBytes(uint64(forDuplicates))}))
	}
	data, _ := f.program.dataDir() // with no data folder there are no tables on disk
	f.job.Solver = solve.Options{Threads: f.search.threads, Memory: memory - forDuplicates, Data: data, Warn: f.program.warn}
	return nil
}

// rowSink writes rows through a buffer, and shows how many.
type rowSink struct {
	*bufio.Writer
	write       func(dataset.Row) error
	bar         *progressBar
	rows, count int
}

func (f *datasetFlags) newSink(out *os.File) *rowSink {
	s := &rowSink{Writer: bufio.NewWriter(out), bar: f.program.newProgressBar(), count: f.job.Count}
	format, ending := dataset.CSV, strings.ToLower(filepath.Ext(f.out))
	if *f.asJSON || f.format == "jsonl" || f.format == "" && (ending == ".jsonl" || ending == ".ndjson" || ending == ".json") {
		format = dataset.JSONLines
	}
	if s.write = format(s.Writer, f.job.From.Rules()); isTerminal(out) { // the rows show the progress
		s.count = 0
	}
	return s
}

func (s *rowSink) Write(row dataset.Row) error {
	if s.rows++; s.count > 0 && s.bar.due() {
		s.bar.update(float64(s.rows)/float64(s.count), fmt.Sprintf("%d/%d", s.rows, s.count))
	}
	return s.write(row)
}
