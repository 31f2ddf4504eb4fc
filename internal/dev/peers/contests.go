package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const hardPositions = "testdata/vectors/hard.tsv"

// programs run in dir, so their commands need absolute paths.
type programs struct {
	sower, earlier, generator, solver, cmancala, settings string
	only, dir                                             string
}

// job is one process.
type job struct {
	command []string
	input   string
	fresh   string // a file or folder to remove first
	expect  string // in its output
}

type contest struct {
	name         string
	theirs, ours []job
	before       []job // not timed
}

func (p programs) contests() (all []contest, err error) {
	if p.generator != "" {
		all = append(all, contest{
			"The 20-seed table for kalah:capture=always, on 2 threads, against Irving's generator",
			[]job{{words("%s", p.generator), "4\nc 20\nq\n", "endgame.dat", ""}},
			[]job{{words("%s table build kalah:capture=always --up-to 20 --threads 2 --data built --json", p.sower), "", "built", `"seeds":20,`}},
			nil,
		})
	}
	if p.solver != "" {
		hard, err := p.hardContest()
		if err != nil {
			return nil, err
		}
		all = append(all, hard)
	}
	if p.earlier != "" {
		earlier, err := p.earlierContests()
		if err != nil {
			return nil, err
		}
		all = append(all, earlier...)
	}
	cold := func(threads int) []job {
		return []job{{words("%s solve kalah --threads %d --memory 2GiB --data empty --json", p.sower, threads), "", "empty", `"value":8,`}}
	}
	if p.cmancala != "" {
		script := "stones 4; book false; time 0; depth 0; progress false; autoplay false; starting 2; " + p.settings + "; start; step; last; quit;"
		theirs := job{words("%s", p.cmancala), strings.NewReplacer("; ", "\n", ";", "\n").Replace(script), "EGDB", "Evaluation: 8\n(G) >>   Solved: true"}
		all = append(all, contest{"kalah from nothing, on 2 threads, against CMancala", []job{theirs}, cold(2), nil})
	}
	return append(all, contest{"kalah from nothing, on 2 threads, against Sower on 1", cold(1), cold(2), nil}), nil
}

// hardContest uses the tables that the first contest leaves.
func (p programs) hardContest() (contest, error) {
	c := contest{name: hardPositions + ", a process a position, on 1 thread, against Irving's solver"}
	rows, err := readHard()
	for _, fields := range rows {
		rules, position, value := fields[0], fields[1], fields[2]
		pits := strings.Split(position, "-")
		c.theirs = append(c.theirs, job{
			command: words("%s p %s 0 %s 0", p.solver, strings.Join(pits[:6], " "), strings.Join(pits[6:12], " ")),
			expect:  ", r " + value + ",",
		})
		c.ours = append(c.ours, job{
			command: words("%s solve %s --position %s --threads 1 --table-up-to 20 --data built --json", p.sower, rules, position),
			expect:  `"value":` + value + ",",
		})
	}
	return c, err
}

// readHard returns the rules, the position and the value of each.
func readHard() (rows [][]string, err error) {
	text, err := os.ReadFile(hardPositions)
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		rows = append(rows, strings.Fields(line))
	}
	return rows, err
}

// earlierContests give both programs the same commands.
func (p programs) earlierContests() ([]contest, error) {
	both := func(c *contest, fresh, expect, arguments string) {
		c.theirs = append(c.theirs, job{words("%s %s --json", p.earlier, arguments), "", fresh, expect})
		c.ours = append(c.ours, job{words("%s %s --json", p.sower, arguments), "", fresh, expect})
	}
	table := func(rules string, seeds int) []job {
		return []job{{command: words("%s table build %s --up-to %d --data tables", p.sower, rules, seeds)}}
	}
	all := []contest{
		{name: "Kalah with 5 seeds from nothing, on 2 threads"},
		{name: hardPositions + " from nothing, a process a position, on 2 threads"},
		{name: hardPositions + " with a 20-seed table, a process a position, on 1 thread", before: table("kalah:capture=always", 20)},
		{name: "Checking the 13-seed table of kalah, on 2 threads", before: table("kalah", 13)},
		{name: "Checking the 13-seed table of awele, on 2 threads", before: table("awele", 13)},
		{name: "Building the 16-seed table of avalanche, on 2 threads"},
	}
	both(&all[0], "empty", `"value":10,`, "solve kalah --seeds 5 --threads 2 --memory 4GiB --data empty")
	rows, err := readHard()
	for _, fields := range rows {
		solve, expect := "solve "+fields[0]+" --position "+fields[1], `"value":`+fields[2]+","
		both(&all[1], "empty", expect, solve+" --threads 2 --memory 4GiB --data empty")
		both(&all[2], "", expect, solve+" --threads 1 --memory 4GiB --table-up-to 20 --data tables")
	}
	both(&all[3], "", `"seeds":13,`, "table verify kalah --threads 2 --data tables")
	both(&all[4], "", `"seeds":13,`, "table verify awele --threads 2 --data tables")
	both(&all[5], "empty", `"seeds":16,`, "table build avalanche --up-to 16 --threads 2 --data empty")
	for i := range all {
		all[i].name += ", against the earlier Sower"
	}
	return all, err
}

func (p programs) timeAll(ctx context.Context, jobs []job) (total time.Duration, err error) {
	for _, j := range jobs {
		if j.fresh != "" {
			if err := os.RemoveAll(filepath.Join(p.dir, j.fresh)); err != nil {
				return 0, err
			}
		}
		command := exec.CommandContext(ctx, j.command[0], j.command[1:]...) //nolint:gosec // running the given commands is the job
		command.Dir, command.Stdin = p.dir, strings.NewReader(j.input)
		started := time.Now()
		output, err := command.CombinedOutput()
		if total += time.Since(started); err != nil {
			return 0, fmt.Errorf("%s: %w", command, err)
		}
		if !strings.Contains(string(output), j.expect) {
			return 0, fmt.Errorf("%s: its output lacks %q:\n%s", command, j.expect, output)
		}
	}
	return total, nil
}
