package sqlstore

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/rating"
)

const ratingColumns = "value, deviation, volatility, wins, draws, losses, updated"

var (
	ratingQuery     = "SELECT person, game, " + ratingColumns + " FROM ratings WHERE person = ?"
	saveRatingQuery = "INSERT INTO ratings VALUES (?, ?, " + placeholders(ratingColumns) + ")" + replacing("person, game", ratingColumns) +
		" WHERE ratings.wins + ratings.draws + ratings.losses + 1 = excluded.wins + excluded.draws + excluded.losses"
	leadersQuery = "SELECT a.name, r.person, r.game, " + of("r", ratingColumns) + ` FROM ratings r JOIN accounts a ON a.person = r.person
		WHERE r.game = ? AND a.closed = 0 AND NOT ` + isPupil + ` ORDER BY r.deviation > ?, r.value DESC, a.lookup LIMIT ?`
)

func ratingFields(r *model.Rating) []any {
	return []any{&r.Person, &r.Game, &r.Value, &r.Deviation, &r.Volatility, &r.Wins, &r.Draws, &r.Losses, (*microseconds)(&r.Updated)}
}

// Rating implements play.Store.
func (s *Store) Rating(ctx context.Context, person, game string) (model.Rating, error) {
	found, err := scanOne(s.query(ctx, ratingQuery+" AND game = ?", person, game), ratingFields)
	found.Person, found.Game = person, game
	return found, s.explain(err)
}

// Ratings implements users.Store.
func (s *Store) Ratings(ctx context.Context, person string) ([]model.Rating, error) {
	ratings, err := scanAll(s.query(ctx, ratingQuery+" ORDER BY game", person), ratingFields)
	return ratings, s.explain(err)
}

// RatingHistory implements users.Store.
func (s *Store) RatingHistory(ctx context.Context, person, game string, limit int) ([]model.RatingPoint, error) {
	points, err := scanAll(s.query(ctx, "SELECT at, value FROM rating_history WHERE person = ? AND game = ? ORDER BY number DESC LIMIT ?", person, game, limit),
		func(p *model.RatingPoint) []any { return []any{(*microseconds)(&p.At), &p.Value} })
	slices.Reverse(points)
	return points, s.explain(err)
}

// Leaders implements users.Store.
func (s *Store) Leaders(ctx context.Context, game string, limit int) ([]model.Ranked, error) {
	leaders, err := scanAll(s.query(ctx, leadersQuery, game, float64(rating.MaxEstablished), limit),
		func(r *model.Ranked) []any { return append([]any{&r.Name}, ratingFields(&r.Rating)...) })
	return leaders, s.explain(err)
}

func (tx *transaction) saveRating(r model.Rating) error {
	if err := tx.changeOne(saveRatingQuery, ratingFields(&r)...); err != nil {
		return err
	}
	return tx.exec("INSERT INTO rating_history VALUES (?, ?, ?, ?, ?)", r.Person, r.Game, r.Games(), r.Updated.UnixMicro(), int(math.Round(r.Value)))
}
