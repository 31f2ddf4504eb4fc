package player

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/match/outside"
)

// Name returns the name that the user gave the player, or else one made of its kind and settings.
func (p *Player) Name() string {
	if p.name != "" {
		return p.name
	}
	name := "Sower " + p.level.String()
	if p.program != nil {
		name = cmp.Or(p.program.Name(), outside.Printable(filepath.Base(p.file()), outside.MaxNameLength))
	}
	if len(p.settings) > 0 {
		name += " (" + strings.Join(p.settings, ", ") + ")"
	}
	return name
}

// file returns the word of a command that best says whose it is: the first argument that
// names a file, such as the script of "python3 ama/agent.py", or else the program.
func (s Spec) file() string {
	if s.Kind() != Outside {
		return ""
	}
	return s.Program.Command[1+slices.IndexFunc(s.Program.Command[1:], func(word string) bool {
		info, err := os.Stat(word)
		return err == nil && info.Mode().IsRegular()
	})]
}

// Files returns the paths of an outside player's executable and script, by the words that name them
// in its command. The script is the first argument that names a file, if there is one.
func (s Spec) Files() map[string]string {
	if s.Kind() != Outside {
		return nil
	}
	files, executable := map[string]string{}, s.Program.Command[0]
	if script := s.file(); script != executable {
		files[script] = script
	}
	if path, err := exec.LookPath(executable); err == nil {
		files[executable] = path
	}
	return files
}

// Names returns a distinct name for each player. Equal names get the player's file appended if the
// files differ, and otherwise the player's number.
func Names(players []*Player) []string {
	names, files := make([]string, len(players)), map[string][]string{}
	for i, p := range players {
		names[i] = p.Name()
		if file := p.file(); !slices.Contains(files[names[i]], file) {
			files[names[i]] = append(files[names[i]], file)
		}
	}
	for i, p := range players {
		switch file := outside.Printable(p.file(), 4*outside.MaxNameLength); {
		case p.name != "" || file == "" || len(files[names[i]]) == 1:
		case names[i] == filepath.Base(file):
			names[i] = file
		default:
			names[i] += " (" + file + ")"
		}
	}
	for duplicates := true; duplicates; { // a new name may equal another player's
		counts := map[string]int{}
		for _, name := range names {
			counts[name]++
		}
		for i, name := range names {
			if counts[name] > 1 {
				names[i] += " #" + strconv.Itoa(i+1)
			}
		}
		duplicates = len(counts) < len(names)
	}
	return names
}
