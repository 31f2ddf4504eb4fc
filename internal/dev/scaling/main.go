// Scaling simulates a job with many workers on one machine. It runs the real scheduler against a
// clock that counts nodes. Each unit is really searched, once, and its cost is recorded for every
// later run. docs/reference/proofs.md has the figures and the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"
	"strconv"
	"time"

	"github.com/sower/sower/internal/cluster"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// unitOverhead is the nodes that could be searched while a unit's messages travel.
const unitOverhead = 5000

type simulation struct {
	question   cluster.Question
	config     proof.Config
	leastNodes uint64
	recorded   map[recordKey]cluster.Result
}

type recordKey struct {
	position  string
	threshold int
	nodes     uint64
}

func main() {
	rulesText := flag.String("rules", "kalah:seeds=5", "the `rules`, whose start is tested")
	atLeast := flag.Int("at-least", 12, "the `threshold`")
	tableSeeds := flag.Int("table", 20, "the `seeds` of the endgame table")
	leastNodes := flag.Uint64("unit", 50_000, "the least `nodes` of a unit")
	flag.Parse()
	rules, err := mancala.ParseRules(*rulesText)
	if err != nil || !endgame.Covers(rules) {
		log.Fatalf("give rules that can have a table: %v", err)
	}
	table := endgame.New(rules)
	if err := table.Grow(context.Background(), *tableSeeds, endgame.Work{Threads: 1}); err != nil {
		log.Fatal(err)
	}
	s := simulation{
		cluster.NewQuestion(rules, rules.Start(), solve.Request{AtLeast: atLeast}),
		proof.Config{Threads: 1, Memory: 64 << 20, TableSeeds: -1, SharedTable: table}, *leastNodes, map[recordKey]cluster.Result{},
	}
	var first uint64
	for _, text := range flag.Args() {
		workers, err := strconv.Atoi(text)
		if err != nil || workers < 1 {
			log.Fatalf("%q is not a number of workers", text)
		}
		elapsed, status, scheduling, err := s.run(workers)
		if err != nil {
			log.Fatal(err)
		}
		if first == 0 {
			first = elapsed
		}
		fmt.Printf("%d workers: %.1f times the first; %d units, %d nodes, %.0f%% busy; the coordinator took %v a unit\n", workers,
			float64(first)/float64(elapsed), status.Units, status.Nodes, 100*float64(status.Nodes)/float64(elapsed)/float64(workers), scheduling/time.Duration(status.Units))
	}
}

// result searches with an empty transposition table, as a worker that had done nothing near the unit would.
func (s *simulation) result(unit cluster.Unit) (cluster.Result, error) {
	key := recordKey{fmt.Sprint(unit.Positions), unit.Threshold, unit.Nodes}
	result, found := s.recorded[key]
	if !found {
		worker, err := cluster.NewWorker(s.question, s.config)
		if err != nil {
			return result, err
		}
		defer worker.Close()
		if result, err = worker.Do(context.Background(), unit); err != nil {
			return result, err
		}
		s.recorded[key] = result
	}
	result.UnitKey = unit.UnitKey
	return result, nil
}

// run returns the clock when the job is done, and the real time that the coordinator took.
func (s *simulation) run(workers int) (now uint64, status cluster.Status, scheduling time.Duration, err error) {
	type running struct {
		cluster.Result
		ends uint64
	}
	job, err := cluster.NewJob(s.question)
	if err != nil {
		return 0, status, 0, err
	}
	job.MinUnitNodes, job.MaxUnitNodes = s.leastNodes, s.leastNodes
	var out []running // the soonest last
	for {
		started := time.Now()
		status = job.Status()
		units := job.Next(workers-len(out), workers)
		if scheduling += time.Since(started); status.Done {
			return now, status, scheduling, nil
		}
		for _, unit := range units {
			result, err := s.result(unit)
			if err != nil {
				return 0, status, 0, err
			}
			r := running{result, now + unitOverhead + result.Nodes}
			at, _ := slices.BinarySearchFunc(out, r, func(a, b running) int { return int(b.ends - a.ends) })
			out = slices.Insert(out, at, r)
		}
		// As the coordinator does, it takes every result that has come before it looks again.
		for until := out[len(out)-1].ends + unitOverhead/4; len(out) > 0 && out[len(out)-1].ends <= until; {
			r := out[len(out)-1]
			if out, err = out[:len(out)-1], job.Record(r.Result); err != nil {
				return 0, status, 0, err
			}
			now = r.ends
		}
	}
}
