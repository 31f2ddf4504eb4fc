package model

// EventPrefix and an event's ID are the name of the [Document] in which its owner keeps it.
const EventPrefix = "event/"

// EventIndex is how a host finds an event without knowing its owner.
type EventIndex struct {
	ID, Owner string
	Due       int64 // when its next round starts by itself, in Unix milliseconds, or 0
	// Followers are people and clubs who from now on have it in their lists.
	Followers []string
	Removed   bool
}
