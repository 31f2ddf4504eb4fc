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
	command     []string
	input       string
	removeFirst string // a file or folder to remove first
	expect      string // in its output
}

type comparison struct {
	name         string
	theirs, ours []job
	before       []job // not timed
}

func (p programs) comparisons() (all []comparison, err error) {
	if p.generator != "" {
		all = append(all, comparison{
			"The 20-seed table for kalah:capture=always, on 2 threads, against Irving's generator",
			[]job{{commandLine("%s", p.generator), "4\nc 20\nq\n", "endgame.dat", ""}},
			[]job{{commandLine("%s table build kalah:capture=always --up-to 20 --threads 2 --data built --json", p.sower), "", "built", `"seeds":20,`}},
			nil,
		})
	}
	if p.solver != "" {
		hard, err := p.hardComparison()
		if err != nil {
			return nil, err
		}
		all = append(all, hard)
	}
	if p.earlier != "" {
		earlier, err := p.earlierComparisons()
		if err != nil {
			return nil, err
		}
		all = append(all, earlier...)
	}
	cold := func(threads int) []job {
		return []job{{commandLine("%s solve kalah --threads %d --memory 2GiB --data empty --json", p.sower, threads), "", "empty", `"value":8,`}}
	}
	if p.cmancala != "" {
		script := "stones 4; book false; time 0; depth 0; progress false; autoplay false; starting 2; " + p.settings + "; start; step; last; quit;"
		theirs := job{commandLine("%s", p.cmancala), strings.NewReplacer("; ", "\n", ";", "\n").Replace(script), "EGDB", "Evaluation: 8\n(G) >>   Solved: true"}
		all = append(all, comparison{"kalah from nothing, on 2 threads, against CMancala", []job{theirs}, cold(2), nil})
	}
	return append(all, comparison{"kalah from nothing, on 2 threads, against Sower on 1", cold(1), cold(2), nil}), nil
}

// hardComparison uses the tables that the first comparison leaves.
func (p programs) hardComparison() (comparison, error) {
	c := comparison{name: hardPositions + ", a process a position, on 1 thread, against Irving's solver"}
	rows, err := readHard()
	for _, fields := range rows {
		rules, position, value := fields[0], fields[1], fields[2]
		pits := strings.Split(position, "-")
		c.theirs = append(c.theirs, job{
			command: commandLine("%s p %s 0 %s 0", p.solver, strings.Join(pits[:6], " "), strings.Join(pits[6:12], " ")),
			expect:  ", r " + value + ",",
		})
		c.ours = append(c.ours, job{
			command: commandLine("%s solve %s --position %s --threads 1 --table-up-to 20 --data built --json", p.sower, rules, position),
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

// earlierComparisons give both programs the same commands.
func (p programs) earlierComparisons() ([]comparison, error) {
	both := func(c *comparison, fresh, expect, arguments string) {
		c.theirs = append(c.theirs, job{commandLine("%s %s --json", p.earlier, arguments), "", fresh, expect})
		c.ours = append(c.ours, job{commandLine("%s %s --json", p.sower, arguments), "", fresh, expect})
	}
	table := func(rules string, seeds int) []job {
		return []job{{command: commandLine("%s table build %s --up-to %d --data tables", p.sower, rules, seeds)}}
	}
	all := []comparison{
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
		if j.removeFirst != "" {
			if err := os.RemoveAll(filepath.Join(p.dir, j.removeFirst)); err != nil {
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
