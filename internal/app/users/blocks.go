package users

import (
	"context"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const maxBlocks = 1000

// BlockList is the people whom the caller has blocked, the latest first.
type BlockList struct {
	Blocks []BlockInfo `json:"blocks"`
}

// BlockInfo is one of them.
type BlockInfo struct {
	ID      string `json:"id"`
	Name    string `json:"name"`    // "" for someone with no account
	Created string `json:"created"` // a date
}

// blockID names a block without giving away the other person's ID.
func blockID(caller model.Caller, other string) string { return model.Hash(caller.Person(), other) }

// Blocks returns the caller's.
func (s *Service) Blocks(ctx context.Context, caller model.Caller) (BlockList, error) {
	list := BlockList{[]BlockInfo{}}
	blocks, err := s.Store.Blocks(ctx, caller.Person())
	for _, block := range blocks {
		list.Blocks = append(list.Blocks, BlockInfo{blockID(caller, block.Other), block.Name, model.Day(block.Created)})
	}
	return list, err
}

// BlockRequest names an account, or else a game whose other player is meant.
type BlockRequest struct {
	Name string `json:"name"`
	Game string `json:"game"`
}

// Block keeps a person from being paired with the caller, and from sending them challenges, offers and phrases.
func (s *Service) Block(ctx context.Context, caller model.Caller, request BlockRequest) (BlockList, error) {
	other, err := s.personToBlock(ctx, caller, request)
	if err != nil {
		return BlockList{}, err
	} else if other == caller.Person() {
		return BlockList{}, model.BadField("name")
	}
	if blocks, err := s.Store.Blocks(ctx, caller.Person()); err != nil {
		return BlockList{}, err
	} else if len(blocks) >= maxBlocks {
		return BlockList{}, i18n.NewError("too-many-blocks", i18n.Values{"max": maxBlocks})
	}
	if err := s.Store.Block(ctx, caller, other); err != nil {
		return BlockList{}, err
	}
	s.Referee.Notify(caller.Person(), other)
	return s.Blocks(ctx, caller)
}

func (s *Service) personToBlock(ctx context.Context, caller model.Caller, request BlockRequest) (string, error) {
	if (request.Name == "") == (request.Game == "") {
		return "", model.BadField("name, game")
	} else if request.Name != "" {
		found, err := s.Find(ctx, request.Name)
		return found.Person, err
	}
	shared, err := s.Store.SharedGame(ctx, request.Game)
	side, plays := shared.SideOf(caller)
	if err == nil && !plays {
		err = model.ErrForbidden
	}
	return shared.Seats[side.Other()].Person, err
}

// Unblock lifts one of the caller's blocks, if they have it.
func (s *Service) Unblock(ctx context.Context, caller model.Caller, id string) error {
	blocks, err := s.Store.Blocks(ctx, caller.Person())
	for _, block := range blocks {
		if blockID(caller, block.Other) == id {
			return s.Store.Unblock(ctx, caller.Person(), block.Other)
		}
	}
	return err
}
