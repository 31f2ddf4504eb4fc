// Package mock has a UCI engine and a KGP agent for tests, which misbehave to order.
package mock

import (
	"os"
	"time"
)

const engineMarker, agentMarker = "mock-engine", "mock-agent"

// Command returns a command that runs this test binary as [Run] with these arguments.
func Command(args ...string) []string { return self(engineMarker, args) }

// AgentCommand does the same for [RunAgent].
func AgentCommand(args ...string) []string { return self(agentMarker, args) }

func self(marker string, args []string) []string {
	path, _ := os.Executable() // an empty command fails the test that uses it
	return append([]string{path, marker}, args...)
}

// Intercept belongs first in TestMain. It does not return in a process that one of these commands started.
func Intercept() {
	for marker, run := range map[string]func([]string){engineMarker: Run, agentMarker: RunAgent} {
		if len(os.Args) > 1 && os.Args[1] == marker {
			run(os.Args[2:])
			os.Exit(0)
		}
	}
}

// linger outlasts any test, but not by so much that a failed one litters the machine.
func linger() {
	time.Sleep(5 * time.Minute)
	os.Exit(0)
}
