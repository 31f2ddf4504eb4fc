package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// docs/reference/proofs.md describes the files.
const (
	folderVersion  = 1
	headerFile     = "job.json"
	journalFile    = "results.log"
	lockFile       = "job.lock"
	syncEvery      = time.Second
	maxHeaderBytes = 1 << 20
)

type header struct {
	Version int `json:"version"`
	Question
	Secret string `json:"secret"`
}

// Folder is a job with its files. One process has it at a time.
type Folder struct {
	*Job
	// Secret is what workers need to join. It is stored, so that workers can rejoin after a restart.
	Secret string

	dir     string
	lock    *flock.Flock
	journal *os.File
	synced  time.Time
}

// RefusalError is an error caused by the user's input, as opposed to a failure of the machine or
// network.
type RefusalError struct{ error }

func (r RefusalError) Unwrap() error { return r.error }

// Exists reports whether a job has been started in a folder.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, headerFile))
	return err == nil
}

// Open starts a job in a folder, or reads back the one that is there. Lines of the journal that
// are damaged are named in a warning, and their work is done again.
func Open(dir string, question Question, warn func(error)) (_ *Folder, err error) {
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	if f.Job, err = NewJob(question); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, f.unwritable(err)
	}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, f.unwritable(err)
	} else if !locked {
		return nil, f.errorWithPath("job-busy")
	}
	if err = f.readHeader(); err == nil {
		err = f.readJournal(warn)
	}
	if err != nil {
		_ = f.Close() // nothing was written
		return nil, err
	}
	return f, nil
}

func (f *Folder) errorWithPath(code string) error {
	return i18n.NewError(code, i18n.Values{"path": f.dir})
}

func (f *Folder) unwritable(err error) error {
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return i18n.NewError("job-unwritable", i18n.Values{"path": f.dir, "cause": err})
}

func (f *Folder) readHeader() error {
	file, err := os.Open(filepath.Join(f.dir, headerFile))
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Join(f.dir, journalFile)); err == nil { // results for an unknown question
			return RefusalError{f.errorWithPath("job-damaged")}
		}
		return f.writeHeader()
	} else if err != nil {
		return err
	}
	var h header
	err = json.NewDecoder(lines.Decode(io.LimitReader(file, maxHeaderBytes))).Decode(&h)
	_ = file.Close() // it was only read, and may be replaced below
	switch {
	case h.Version > folderVersion:
		return RefusalError{f.errorWithPath("job-newer")}
	case err != nil || h.Version < 1:
		return RefusalError{f.errorWithPath("job-damaged")}
	case h.Question != f.Question:
		return RefusalError{i18n.NewError("job-other", i18n.Values{"path": f.dir, "question": fmt.Sprintf("%.200q", h.Question)})}
	}
	if f.Secret = h.Secret; f.Secret == "" { // the user emptied it before sharing the folder
		return f.writeHeader()
	}
	return nil
}

func (f *Folder) writeHeader() error {
	f.Secret = rand.Text()
	text, _ := json.MarshalIndent(header{folderVersion, f.Question, f.Secret}, "", "  ") // plain fields cannot fail
	if err := disk.Save(filepath.Join(f.dir, headerFile), append(text, '\n')); err != nil {
		return f.unwritable(err)
	}
	return nil
}

// checksum covers the rules and position too, so that lines from another job's journal are rejected.
func (f *Folder) checksum(text []byte) []byte {
	return fmt.Appendf(nil, "%08x ", crc32.Update(crc32.ChecksumIEEE([]byte(f.Question.Rules+" "+f.Question.Position)), crc32.IEEETable, text))
}

func (f *Folder) readJournal(warn func(error)) (err error) {
	if f.journal, err = os.OpenFile(filepath.Join(f.dir, journalFile), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
		return f.unwritable(err)
	}
	in := bufio.NewReader(f.journal)
	validBytes, damaged := int64(0), 0
	for {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) { // an unfinished last line was being written when the job stopped
			break
		} else if err != nil {
			return err
		}
		validBytes += int64(len(line))
		var result Result
		_, text, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		if !bytes.HasPrefix(line, f.checksum(text)) || json.Unmarshal(text, &result) != nil {
			damaged++
		} else if err := f.Job.Record(result); errors.Is(err, errResultMismatch) {
			damaged++
		} else if err != nil {
			return err
		}
	}
	if damaged > 0 {
		warn(i18n.NewError("job-lines", i18n.Values{"path": f.journal.Name(), "lines": damaged}))
	}
	if err := os.Truncate(f.journal.Name(), validBytes); err != nil {
		return f.unwritable(err)
	}
	return nil
}

// Record adds a result to the job and to its journal.
func (f *Folder) Record(result Result) error {
	if err := f.Job.Record(result); err != nil {
		return err
	}
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	_, err = f.journal.Write(append(append(f.checksum(text), text...), '\n'))
	if err == nil && time.Since(f.synced) >= syncEvery {
		f.synced, err = time.Now(), f.journal.Sync()
	}
	if err != nil {
		return f.unwritable(err)
	}
	return nil
}

// Close flushes the journal and unlocks the folder.
func (f *Folder) Close() (err error) {
	if f.journal != nil {
		if err = cmp.Or(f.journal.Sync(), f.journal.Close()); err != nil {
			err = f.unwritable(err)
		}
	}
	return cmp.Or(err, f.lock.Unlock())
}
