package tournament

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/sower/sower/internal/match/player"
)

// fileHashes has the SHA-256 of the outside players' files, by the word that names each in its
// command. They keep a resumed tournament from rating two versions of a program as one player.
type fileHashes map[string]string

// hashPrograms leaves out a file that cannot be read. Starting the player reports a missing one.
func hashPrograms(players []player.Spec) fileHashes {
	hashes := fileHashes{}
	for _, spec := range players {
		for word, path := range spec.Files() {
			if hashes[word] != "" {
				continue
			}
			if hash, err := hashFile(path); err == nil {
				hashes[word] = hash
			}
		}
	}
	return hashes
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// changedIn returns the files whose hash is now another, in order.
func (h fileHashes) changedIn(now fileHashes) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h)), func(word string) bool { return now[word] == "" || now[word] == h[word] })
}
