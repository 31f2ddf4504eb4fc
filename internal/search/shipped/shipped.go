// Package shipped reads the opening books and the puzzles: those that come with Sower, and
// those that a person has made. The program holds the former; the static site fetches each
// when it is first needed.
//
// A file begins with a line such as "sower-book 1 1c291ca3": its kind, the version of its
// format, and the CRC-32 of all that follows.
package shipped

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/mancala"
)

// maxBytes is the size of the largest file that is read.
const maxBytes = 64 << 20

// Format is a kind of file.
type Format struct {
	Kind    string // also the folder and the suffix of its files
	Version int    // that is written; every earlier one is read too
	Text    bool   // its body is lines, which may end in any way
}

// Name returns where the file for the given rules lies, among the built-in files or in a data
// folder. It has no colon, which Windows refuses.
func (f Format) Name(rules mancala.Rules) string {
	return f.Kind + "/" + strings.ReplaceAll(rules.String(), ":", ",") + "." + f.Kind
}

// Path returns where a data folder keeps the file for the given rules.
func (f Format) Path(data string, rules mancala.Rules) string {
	return filepath.Join(data, filepath.FromSlash(f.Name(rules)))
}

// File is a file in a data folder. It compares equal for as long as the file is not rewritten.
type File struct {
	Rules    mancala.Rules // which it is named after
	modified int64
}

// Find returns the files that a data folder has for any of the given rules, in a fixed order.
// With no data folder, data is "".
func (f Format) Find(data string, names []mancala.Rules) (files []File) {
	if data == "" {
		return nil
	}
	for _, rules := range names {
		if info, err := os.Stat(f.Path(data, rules)); err == nil {
			files = append(files, File{rules, info.ModTime().UnixNano()})
		}
	}
	order.Sort(files, func(a, b File) int { return strings.Compare(a.Rules.Name(), b.Rules.Name()) })
	return files
}

func (f Format) header(version int, body []byte) string {
	return fmt.Sprintf("sower-%s %d %08x", f.Kind, version, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

// Seal returns the contents of a file: the header line with its checksum, and then the body.
func (f Format) Seal(body []byte) []byte {
	return append([]byte(f.header(f.Version, body)+"\n"), body...)
}

// Damaged returns the error that reports a damaged file.
func (f Format) Damaged(path string) error {
	return i18n.NewError(f.Kind+"-damaged", i18n.Values{"path": path})
}

// Open checks a file's header and checksum, and returns its body.
func (f Format) Open(path string, file io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(file, maxBytes))
	if f.Text {
		content = normalizeLines(content)
	}
	header, body, _ := bytes.Cut(content, []byte("\n"))
	if words := strings.Fields(string(header[:min(len(header), 64)])); len(words) > 1 && words[0] == "sower-"+f.Kind {
		if version, _ := strconv.Atoi(words[1]); version > f.Version {
			return nil, i18n.NewError(f.Kind+"-newer", i18n.Values{"path": path})
		} else if err == nil && version > 0 && string(header) == f.header(version, body) {
			return body, nil
		}
	}
	return nil, f.Damaged(path)
}

// normalizeLines undoes what an editor or a mail program may do to a text: its encoding, line
// endings, blank lines and indentation. Invalid bytes stay, and fail the checksum.
func normalizeLines(text []byte) (tidy []byte) {
	for scanner := lines.NewScanner(lines.DecodeOutput(bytes.NewReader(text)), maxBytes); scanner.Scan(); {
		if line := strings.TrimSpace(scanner.Text()); line != "" {
			tidy = append(append(tidy, line...), '\n')
		}
	}
	return tidy
}

// BuiltIn returns the body of a file that comes with Sower.
func (f Format) BuiltIn(rules mancala.Rules) ([]byte, error) {
	name := f.Name(rules)
	file, err := openBuiltIn(name)
	if err != nil {
		return nil, i18n.NewError(f.Kind+"-missing", i18n.Values{"path": name})
	}
	return f.Open(name, file)
}

// ReadFile returns the body of a file on disk, or nil if there is no such file.
func (f Format) ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, f.Damaged(path)
	}
	defer file.Close()
	return f.Open(path, file)
}
