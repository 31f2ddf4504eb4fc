// Package processtest has no code but its tests, which build cmd/sower and start,
// signal and kill it as real processes.
package processtest
