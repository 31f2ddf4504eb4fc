package testkit

import (
	"context"
	"time"
)

// SilentDeadline returns a context whose deadline passes after a while, but which is never
// done. That is how any deadline looks to a search under GOOS=js, where no timer fires.
func SilentDeadline(after time.Duration) context.Context {
	return silentDeadline{context.Background(), time.Now().Add(after)}
}

type silentDeadline struct {
	context.Context
	deadline time.Time
}

func (c silentDeadline) Deadline() (time.Time, bool) { return c.deadline, true }
