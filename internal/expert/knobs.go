package expert

import (
	"strconv"
	"strings"
)

type knobs struct{ k, d0, lmr, lmrFrom, forced, again, etc, asp, hashed, doubt, trap, solver, history, table, net, sort, pvs int }

func knobsOf(data string) (string, knobs) {
	n := knobs{k: 4, d0: 64, lmr: 2, lmrFrom: 1, forced: ply, again: ply, etc: 0, asp: 0, hashed: 1, doubt: 1, trap: 1, solver: 1, history: 1, table: 1, net: 1, sort: 1, pvs: 1}
	parts := strings.Split(data, "@")
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "=")
		v, _ := strconv.Atoi(text)
		*map[string]*int{"k": &n.k, "d0": &n.d0, "lmr": &n.lmr, "lmrFrom": &n.lmrFrom, "forced": &n.forced, "again": &n.again, "etc": &n.etc, "asp": &n.asp, "hashed": &n.hashed, "doubt": &n.doubt, "trap": &n.trap, "solver": &n.solver, "history": &n.history, "table": &n.table, "net": &n.net, "sort": &n.sort, "pvs": &n.pvs}[name] = v
	}
	return parts[0], n
}
