package bot

import "math"

// style is how a bot of some skill sees and errs.
type style struct {
	skill float64
	// turns is how far it looks. A fraction is the chance of looking one turn further.
	turns float64
	// chain is how many extra moves use up as much of that as one turn does.
	chain float64
	// judgement is the weight of the learned evaluation beside the difference of the stores.
	judgement float64
	// noise is the most by which it misjudges a move, as a share of a large capture.
	noise float64
	// greed is what each seed that it takes at once seems to be worth beyond itself.
	greed float64
	// miscount is the chance that it miscounts a sowing of longSowing seeds or more.
	miscount float64
	nodes    float64
}

// styles are the points between which [styleAt] interpolates. A change here or to the search
// needs a new calibration; see docs/internals/bots.md.
var styles = [...]style{
	{skill: 0, turns: 1, chain: 1, judgement: 0, noise: 3, greed: 1, miscount: 0.85, nodes: 200},
	{skill: 0.15, turns: 1.2, chain: 1.5, judgement: 0.02, noise: 1.2, greed: 0.8, miscount: 0.55, nodes: 200},
	{skill: 0.3, turns: 1.7, chain: 2, judgement: 0.08, noise: 0.7, greed: 0.6, miscount: 0.4, nodes: 300},
	{skill: 0.5, turns: 2.6, chain: 3, judgement: 0.25, noise: 0.4, greed: 0.4, miscount: 0.22, nodes: 500},
	{skill: 0.7, turns: 4, chain: 3, judgement: 0.55, noise: 0.22, greed: 0.2, miscount: 0.08, nodes: 1200},
	{skill: 0.85, turns: 6, chain: 3, judgement: 0.85, noise: 0.1, greed: 0.08, miscount: 0.02, nodes: 3500},
	{skill: 1, turns: 16, chain: 3, judgement: 1, noise: 0.02, greed: 0.02, miscount: 0, nodes: MaxNodes},
}

// MaxNodes is about the most moves that any bot tries for one of its own.
const MaxNodes = 16_000

func styleAt(skill float64) style {
	upper := 1
	for upper < len(styles)-1 && styles[upper].skill < skill {
		upper++
	}
	a, b := styles[upper-1], styles[upper]
	share := min(max((skill-a.skill)/(b.skill-a.skill), 0), 1)
	// The conversion forbids a fused multiply-add, which would round differently on some processors.
	mix := func(from, to float64) float64 { return from + float64(share*(to-from)) }
	return style{
		skill: skill, turns: mix(a.turns, b.turns), chain: mix(a.chain, b.chain), judgement: mix(a.judgement, b.judgement),
		noise: mix(a.noise, b.noise), greed: mix(a.greed, b.greed), miscount: mix(a.miscount, b.miscount),
		nodes: math.Round(mix(a.nodes, b.nodes)),
	}
}

// Nobody miscounts a sowing of shortSowing seeds. The chance grows from there to longSowing.
const shortSowing, longSowing = 3, 12

func (s style) chanceToMiscount(seeds int) float64 {
	return s.miscount * float64(min(max(seeds, shortSowing), longSowing)-shortSowing) / (longSowing - shortSowing)
}

// LargeCapture returns how many seeds, in a game with some total, make a capture that no bot
// overlooks.
func LargeCapture(total int) int { return max(6, total/14) }
