package library

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/app/model"
)

// mostCompared is how many games of the same players on one day are searched for a near match.
// Past it only an exact match counts, which keeps an import's time in proportion to its size.
const mostCompared = 200

// matcher finds the library's games that a file's games are copies of, where IDs cannot tell.
// A file may hold two games that went the same way, so each of the library's is matched once.
type matcher struct {
	groups map[string]*candidates // by match key
	taken  map[string]bool        // the IDs of the games that the import has matched or added
}

// candidates are the games with one match key.
type candidates struct {
	all   []model.Candidate
	exact map[model.Candidate][]model.Candidate // by the fields that an exact match shares
}

func exactFields(c model.Candidate) model.Candidate {
	return model.Candidate{Kind: c.Kind, Moves: c.Moves, Winner: c.Winner, Event: c.Event}
}

// load fetches the candidates of the keys that it has not seen.
func (m *matcher) load(ctx context.Context, store Store, person string, keys []string) error {
	keys = slices.DeleteFunc(keys, func(key string) bool {
		_, seen := m.groups[key]
		if !seen {
			m.groups[key] = nil
		}
		return seen
	})
	found, err := store.Candidates(ctx, person, keys)
	for key, all := range found {
		group := &candidates{all, map[model.Candidate][]model.Candidate{}}
		for _, c := range all {
			group.exact[exactFields(c)] = append(group.exact[exactFields(c)], c)
		}
		m.groups[key] = group
	}
	return err
}

// match returns the game that a file's game is a copy of, and whether the file's has all its
// moves.
func (m *matcher) match(key string, wanted model.Candidate) (found model.Candidate, whole, ok bool) {
	group := m.groups[key]
	if group == nil {
		return found, false, false
	}
	isFree := func(c model.Candidate) bool { return !m.taken[c.ID] && mayBeOneGame(c, wanted) }
	fields := exactFields(wanted)
	for len(group.exact[fields]) > 0 && m.taken[group.exact[fields][0].ID] {
		group.exact[fields] = group.exact[fields][1:]
	}
	same := group.exact[fields]
	if at := slices.IndexFunc(same[:min(len(same), mostCompared)], isFree); at >= 0 {
		return same[at], true, true
	}
	if len(group.all) > mostCompared || hasFirstID(wanted) {
		return found, false, false
	}
	for _, fits := range []func(ours, theirs model.Candidate) bool{hasSameMoves, isContinuedBy, continues} {
		for _, c := range group.all {
			if isFree(c) && (c.Event == wanted.Event || c.Event == "" || wanted.Event == "") && fits(c, wanted) {
				return c, !continues(c, wanted), true
			}
		}
	}
	return found, false, false
}

// hasFirstID reports whether a game has had its ID since it began.
func hasFirstID(c model.Candidate) bool { return c.ID != "" && !model.IsShortID(c.ID) }

// mayBeOneGame reports whether two games could be copies although their IDs differ. The library's
// must have travelled without its ID, and at most one of the two can be the original.
func mayBeOneGame(ours, theirs model.Candidate) bool {
	theirsIsOriginal := hasFirstID(theirs) || theirs.Origin == model.PlayedHere
	return theirs.ID == "" || ours.AssignedID && (!theirsIsOriginal || ours.Origin == model.FromFile)
}

// hasSameMoves lets a file with no ID match an analysis from before games had IDs, whose exports
// do not say that it is one.
func hasSameMoves(ours, theirs model.Candidate) bool {
	return ours.Moves == theirs.Moves && (ours.Winner == theirs.Winner || ours.Winner == "" || theirs.Winner == "") &&
		(ours.Kind == theirs.Kind || ours.Kind == model.Analysis && theirs.ID == "" && ours.AssignedID)
}

func isContinuedBy(ours, theirs model.Candidate) bool {
	return ours.Kind == model.Played && theirs.Kind == model.Played && ours.Winner == "" && ours.Moves != "" && theirs.Moves.Continues(ours.Moves)
}

func continues(ours, theirs model.Candidate) bool { return isContinuedBy(theirs, ours) }
