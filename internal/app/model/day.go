package model

import "time"

// Day is how the API writes a date, in UTC.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }
