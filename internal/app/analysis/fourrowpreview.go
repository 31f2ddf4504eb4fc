package analysis

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Question is the choice at the house: to stop there, or to go on (safari).
type Question struct {
	GoOn string `json:"goOn"` // the move that goes on
	// Events lead from the board before the move to the moment of the choice, as in a [Step].
	Events []Event `json:"events"`
}

// maxQuestionLaps is small because a view may have a dozen questions.
const maxQuestionLaps = 12

// previewFourRowPit previews a pit. If it can be played, it adds to previews each move from it,
// and the refusal of the other direction if only one is legal.
func previewFourRowPit(lang i18n.Language, game *mancala.Game, side mancala.Side, pit int, previews map[string]Preview) Preview {
	moves := [...]mancala.Move{mancala.NewFourRowMove(side, pit, mancala.Left, false), mancala.NewFourRowMove(side, pit, mancala.Right, false)}
	ways := [...]Preview{previewOn(lang, game, moves[0]), previewOn(lang, game, moves[1])}
	if ways[0].Illegal != "" && ways[1].Illegal != "" {
		return ways[0]
	}
	var whole Preview
	var legal []string
	for i, move := range moves {
		way := ways[i]
		if way.Illegal == "" {
			whole, legal = way, append(legal, move.String())
		}
		if goOn := mancala.NewFourRowMove(side, pit, move.Direction(), true); way.Illegal == "" && slices.Contains(game.Legal(), goOn) {
			e, _ := moveEffectOf(game, move) // it is legal
			way.Question = &Question{goOn.String(), e.grouped(maxQuestionLaps)}
			previews[goOn.String()] = previewOn(lang, game, goOn)
		}
		previews[move.String()] = way
	}
	if len(legal) > 1 {
		whole = Preview{Captures: []string{}, Text: lang.Text("preview.bao.two-ways")}
		if ways[0].Enters {
			whole.Captures, whole.Text = ways[0].Captures[:1], lang.Text("preview.bao.two-ends")
		}
	}
	whole.Moves = legal
	return whole
}

// describeFourRowMove completes the preview of a move that has just been played.
func describeFourRowMove(lang i18n.Language, preview *Preview, e moveEffect, after *mancala.Game) {
	first := slices.IndexFunc(e.events, func(event mancala.Event) bool { return fillsHand(event.Kind) })
	for _, drop := range e.events[first+1:][:min(e.events[first].Seeds, mancala.FourRowPits)] {
		preview.Route = append(preview.Route, e.placeOf(drop))
	}
	preview.Enters = e.events[first].Kind == mancala.CaptureToHand

	var sentences []string
	sayIf := func(holds bool, sentence string) {
		if holds {
			sentences = append(sentences, sentence)
		}
	}
	sayIf(e.has(mancala.Tax), lang.Text("preview.bao.tax"))
	sayIf(len(e.captures) > 0, lang.Count("preview.takes", e.capturedSeeds()))
	sayIf(len(e.captures) == 0, lang.Text("preview.bao.plain"))
	sayIf(e.relays > 0, lang.Count("preview.relays", e.relays))
	sayIf(e.emptiesHouse(e.mover.Other()) >= 0, lang.Text("preview.bao.takes-house"))
	sayIf(e.emptiesHouse(e.mover) >= 0, lang.Text("preview.bao.lifts-house"))
	sayIf(e.has(mancala.StopAtHouse), lang.Text("preview.bao.stop-at-house"))
	sayIf(e.has(mancala.StopAtBlock), lang.Text("preview.bao.stop-at-block"))
	sayIf(e.has(mancala.LapLimit), lang.Text("preview.lap-limit", i18n.Values{"laps": mancala.MaxLaps}))
	sayIf(e.has(mancala.Block), lang.Text("preview.bao.block"))
	sayIf(after.Over(), lang.Text("preview.ends"))
	preview.Text = strings.Join(sentences, " ")
}

// whyForced says what kind of turn the side to move must play, and which rules narrow it further.
func whyForced(lang i18n.Language, game *mancala.Game, previews map[string]Preview) string {
	legal := game.Legal()
	if len(legal) == 0 {
		return ""
	}
	e, _ := moveEffectOf(game, legal[0]) // it is legal
	reasons := []string{"plain"}
	switch {
	case len(e.captures) > 0:
		reasons[0] = "capture"
	case e.has(mancala.Tax):
		reasons = append(reasons, "tax")
	case legal[0].Pit() >= mancala.RowPits:
		reasons = append(reasons, "back-row")
	}
	refusals := map[string]bool{}
	for _, preview := range previews {
		refusals[preview.Illegal] = true
	}
	for _, code := range []string{"bao-front-first", "bao-house-rests", "bao-larger-first", "bao-pit-blocked", "bao-lone-end"} {
		if refusals[code] {
			reasons = append(reasons, code)
		}
	}
	if len(legal) == 1 {
		reasons = append(reasons, "only")
	}
	for i, reason := range reasons {
		reasons[i] = lang.Text("forced." + strings.TrimPrefix(reason, "bao-"))
	}
	return strings.Join(reasons, " ")
}
