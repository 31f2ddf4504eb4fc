package analysis

import (
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Preview is what playing a pit would do, or why it cannot be played.
type Preview struct {
	Illegal  string   `json:"illegal"`  // the code of the refusal, or ""
	Lands    string   `json:"lands"`    // where the last seed falls, after any relays
	Captures []string `json:"captures"` // the pits taken
	Takes    int      `json:"takes"`    // the seeds in them
	Extra    bool     `json:"extra"`
	Claims   bool     `json:"claims,omitempty"` // the pit taken is claimed too
	Text     string   `json:"text"`

	// The rest is for four rows.

	// Moves are the legal moves from a pit, without those that go on from the house. Each has
	// its own preview.
	Moves []string `json:"moves,omitzero"`
	// Route is the pits that a move's first lap sows, at most once round.
	Route []string `json:"route,omitzero"`
	// Enters says that the first lap sows captured seeds, from an end of the front row.
	Enters bool `json:"enters,omitzero"`
	// Question is set if the move stops at the house where its player could go on.
	Question *Question `json:"question,omitzero"`
}

// previewsIn previews every pit of the board.
func previewsIn(lang i18n.Language, game *mancala.Game) map[string]Preview {
	position, scratch := game.Position(), game.Clone()
	previews := make(map[string]Preview, 2*position.Pits())
	for _, side := range sides {
		for pit := range position.Pits() {
			if name := PitName(position, side, pit); position.FourRows() {
				previews[name] = previewFourRowPit(lang, scratch, side, pit, previews)
			} else {
				previews[name] = previewOn(lang, scratch, mancala.NewMove(side, pit))
			}
		}
	}
	return previews
}

// PreviewOf previews a move of either side, and leaves the game as it is.
func PreviewOf(lang i18n.Language, game *mancala.Game, move mancala.Move) Preview {
	return previewOn(lang, game.Clone(), move)
}

// previewOn is [PreviewOf] on a game that nobody else is reading, in which it plays the move and takes it back.
func previewOn(lang i18n.Language, game *mancala.Game, move mancala.Move) Preview {
	if position := game.Position(); !game.Over() && move.Pit() >= 0 && move.Pit() < position.Pits() {
		if position.Closed(move.Side(), move.Pit()) {
			return Preview{Illegal: "empty-pit", Captures: []string{}, Text: lang.Text("illegal.closed-pit")}
		} else if move.Side() != position.Turn() {
			return refusedPreview(lang, "wrong-side") // which spares half the pits the making of an error
		}
	}
	e, err := moveEffectOf(game, move)
	if err != nil {
		return illegalPreview(lang, err)
	}
	if err := game.Play(move); err != nil {
		return illegalPreview(lang, err)
	}
	defer game.Undo()
	preview := Preview{
		Lands:    e.placeOf(e.last),
		Captures: []string{},
		Takes:    e.capturedSeeds(),
		Extra:    e.extra,
		Claims:   e.claims,
	}
	for _, capture := range e.captures {
		if name := e.placeOf(capture); !slices.Contains(preview.Captures, name) {
			preview.Captures = append(preview.Captures, name)
		}
	}
	if e.before.FourRows() {
		describeFourRowMove(lang, &preview, e, game)
	} else {
		preview.Text = previewText(lang, e, game.Over())
	}
	return preview
}

func illegalPreview(lang i18n.Language, err error) Preview {
	code := "move-syntax"
	if fault, ok := errors.AsType[*mancala.Error](err); ok {
		code = fault.Code()
	}
	return refusedPreview(lang, code)
}

func refusedPreview(lang i18n.Language, code string) Preview {
	return Preview{Illegal: code, Captures: []string{}, Text: lang.Text("illegal." + code)}
}

// previewText describes a move. It names no pit, since their labels are a display setting.
func previewText(lang i18n.Language, e moveEffect, ends bool) string {
	var sentences []string
	say := func(sentence string) { sentences = append(sentences, sentence) }
	if e.relays > 0 {
		say(lang.Count("preview.relays", e.relays))
	} else if e.lap {
		say(lang.Text("preview.lap"))
	}
	switch {
	case e.extra:
		say(lang.Text("preview.extra"))
	case e.claims:
		say(lang.Text("preview.claims"))
	case e.barred != "":
		say(lang.Text("preview.barred." + string(e.barred)))
	case len(e.captures) > 0:
		say(lang.Count("preview.takes", e.capturedSeeds()))
	case e.voidSlam:
		say(lang.Text("preview.void-slam"))
	case e.has(mancala.LapLimit):
		say(lang.Text("preview.lap-limit", i18n.Values{"laps": mancala.MaxLaps}))
	case e.last.Pit == mancala.StorePit:
		say(lang.Text("preview.store"))
	case e.last.Side == e.mover:
		say(lang.Text("preview.own-row"))
	default:
		say(lang.Text("preview.other-row"))
	}
	if seeds := e.banked() - e.capturedSeeds(); seeds > 0 && (e.relays > 0 || e.fours[e.mover] > 0) {
		if len(e.captures) > 0 {
			say(lang.Count("preview.banks-more", seeds))
		} else {
			say(lang.Count("preview.banks", seeds))
		}
	}
	if seeds := e.collected[e.mover]; seeds > 0 {
		say(lang.Count("preview.collects", seeds))
	}
	if seeds := e.collected[e.mover.Other()] + e.fours[e.mover.Other()]; seeds > 0 {
		say(lang.Count("preview.gives", seeds))
	}
	if ends {
		say(lang.Text("preview.ends"))
	}
	return strings.Join(sentences, " ")
}
