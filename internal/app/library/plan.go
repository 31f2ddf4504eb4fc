package library

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// plan is what a batch does to the library as it was just read.
type plan struct {
	*batch
	known map[string]model.Item // by ID: as stored, or as planned
	usage *model.Usage          // nil with no quota

	items    []model.Item
	places   map[string]int // of each ID in items
	grows    bool
	taken    []string // the IDs that it has marked in the matcher
	outcomes []ImportedGame
}

func (b *batch) plan(ctx context.Context) (*plan, error) {
	p := &plan{batch: b, places: map[string]int{}}
	if err := p.read(ctx); err != nil {
		return p, err
	}
	for _, in := range b.games {
		if in.outcome.Err == nil {
			err := p.take(ctx, &in)
			if err == nil && in.state.Match.ID != "" {
				err = p.link(ctx, in.outcome.ID)
			}
			if bad, ok := errors.AsType[gameError](err); ok {
				in.outcome = ImportedGame{Number: in.outcome.Number, Err: bad.error}
			} else if errors.Is(err, model.ErrOverQuota) {
				break
			} else if err != nil {
				return p, err
			}
		}
		p.outcomes = append(p.outcomes, in.outcome)
	}
	return p, nil
}

// read fetches what the library has of the batch's games.
func (p *plan) read(ctx context.Context) (err error) {
	person := p.caller.Person()
	if p.imports.Revision < 0 {
		p.matcher.groups = map[string]*candidates{}
		if p.imports, err = p.store.Document(ctx, person, importsDocument); err != nil {
			return err
		}
	}
	if p.shared != nil && p.caller.Role == model.Visitor {
		usage, err := p.shared.Usage(ctx, person)
		if p.usage = &usage; err != nil {
			return err
		}
	}
	var ids, keys []string
	for _, in := range p.games {
		if in.candidate.ID != "" {
			ids = append(ids, in.candidate.ID)
		}
	}
	if p.known, err = p.store.Items(ctx, person, ids...); err != nil {
		return err
	}
	for _, in := range p.games {
		if _, known := p.known[in.candidate.ID]; known {
			p.markTaken(in.candidate.ID)
		} else if in.outcome.Err == nil {
			keys = append(keys, in.matchKey)
		}
	}
	return p.matcher.load(ctx, p.store, person, keys)
}

func (p *plan) markTaken(id string) {
	if !p.matcher.taken[id] {
		p.matcher.taken[id], p.taken = true, append(p.taken, id)
	}
}

// take plans one game, and fills in its outcome.
func (p *plan) take(ctx context.Context, in *incoming) error {
	id := in.candidate.ID
	if ours, known := p.known[id]; known && !isSameGame(&ours.Game, in.state) {
		// Another game has the ID, as when a file was used as a template. This gives the same new one each time.
		id = model.Hash(id, model.RulesKey(in.state.Board.Rules()), in.state.Board.Start().String())
		if err := p.fetch(ctx, id); err != nil {
			return err
		}
	}
	if _, known := p.known[id]; known {
		return p.update(in, id)
	}
	if found, err := p.linkToShared(ctx, in, id); found || err != nil {
		return err
	}
	if branches, err := p.branchesFromFriends(ctx, in); err != nil {
		return err
	} else if branches { // the friends need its ID for their own next game
		id = model.Hash(id, "branch")
		if err := p.fetch(ctx, id); err != nil {
			return err
		} else if _, known := p.known[id]; known {
			return p.update(in, id)
		}
	}
	in.candidate.Origin = in.origin
	match, whole, found := p.matcher.match(in.matchKey, in.candidate)
	if !found {
		return p.add(in, id)
	}
	if whole {
		p.markTaken(match.ID)
	}
	if in.origin == model.FromFile && in.hashAs(match.ID) == match.TextHash { // which spares reading it
		in.outcome.ID, in.outcome.Duplicate = match.ID, true
		return nil
	}
	if err := p.fetch(ctx, match.ID); err != nil {
		return err
	} else if _, known := p.known[match.ID]; !known {
		return model.ErrStale // it has just been deleted
	}
	return p.update(in, match.ID)
}

func isSameGame(ours *model.Game, theirs *game.State) bool {
	rules, err := game.ParseRules(ours.Rules)
	return err != nil || ours.Start == theirs.Board.Start().String() && game.MoveRules(rules) == game.MoveRules(theirs.Board.Rules())
}

func (p *plan) fetch(ctx context.Context, id string) error {
	if _, known := p.known[id]; known {
		return nil
	}
	items, err := p.store.Items(ctx, p.caller.Person(), id)
	maps.Copy(p.known, items)
	return err
}

// hashAs returns the TextHash that the game would have under an ID.
func (in *incoming) hashAs(id string) string {
	header := in.state.Header
	header.ID = id
	_ = tagIdentity(in.record, &header) // only a bad name fails
	return model.Hash(textOf(in.record))
}

// linkToShared gives a player of a game between friends their entry back. Anyone else gets a
// private copy, but not before the game is over, since it would stand in for the live one.
func (p *plan) linkToShared(ctx context.Context, in *incoming, id string) (linked bool, err error) {
	if p.shared == nil || id == "" {
		return false, nil
	}
	shared, err := p.shared.SharedGame(ctx, id)
	if errors.Is(err, model.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if person := p.caller.Person(); isSameGame(&shared, in.state) && (shared.Seats[0].Person == person || shared.Seats[1].Person == person) {
		p.known[id] = model.Item{Game: shared, Entry: model.Entry{Person: person, Origin: model.WithFriend, Trashed: 1}}
		return true, p.update(in, id)
	}
	if shared.Ending == "" {
		return false, gameError{i18n.NewError("import-live", nil)}
	}
	return false, nil
}

func (p *plan) add(in *incoming, id string) error {
	state := *in.state
	if state.ID = cmp.Or(id, model.NewShortID()); id != in.candidate.ID { // its place in the match is taken
		state.Match = model.Match{}
	}
	saved := Saved{&state, model.Entry{Person: p.caller.Person(), Revision: 1, Origin: in.origin, Review: in.review, AssignedID: id == ""}}
	if err := tagIdentity(in.record, &state.Header); err != nil {
		return err
	}
	saved.Entry.Notes = textOf(in.record)
	item := saved.itemOf(in.record, saved.Entry.Notes)
	if in.plain {
		item.Entry.Notes = ""
	}
	in.outcome.ID = state.ID
	return p.put(item, 1, item.Entry.Size)
}

// update merges a game into the library's copy, which comes out of the trash if it is there.
func (p *plan) update(in *incoming, id string) error {
	old := p.known[id]
	restored := old.Entry.Trashed != 0
	in.outcome.ID, in.outcome.Duplicate = id, !restored
	if !restored && in.review == "" && in.origin == model.FromFile && in.hashAs(id) == old.Entry.TextHash {
		return nil
	}
	ours, ok := replay(old)
	if !ok {
		return gameError{i18n.NewError("import-over-damaged", nil)}
	}
	result, err := merge(ours, *in)
	if err != nil {
		return gameError{err}
	}
	if result.conflict != nil {
		in.outcome.Warnings = append(in.outcome.Warnings, result.conflict)
	}
	if adopted := result.adopt(*in); !result.changed && !adopted && !restored {
		return nil
	}
	if _, planned := p.places[id]; !planned {
		if result.Entry.Revision++; !result.IsShared() {
			result.State = result.Next(p.uniqueTime())
		}
	}
	result.Entry.Trashed, in.outcome.Updated = 0, !restored
	item, err := result.Item()
	if err != nil {
		return gameError{err}
	}
	if restored {
		return p.put(item, 1, item.Entry.Size)
	}
	return p.put(item, 0, item.Entry.Size-old.Entry.Size)
}

// put plans to save an item, if the games and bytes that it adds are within the quota.
func (p *plan) put(item model.Item, games, bytes int) error {
	grows := games > 0 || bytes > 0
	if p.usage != nil {
		p.usage.Games, p.usage.Bytes = p.usage.Games+games, p.usage.Bytes+int64(bytes)
		if grows && p.usage.Exceeds(games > 0) {
			return model.ErrOverQuota
		}
	}
	id := item.Game.ID
	if _, planned := p.places[id]; !planned {
		p.places[id], p.items = len(p.items), append(p.items, item)
	}
	p.items[p.places[id]], p.known[id], p.grows = item, item, p.grows || grows
	p.markTaken(id)
	return nil
}
