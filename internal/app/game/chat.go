package game

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Phrase is something that a player can say. There is no free text, since many players are
// children, and each reads a phrase in their own language.
type Phrase string

// The phrases.
const (
	Hello      Phrase = "hello"
	GoodLuck   Phrase = "good-luck"
	GoodMove   Phrase = "good-move"
	Oops       Phrase = "oops"
	Thanks     Phrase = "thanks"
	WellPlayed Phrase = "well-played"
	GoodGame   Phrase = "good-game"
	MustGo     Phrase = "must-go"
)

var phrases = []Phrase{Hello, GoodLuck, GoodMove, Oops, Thanks, WellPlayed, GoodGame, MustGo}

// maxRemarks is how many phrases each player may send in one game.
const maxRemarks = 12

// Remark is a phrase that a side has sent.
type Remark struct {
	By     string `json:"by" enum:"south,north"`
	Phrase Phrase `json:"phrase"`
}

func (s *State) remarks() []Remark {
	remarks := []Remark{}
	for token := range strings.FieldsSeq(s.Live.Chat) {
		by, phrase, _ := strings.Cut(token, ":")
		remarks = append(remarks, Remark{by, Phrase(phrase)})
	}
	return remarks
}

// Say sends the opponent a phrase. Repeating the last remark adds nothing, so a request can be sent again.
func Say(phrase Phrase) Action {
	return Action{private: onlyBetweenFriends, anyRevision: true, shared: func(s *State, side mancala.Side, _ Time) error {
		token := side.String() + ":" + string(phrase)
		switch {
		case !slices.Contains(phrases, phrase):
			return model.BadField("phrase")
		case s.IsWaiting():
			return errNotJoined
		case strings.HasSuffix(s.Live.Chat, token):
			return nil
		case strings.Count(s.Live.Chat, side.String()+":") >= maxRemarks:
			return i18n.NewError("chat-full", i18n.Values{"max": maxRemarks})
		}
		s.Live.Chat = strings.TrimSpace(s.Live.Chat + " " + token)
		return nil
	}}
}
