package library

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/rating"
	"github.com/sower/sower/mancala"
)

// A playing rating is never stored. It is worked out from the library's games whenever it is asked
// for, so it cannot count a game twice, or disagree with them after an import or a crash.

const (
	firstBotRating = 600 // which is also a new player's
	lowestRating   = 100
	botDeviation   = 50
	usualBotStep   = 150
)

// botSteps are the mean Elo from one bot to the next, from docs/reference/strength.md.
var botSteps = map[string]int{
	"awele": 129, "awari": 139, "kalah": 122, "oware": 189, "avalanche": 83, "toguz": 178, "bestemshe": 156, "mangala": 105,
	"congkak": 60, "pallanguzhi": 129, "kujifunza": 58, "bao": 148,
}

// Rating is a person's playing rating in one game.
type Rating struct {
	Game        string `json:"game"`
	Rating      int    `json:"rating"`
	Deviation   int    `json:"deviation"`
	Provisional bool   `json:"provisional"`
	Games       int    `json:"games"`    // that count
	Opponent    string `json:"opponent"` // the bot that fits
	// Change is what the game that was asked about did to the rating, or nil if it does not count.
	Change *int        `json:"change"`
	Bots   []BotRating `json:"bots"`
}

// BotRating is where a bot stands on the scale of a game's ratings.
type BotRating struct {
	Level  string `json:"level"`
	Rating int    `json:"rating"`
}

var scores = map[model.Outcome]float64{model.Win: 1, model.Draw: 0.5, model.Loss: 0}

// Rating returns the caller's rating in the named game that is most like some rules, and what the
// game with an ID, if one is given, did to it.
func (l *Service) Rating(ctx context.Context, caller model.Caller, rulesText, id string) (Rating, error) {
	rules, err := game.ParseRules(rulesText)
	if err != nil {
		return Rating{}, err
	}
	answer := Rating{Game: rules.Simplified().Name(), Bots: botRatings(rules)}
	games, err := l.store.RatedGames(ctx, caller.Person(), answer.Game)
	if err != nil {
		return Rating{}, err
	}
	current, justBeaten, bestBeaten := rating.New(firstBotRating), -1, -1
	for _, played := range games {
		outcome, level := played.Result.Split()
		rung := slices.IndexFunc(answer.Bots, func(bot BotRating) bool { return bot.Level == level })
		if rung < 0 {
			return Rating{}, l.damaged()
		}
		before, opponent := current, rating.Rating{Value: float64(answer.Bots[rung].Rating), Deviation: botDeviation}
		current = current.After(rating.Result{Opponent: opponent, Score: scores[outcome]})
		if current.Value = max(current.Value, lowestRating); played.ID == id {
			answer.Change = new(round(current.Value) - round(before.Value))
		}
		if justBeaten = -1; outcome == model.Win {
			justBeaten, bestBeaten = rung, max(bestBeaten, rung)
		}
	}
	answer.Rating, answer.Deviation, answer.Provisional, answer.Games = round(current.Value), round(current.Deviation), current.IsProvisional(), len(games)
	fitting := nearestBot(answer.Bots, answer.Rating)
	if answer.Provisional { // it still swings widely, so a newcomer climbs by one rung for each win
		fitting = min(max(fitting, justBeaten+1), bestBeaten+1, len(answer.Bots)-1)
	}
	answer.Opponent = answer.Bots[fitting].Level
	return answer, nil
}

func botRatings(rules mancala.Rules) (bots []BotRating) {
	step, measured := botSteps[rules.Simplified().Name()]
	if !measured {
		step = usualBotStep
	}
	for rung, level := range game.BotNames() {
		bots = append(bots, BotRating{level, firstBotRating + rung*step})
	}
	return bots
}

func nearestBot(bots []BotRating, value int) (rung int) {
	for rung < len(bots)-1 && 2*value > bots[rung].Rating+bots[rung+1].Rating {
		rung++
	}
	return rung
}

func round(value float64) int { return int(math.Round(value)) }

// NoteHelp records that the caller has had a hint or an analysis of a game, so that it cannot raise
// their rating. It changes only an unfinished game against a bot, and not its revision.
func (l *Service) NoteHelp(ctx context.Context, caller model.Caller, id string) error {
	return model.RetryIfStale(func() error {
		saved, err := l.Load(ctx, caller, id)
		if err != nil {
			return err
		}
		helped, changed := saved.WithHelp()
		if !changed {
			return nil
		}
		saved.Entry.Revision++
		item, err := saved.With(helped).Item()
		if err != nil {
			return err
		}
		return l.store.Save(ctx, model.Change{By: caller, Items: []model.Item{item}, KeepsGameRevision: true})
	})
}
