// Package certificate writes and checks proofs of a position's value. A certificate has two
// strategies, one for each bound, played out to the end of the game. The checker replays them
// with package mancala alone: it uses no search and no endgame table, so a bug in the solver
// cannot make it agree. docs/reference/proofs.md describes the format.
package certificate

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	title   = "Sower certificate "
	version = 1
	header  = title + "%d\nrules %s\nposition %s\nlower %d\nupper %d\n\n"
)

// The limits of a certificate: its file, and each of its strategies.
const (
	MaxBytes = 1 << 30
	MaxSteps = 1<<31 - 1
)

// A strategy has one byte for each position that it reaches, in depth-first order. Positions are
// left out if the game is over, or if the remaining seeds cannot change the result.
const (
	BackReference byte = iota // the position came earlier, with Remember
	EveryMove                 // the opponent is to move, and each legal move follows, in sowing order
	FirstPit                  // plus the pit that the prover plays, from 0

	Remember byte = 0x80 // a flag on a position that a later BackReference refers to
)

// Claim says that a position's value for the side to move is within two bounds.
type Claim struct {
	Rules        mancala.Rules // with majority=no
	Position     mancala.Position
	Lower, Upper int
}

func (c Claim) header() string {
	return fmt.Sprintf(header, version, c.Rules, c.Position, c.Lower, c.Upper)
}

// Write writes a certificate, given the mover's strategy and the opponent's.
func Write(to io.Writer, claim Claim, strategies [2][]byte) error {
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(to, sum))
	_, _ = out.WriteString(claim.header()) // Flush reports any error
	for _, steps := range strategies {
		compressor := gzip.NewWriter(out)
		_, _ = compressor.Write(steps)
		_ = compressor.Close()
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := to.Write(sum.Sum(nil))
	return err
}

func newError(code string, values i18n.Values) error {
	return i18n.NewError("certificate-"+code, values)
}

// read returns a certificate's claim, and its two strategies, still compressed.
func read(from io.Reader) (claim Claim, compressed [2][]byte, err error) {
	in := bufio.NewReader(io.LimitReader(from, MaxBytes+1))
	if start, err := in.Peek(len(title)); string(start) != title {
		if err != nil && !errors.Is(err, io.EOF) {
			return claim, compressed, err
		}
		return claim, compressed, newError("foreign", nil)
	}
	file, err := io.ReadAll(in)
	if err != nil {
		return claim, compressed, err
	}
	if len(file) > MaxBytes {
		return claim, compressed, newError("too-large", i18n.Values{"max": MaxBytes >> 30})
	}
	first, _, _ := strings.Cut(string(file[len(title):min(len(file), 64)]), "\n")
	if given, err := strconv.Atoi(first); err == nil && given > version {
		return claim, compressed, newError("newer", nil)
	}
	body := file[:max(0, len(file)-sha256.Size)]
	if sum := sha256.Sum256(body); !bytes.Equal(sum[:], file[len(body):]) {
		return claim, compressed, newError("damaged", nil)
	}
	if claim, err = readClaim(body); err != nil {
		return claim, compressed, err
	}
	rest := bytes.NewReader(body[len(claim.header()):])
	for i := range compressed {
		start := len(body) - rest.Len()
		if err := skipGzipMember(rest); err != nil {
			return claim, compressed, newError("damaged", nil)
		}
		compressed[i] = body[start : len(body)-rest.Len()]
	}
	if rest.Len() > 0 {
		return claim, compressed, newError("damaged", nil)
	}
	return claim, compressed, nil
}

func readClaim(body []byte) (claim Claim, err error) {
	const longest = 1024
	var rules, position string
	if _, err := fmt.Sscanf(string(body[:min(len(body), longest)]), header, new(int), &rules, &position, &claim.Lower, &claim.Upper); err != nil {
		return claim, newError("damaged", nil)
	}
	if claim.Rules, err = mancala.ParseRules(rules); err == nil {
		claim.Position, err = claim.Rules.ParsePosition(position)
	}
	within := -mancala.MaxTotalSeeds <= claim.Lower && claim.Lower <= claim.Upper && claim.Upper <= mancala.MaxTotalSeeds
	if err != nil || !within || claim.Rules.FourRows() || claim.Rules.Options().Majority || !bytes.HasPrefix(body, []byte(claim.header())) {
		return claim, newError("damaged", nil)
	}
	return claim, nil
}

// skipGzipMember reads to the end of one gzip member, and no further.
func skipGzipMember(from *bytes.Reader) error {
	decompressor, err := gzip.NewReader(from)
	if err != nil {
		return err
	}
	decompressor.Multistream(false)
	if steps, err := io.CopyN(io.Discard, decompressor, MaxSteps+1); steps > MaxSteps || !errors.Is(err, io.EOF) {
		return gzip.ErrChecksum
	}
	return nil
}
