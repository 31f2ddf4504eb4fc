package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/sower/sower/mancala"
)

// protocol is the version of the messages, and of what a unit means.
const protocol = 1

const (
	heartbeatEvery = 250 * time.Millisecond
	// workerTimeout is how long a worker may be silent before its unit goes to another.
	workerTimeout = 5 * time.Second
)

// The last parts of a job's NATS subjects. Units and results are queued in the job's stream, each
// for the consumer of the same name. A heartbeat is a plain request, whose subject must never
// change: it is how a worker of another version learns that it does not match.
const (
	unitsSubject     = "units"
	resultsSubject   = "results"
	heartbeatSubject = "hellos"
)

// heartbeat is what a worker sends the coordinator four times a second.
type heartbeat struct {
	Worker string `json:"worker"`
	// Joined is false until the worker has accepted the job.
	Joined bool     `json:"joined"`
	Unit   *UnitKey `json:"unit,omitzero"` // the unit being searched, if any
	Nodes  uint64   `json:"nodes"`         // searched in that unit so far
}

// heartbeatReply is the coordinator's answer to a heartbeat.
type heartbeatReply struct {
	Build    build    `json:"build"`
	Question Question `json:"question"`
	Done     bool     `json:"done,omitzero"`
	Cancel   bool     `json:"drop,omitzero"` // the worker's unit is no longer needed
}

// build is what must be equal in a worker and its coordinator.
type build struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Rules is a hash of some games from the job's position, as this program plays them.
	Rules string `json:"rules"`
}

func buildFor(version string, question Question) build {
	const games, moves = 16, 200
	sum := sha256.New()
	for i := 1; i <= games; i++ {
		game, err := question.game()
		for ply := 0; err == nil && !game.Over() && ply < moves; ply++ {
			legal := game.Legal()
			err = game.Play(legal[(i*ply*ply+i+ply)%len(legal)])
			fmt.Fprintln(sum, mancala.FormatMoves(legal), game.Position())
		}
	}
	return build{protocol, version, hex.EncodeToString(sum.Sum(nil)[:8])}
}

func (a Address) sign(text []byte) []byte {
	mac := hmac.New(sha256.New, []byte(a.secret))
	mac.Write(text)
	return mac.Sum(nil)
}

func (a Address) stream() string { return "sower-" + hex.EncodeToString(a.sign(nil)[:8]) }

func (a Address) subject(kind string) string { return a.stream() + "." + kind }

// encode returns a message as JSON, preceded by its signature.
func (a Address) encode(message any) []byte {
	text, _ := json.Marshal(message) // the messages' fields cannot fail
	return append(a.sign(text), text...)
}

// decode reads a message, and reports whether it was signed with the job's secret.
func (a Address) decode(data []byte, message any) bool {
	return len(data) > sha256.Size && hmac.Equal(data[:sha256.Size], a.sign(data[sha256.Size:])) && json.Unmarshal(data[sha256.Size:], message) == nil
}
