package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (f *gameFlags) fromFile(rules mancala.Rules, named bool) (*mancala.Game, error) {
	found, err := f.recordFromFile(rules, named)
	if err != nil {
		return nil, err
	}
	f.record = found
	return found.Game().Clone(), nil
}

// recordFromFile reads the game of --file. Rules that the user named serve for a
// file that names none.
func (f *gameFlags) recordFromFile(rules mancala.Rules, named bool) (*record.Record, error) {
	inFile := func(err error) error { return fmt.Errorf("%s: %w", f.file, err) }
	source := f.program.stdin
	if f.file != "-" {
		file, err := os.Open(f.file)
		if err != nil {
			return nil, badInput(inFile(fileError(err)))
		}
		defer file.Close()
		source = file
	}
	text, err := interruptibly(f.command.Context(), func() (*spool.Text, error) {
		if fileSize(source) > record.MaxFileSize {
			return nil, spool.TooLarge(record.MaxFileSize)
		}
		text := f.encoding.ConvertFile(source, record.MaxFileSize)
		defer text.Close()
		return spool.Load(text, record.MaxFileSize)
	})
	if errors.Is(err, context.Canceled) {
		return nil, err
	} else if err != nil {
		return nil, badInput(inFile(fileError(err)))
	}
	defer text.Close()
	reader := record.NewReader(text)
	if named {
		reader.SetDefaultRules(rules)
	}
	for option, value := range f.overrides {
		reader.SetOption(option, value)
	}
	reader.SetLayout(f.layout)
	reader.SetNumbering(f.numbering)
	more := false
	found, err := interruptibly(f.command.Context(), func() (*record.Record, error) {
		found, err := nthRecord(reader, max(f.number, 1))
		if err == nil && f.number == 0 {
			_, after := reader.Read()
			more = !errors.Is(after, io.EOF)
		}
		return found, err
	})
	if errors.Is(err, context.Canceled) {
		return nil, err
	}
	if err != nil {
		return nil, badInput(inFile(fileError(err)))
	}

	game, warnings := found.Game(), found.Warnings()
	if err := checkFlagsApply(f.command, game.Rules()); err != nil {
		return nil, err
	}
	if f.command.Flags().Changed("until") {
		if found, err = firstMoves(game, f.until); err != nil {
			return nil, badInput(inFile(err))
		}
	}
	playedOut, err := rules.With("majority", "no") // four-row rules have no such option
	if named && !game.Rules().Equal(rules) && (err != nil || !game.Rules().Equal(playedOut)) {
		warnings = append(warnings, i18n.NewError("file-rules", i18n.Values{"rules": game.Rules()}))
	}
	if more {
		warnings = append(warnings, i18n.NewError("file-goes-on", nil))
	}
	for _, warning := range warnings {
		f.program.warn(inFile(warning))
	}
	return found, nil
}

// firstMoves cuts a game short. The file's notes and result no longer fit it.
func firstMoves(game *mancala.Game, count int) (*record.Record, error) {
	moves := game.Moves()
	if count > len(moves) {
		return nil, i18n.NewError("flag-range", i18n.Values{"option": "--until", "text": i18n.Quote(strconv.Itoa(count)), "min": 0, "max": len(moves)})
	}
	shorter, err := mancala.NewGameFrom(game.Rules(), game.Start())
	if err == nil {
		err = shorter.PlayList(mancala.FormatMoves(moves[:count]), mancala.ListOptions{PlayOn: true})
	}
	if err != nil {
		return nil, err
	}
	if count < len(moves) || game.Ending() != mancala.Repetition {
		shorter.Resume()
	}
	return record.New(shorter), nil
}

// nthRecord returns a file's game by its number. Faults in earlier games do not matter.
func nthRecord(reader *record.Reader, number int) (*record.Record, error) {
	for count := 0; ; count++ {
		found, err := reader.Read()
		_, badGame := errors.AsType[*record.Error](err)
		switch {
		case errors.Is(err, io.EOF) && count == 0:
			return nil, i18n.NewError("file-empty", nil)
		case errors.Is(err, io.EOF):
			return nil, i18n.NewError("file-short", i18n.Values{"number": number, "max": count})
		case count+1 == number, err != nil && !badGame:
			return found, err
		}
	}
}

// fileSize returns the size of a regular file, and 0 for a pipe or a terminal.
func fileSize(file *os.File) int64 {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

func fileError(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return i18n.NewError("file-missing", nil)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return i18n.NewError("file-unreadable", i18n.Values{"cause": failure.Err})
	}
	return err
}
