// Package testpostgres runs a throwaway PostgreSQL server on loopback for tests. It needs Linux and
// PostgreSQL's programs, as in Debian's package. Without them a test is skipped, or fails if CI is set.
package testpostgres
