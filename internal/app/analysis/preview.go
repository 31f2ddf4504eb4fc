package analysis

import (
	"errors"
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
}

// PreviewOf previews a pit of either row, and leaves the game as it is.
func PreviewOf(lang i18n.Language, game *mancala.Game, move mancala.Move) Preview {
	return previewOn(lang, game.Clone(), move)
}

// previewOn is [PreviewOf] on a game that nobody else is reading, in which it plays the move and takes it back.
func previewOn(lang i18n.Language, game *mancala.Game, move mancala.Move) Preview {
	if position := game.Position(); !game.Over() && move.Side() != position.Turn() && move.Pit() >= 0 && move.Pit() < position.Pits() {
		return refusedPreview(lang, "wrong-side") // which spares half the pits the making of an error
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
		Lands:    locationName(e.last),
		Captures: []string{},
		Takes:    e.capturedSeeds(),
		Extra:    e.extra,
		Claims:   e.claims,
		Text:     previewText(lang, e, game.Over()),
	}
	for _, capture := range e.captures {
		preview.Captures = append(preview.Captures, locationName(capture))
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
	case e.last.Pit == mancala.StorePit:
		say(lang.Text("preview.store"))
	case e.last.Side == e.mover:
		say(lang.Text("preview.own-row"))
	default:
		say(lang.Text("preview.other-row"))
	}
	if seeds := e.banked(); seeds > 0 && e.relays > 0 {
		say(lang.Count("preview.banks", seeds))
	}
	if seeds := e.collected[e.mover]; seeds > 0 {
		say(lang.Count("preview.collects", seeds))
	}
	if seeds := e.collected[e.mover.Other()]; seeds > 0 {
		say(lang.Count("preview.gives", seeds))
	}
	if ends {
		say(lang.Text("preview.ends"))
	}
	return strings.Join(sentences, " ")
}
