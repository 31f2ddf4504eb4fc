package tui

import "slices"

// action is something besides a move that a player can ask for, by a key on the
// board or by a word in the dialogue.
type action struct {
	// key is never one of the letters a to l, which are pits.
	key string
	// word is also the end of the catalogue key of the action's hint.
	word string
	do   func(*session) error
	// offered says whether the action has a use in this game. With none, it always has.
	offered func(*session) bool
}

var actions = []action{
	{"u", "undo", (*session).undo, nil},
	{"r", "redo", (*session).redo, nil},
	{"!", "hint", (*session).askForHint, nil},
	{"+", "harder", func(s *session) error { return s.shiftLevel(+1) }, nil},
	{"-", "easier", func(s *session) error { return s.shiftLevel(-1) }, nil},
	{"p", "pause", setting(func(s *session) { s.Pause = !s.Pause }), nil},
	{"t", "labels", setting(func(s *session) { s.Display.Labels = cycle(LabelStyles(), s.labels().style, 1) }), hasTwoRows},
	{"w", "direction", setting(func(s *session) { s.Display.mirror(s.game.Rules()) }), hasTwoRows},
	{"v", "turn", setting(func(s *session) { s.Display.Turned = !s.Display.Turned }), nil},
	{"y", "swap", (*session).swap, func(s *session) bool { return s.saved.Swap != nil }},
	{"x", "resign", (*session).resign, nil},
	{"s", "stop", (*session).agree, nil},
}

func setting(change func(*session)) func(*session) error {
	return func(s *session) error {
		change(s)
		return nil
	}
}

func hasTwoRows(s *session) bool { return !s.game.Rules().FourRows() }

func (s *session) offeredActions() []action {
	return slices.DeleteFunc(slices.Clone(actions), func(a action) bool { return a.offered != nil && !a.offered(s) })
}

func (s *session) findAction(name string) (action, bool) {
	for _, candidate := range s.offeredActions() {
		if name == candidate.key || name == candidate.word {
			return candidate, true
		}
	}
	return action{}, false
}
