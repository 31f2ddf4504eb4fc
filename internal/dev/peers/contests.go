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
	sower, generator, solver, cmancala, settings string
	dir                                          string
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
}

func (p programs) contests() (all []contest, err error) {
	if p.generator != "" {
		all = append(all, contest{
			"The 20-seed table for kalah:capture=always, on 2 threads, against Irving's generator",
			[]job{{words("%s", p.generator), "4\nc 20\nq\n", "endgame.dat", ""}},
			[]job{{words("%s table build kalah:capture=always --up-to 20 --threads 2 --data built --json", p.sower), "", "built", `"seeds":20,`}},
		})
	}
	if p.solver != "" {
		hard, err := p.hardContest()
		if err != nil {
			return nil, err
		}
		all = append(all, hard)
	}
	cold := func(threads int) []job {
		return []job{{words("%s solve kalah --threads %d --memory 2GiB --data empty --json", p.sower, threads), "", "empty", `"value":8,`}}
	}
	if p.cmancala != "" {
		script := "stones 4; book false; time 0; depth 0; progress false; autoplay false; starting 2; " + p.settings + "; start; step; last; quit;"
		theirs := job{words("%s", p.cmancala), strings.NewReplacer("; ", "\n", ";", "\n").Replace(script), "EGDB", "Evaluation: 8\n(G) >>   Solved: true"}
		all = append(all, contest{"kalah from nothing, on 2 threads, against CMancala", []job{theirs}, cold(2)})
	}
	return append(all, contest{"kalah from nothing, on 2 threads, against Sower on 1", cold(1), cold(2)}), nil
}

// hardContest uses the tables that the first contest leaves.
func (p programs) hardContest() (contest, error) {
	c := contest{name: hardPositions + ", a process a position, on 1 thread, against Irving's solver"}
	text, err := os.ReadFile(hardPositions)
	if err != nil {
		return c, err
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Fields(line)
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
	return c, nil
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
