package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const usualTableBytes = 256 << 20

// tableJob is one run of a "sower table" command.
type tableJob struct {
	*program
	folder  endgame.Folder
	flags   rulesFlags
	limits  searchFlags
	upTo    int // -1 if not given
	results []tableResult
}

type tableResult struct {
	Rules string `json:"rules"`
	Seeds int    `json:"seeds"`
	Bytes int64  `json:"bytes"`
	Path  string `json:"path"`
}

func (p *program) tableCommand() *cobra.Command {
	group := &cobra.Command{Use: "table", Short: "Build, verify and list endgame tables"}
	groupCommand(group)

	build, job := p.tableSubcommand("build", "Build an endgame table, or carry on building it", (*tableJob).build)
	build.Example = "  sower table build kalah --up-to 24"
	job.limits.addThreadsFlag(build)
	build.Flags().Func("memory", "use at most `SIZE` of memory, such as 2GiB (default: three quarters of the machine's)", job.limits.setMemory)
	completeWith(build, "memory")

	var quick, plain bool
	verify, job := p.tableSubcommand("verify", "Check the checksums and the values of one table, or of all",
		func(j *tableJob, ctx context.Context, args []string) error { return j.verify(ctx, args, quick, plain) })
	job.limits.addThreadsFlag(verify)
	verify.Flags().BoolVar(&quick, "quick", false, "check the checksums only")
	verify.Flags().BoolVar(&plain, "plain", false, "check every position by the plain rules too, which is far slower")

	list, _ := p.tableSubcommand("list", "List the endgame tables on disk", (*tableJob).list)
	group.AddCommand(build, verify, list)
	return group
}

func (p *program) tableSubcommand(name, short string, run func(*tableJob, context.Context, []string) error) (*cobra.Command, *tableJob) {
	command := &cobra.Command{Use: name + " [RULES]", Short: short}
	j := &tableJob{program: p, flags: addRulesFlags(command), upTo: -1, results: []tableResult{}}
	numberFlag(command, &j.upTo, "up-to", 0, mancala.MaxTotalSeeds, "positions of up to `N` seeds on the board")
	asJSON := addJSONFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		data, err := p.dataDir()
		if err != nil {
			return err
		}
		j.folder = endgame.In(data)
		if err := run(j, command.Context(), args); err != nil {
			return err
		}
		if *asJSON {
			return p.printJSON(map[string]any{"tables": j.results})
		}
		return j.printResults("table." + name)
	}
	return command, j
}

func (j *tableJob) printResults(key string) error {
	var lines []string
	for _, r := range j.results {
		lines = append(lines, j.lang.Text(key, i18n.Values{"rules": r.Rules, "seeds": r.Seeds, "size": humanize.IBytes(uint64(r.Bytes)), "path": r.Path}))
	}
	if len(lines) == 0 {
		lines = []string{j.lang.Text("table.none", i18n.Values{"path": j.folder})}
	}
	return j.printLines(lines...)
}

func (j *tableJob) note(rules mancala.Rules, seeds int) {
	result := tableResult{Rules: endgame.RulesOf(rules).String(), Seeds: seeds, Path: j.folder.Dir(rules)}
	for layer := range seeds + 1 {
		result.Bytes += endgame.FileSize(rules.Pits(), layer)
	}
	j.results = append(j.results, result)
}

// rules returns the rules that the command line names, if they can have a table.
func (j *tableJob) rules(args []string) (mancala.Rules, error) {
	rules, err := j.flags.rules(args)
	switch {
	case err != nil:
	case rules.FourRows():
		err = badInput(i18n.NewError("four-rows-table", i18n.Values{"rules": rules}))
	case rules.Pits() > endgame.MaxPits:
		err = badInput(i18n.NewError("table-pits", i18n.Values{"max": endgame.MaxPits, "pits": rules.Pits()}))
	case !endgame.Covers(rules):
		err = badInput(i18n.NewError("table-claims", nil))
	}
	return rules, err
}

// chosen returns the rules that the command line names, or else all that have a table.
func (j *tableJob) chosen(args []string) ([]mancala.Rules, error) {
	if len(args) == 0 && !j.flags.command.Flags().Changed("pits") {
		return j.folder.Rules()
	}
	rules, err := j.rules(args)
	return []mancala.Rules{rules}, err
}

func (j *tableJob) open(rules mancala.Rules, warn func(error)) *endgame.Table {
	if j.upTo < 0 {
		return j.folder.Open(rules, mancala.MaxTotalSeeds, warn)
	}
	return j.folder.Open(rules, j.upTo, warn)
}

func (j *tableJob) build(ctx context.Context, args []string) error {
	rules, err := j.rules(args)
	if err != nil {
		return err
	}
	seeds, most := j.upTo, endgame.MaxSeeds(rules.Pits())
	if seeds > most {
		return badInput(i18n.NewError("flag-range", i18n.Values{"option": "--up-to", "text": seeds, "min": 0, "max": most}))
	}
	for j.upTo < 0 && seeds < most && endgame.Size(rules.Pits(), seeds+1) <= usualTableBytes {
		seeds++
	}
	work, bar := j.work()
	_, err = j.folder.Build(ctx, rules, seeds, cmp.Or(j.limits.memory, mem.Machine()/4*3), work, j.warn)
	bar.clear()
	if _, ofAFile := errors.AsType[*fs.PathError](err); ofAFile {
		return unwritable(j.folder.Dir(rules), err)
	}
	j.note(rules, seeds)
	return err
}

func (j *tableJob) list(_ context.Context, args []string) error {
	all, err := j.chosen(args)
	if err != nil {
		return err
	}
	for _, rules := range all {
		table := j.open(rules, j.warn)
		if table.Seeds() >= 0 {
			j.note(rules, table.Seeds())
		}
		table.Close()
	}
	return nil
}

func (j *tableJob) verify(ctx context.Context, args []string, quick, plain bool) error {
	all, err := j.chosen(args)
	if err == nil && len(all) == 0 {
		err = i18n.NewError("table-absent", i18n.Values{"rules": game.DefaultRules, "path": j.folder, "seeds": max(0, j.upTo)})
	}
	for _, rules := range all {
		if err == nil {
			err = j.verifyOne(ctx, rules, quick, plain)
		}
	}
	return err
}

func (j *tableJob) verifyOne(ctx context.Context, rules mancala.Rules, quick, plain bool) (fault error) {
	table := j.open(rules, func(err error) { fault = cmp.Or(fault, err) })
	defer table.Close()
	if err := table.DropDamaged(ctx); err != nil || fault != nil {
		return cmp.Or(err, fault)
	}
	if table.Seeds() < max(0, j.upTo) {
		return i18n.NewError("table-absent", i18n.Values{"rules": rules, "path": j.folder, "seeds": max(0, j.upTo)})
	}
	if j.note(rules, table.Seeds()); quick {
		return nil
	}
	work, bar := j.work()
	defer bar.clear()
	return table.Verify(ctx, work, plain)
}

// work returns a job's threads, and a progress bar that tells the time remaining.
func (j *tableJob) work() (endgame.Work, *progressBar) {
	bar, started := j.newProgressBar(), time.Now()
	return endgame.Work{Threads: j.limits.threads, Progress: func(seeds int, fraction float64) {
		if bar.due() {
			left := time.Duration(float64(time.Since(started)) * (1/max(fraction, 1e-6) - 1))
			bar.update(fraction, j.lang.Text("table.progress", i18n.Values{"seeds": seeds, "time": fmt.Sprint(left.Round(time.Second))}))
		}
	}}, bar
}
