package sqlstore

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/dev/testpostgres"
)

// BenchmarkMoveInPostgreSQL makes the queries of a move in 2,000 timed games, with one or many at once.
func BenchmarkMoveInPostgreSQL(b *testing.B) {
	ctx, p := b.Context(), openPostgres(b, testpostgres.Database(b))
	games := make(chan model.SharedGame, 2000)
	for number := range cap(games) {
		shared := sharedGame(number, fmt.Sprint("south", number), fmt.Sprint("north", number))
		shared.Game.Moves, shared.Game.Deadline = model.Moves(strings.Repeat("A a ", 20)), model.Deadline{Kind: model.OnHost.Timeout()}
		shared.Game.Live.Clock.Times = make([]int64, 40)
		for i := range shared.Game.Live.Clock.Times {
			shared.Game.Live.Clock.Times[i] = int64(600_000 - 1777*i)
		}
		check(b, p.Save(ctx, model.Change{Shared: []model.SharedGame{shared}}))
		games <- model.SharedGame{Game: shared.Game, MovesOnly: true}
	}
	move := func() error {
		shared := <-games
		shared.Game.Revision++
		shared.Game.MoveCount++
		shared.Game.Deadline.Due++
		defer func() { games <- shared }()
		_, err := p.Heartbeat(ctx, model.OnHost)
		return errors.Join(err, p.Save(ctx, model.Change{Shared: []model.SharedGame{shared}}))
	}
	logged := func() int64 {
		bytes, err := scanOne(p.search(ctx, "SELECT CAST(pg_current_wal_lsn() - '0/0' AS BIGINT)"), itself[int64])
		check(b, err)
		return bytes
	}
	for _, atOnce := range []int{1, postgresConnections} {
		b.Run(fmt.Sprint(atOnce), func(b *testing.B) {
			before := logged()
			var made atomic.Int64
			var movers errgroup.Group
			for range atOnce {
				movers.Go(func() (err error) {
					for err == nil && made.Add(1) <= int64(b.N) {
						err = move()
					}
					return err
				})
			}
			check(b, movers.Wait())
			b.ReportMetric(float64(logged()-before)/float64(b.N), "log-bytes/op")
		})
	}
}
