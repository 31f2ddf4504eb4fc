package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// problem is written as its rules, its position and the value of each legal move.
type problem struct {
	game   *mancala.Game
	values map[mancala.Move]int
}

func (p problem) String() string {
	fields := []string{p.game.Rules().String(), p.game.Position().String()}
	for _, move := range p.game.Legal() {
		fields = append(fields, strconv.Itoa(p.values[move]))
	}
	return strings.Join(fields, "\t")
}

func parseProblem(line string) (p problem, err error) {
	fields := append(strings.Fields(line), "", "")
	rules, err := mancala.ParseRules(fields[0])
	if err != nil {
		return p, err
	}
	position, err := rules.ParsePosition(fields[1])
	if err != nil {
		return p, err
	}
	if p.game, err = mancala.NewGameFrom(rules, position); err != nil {
		return p, err
	}
	if legal := p.game.Legal(); len(legal) == 0 || len(fields) != len(legal)+4 {
		return p, errors.New("it needs a worth for each legal move")
	}
	p.values = map[mancala.Move]int{}
	for i, move := range p.game.Legal() {
		if p.values[move], err = strconv.Atoi(fields[2+i]); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p problem) best() int  { return slices.Max(slices.Collect(maps.Values(p.values))) }
func (p problem) worst() int { return slices.Min(slices.Collect(maps.Values(p.values))) }

func sign(value int) int { return cmp.Compare(value, 0) }

// makeProblems plays random openings, and keeps those where some move spoils the outcome.
func makeProblems(ctx context.Context, name string, count int, data string) error {
	const fewestSeeds, fewestMoves, mostMoves = 36, 6, 12
	rules, err := mancala.ParseRules(name)
	if err != nil {
		return err
	}
	solver, err := solve.New(rules, solve.Options{Data: data})
	if err != nil {
		return err
	}
	defer solver.Close()
	random, seen := rand.New(rand.NewPCG(1, 0)), map[mancala.Position]bool{}
	for count > 0 {
		p := problem{mancala.NewGame(rules), map[mancala.Move]int{}}
		for left := fewestMoves + random.IntN(mostMoves-fewestMoves+1); left > 0 && !p.game.Over(); left-- {
			legal := p.game.Legal()
			if err := p.game.Play(legal[random.IntN(len(legal))]); err != nil {
				return err
			}
		}
		position := p.game.Position()
		if seen[position] || p.game.Over() || position.Row(mancala.South)+position.Row(mancala.North) < fewestSeeds {
			continue
		}
		seen[position] = true
		result, err := solver.Solve(ctx, position, solve.Request{Each: true, SkipLine: true})
		if err != nil {
			return err
		}
		for _, move := range result.Moves {
			p.values[move.Move] = move.Lower
		}
		if sign(p.worst()) != sign(p.best()) {
			fmt.Println(p)
			count--
		}
	}
	return nil
}
