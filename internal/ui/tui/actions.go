package tui

// action is something besides a move that a player can ask for, by a key on the
// board or by a word in the dialogue.
type action struct {
	// key is never one of the letters a to l, which are pits.
	key string
	// word is also the end of the catalogue key of the action's hint.
	word string
	do   func(*session) error
}

var actions = []action{
	{"u", "undo", (*session).undo},
	{"r", "redo", (*session).redo},
	{"!", "hint", (*session).askForHint},
	{"+", "harder", func(s *session) error { return s.shiftLevel(+1) }},
	{"-", "easier", func(s *session) error { return s.shiftLevel(-1) }},
	{"p", "pause", setting(func(s *session) { s.Pause = !s.Pause })},
	{"t", "labels", setting(func(s *session) { s.Display.Labels = cycle(LabelStyles(), s.labels().style, 1) })},
	{"w", "direction", setting(func(s *session) { s.Display.mirror(s.game.Rules()) })},
	{"v", "turn", setting(func(s *session) { s.Display.Turned = !s.Display.Turned })},
	{"x", "resign", (*session).resign},
	{"s", "stop", (*session).agree},
}

func setting(change func(*session)) func(*session) error {
	return func(s *session) error {
		change(s)
		return nil
	}
}

func findAction(name string) (action, bool) {
	for _, candidate := range actions {
		if name == candidate.key || name == candidate.word {
			return candidate, true
		}
	}
	return action{}, false
}
