package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

type verifyResult struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Lower    int    `json:"lower"`
	Upper    int    `json:"upper"`
	Value    *int   `json:"value,omitzero"`
}

func (p *program) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "verify FILE",
		Short:   "Check a proof's certificate by the plain rules",
		Long:    "Check a proof's certificate by the plain rules.\n\nAny exit status but 0 means that it proves nothing.",
		Example: "  sower solve kalah --seeds 3 --proof kalah3.proof\n  sower verify kalah3.proof",
		Args:    oneArgument("verify-file"),
	}
	asJSON := addJSONFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		proven, err := p.verifyFile(command.Context(), args[0])
		if errors.Is(err, context.Canceled) {
			return err
		} else if errors.Is(err, fs.ErrNotExist) {
			err = i18n.NewError("file-missing", nil)
		} else if unread, ok := errors.AsType[*fs.PathError](err); ok {
			err = i18n.NewError("certificate-unreadable", i18n.Values{"cause": unread.Err})
		}
		if err != nil {
			return badInput(fmt.Errorf("%s: %w", args[0], err))
		}
		result := verifyResult{proven.Rules.String(), proven.Position.String(), proven.Lower, proven.Upper, nil}
		if proven.Exact() {
			result.Value = &proven.Lower
		}
		if *asJSON {
			return p.printJSON(result)
		}
		values := i18n.Values{
			"position": proven.Position, "name": p.lang.Text("side." + proven.Position.Turn().String()), "value": p.boundsText(proven.Bounds), "rules": proven.Rules,
		}
		return p.printLines(p.lang.Text("verify.holds", values), p.lang.Text("solve.position", values), p.lang.Text("solve.value", values))
	}
	return command
}

func (p *program) verifyFile(ctx context.Context, name string) (_ solve.Certified, err error) {
	file := p.stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return solve.Certified{}, err
		}
		defer file.Close()
	}
	bar := p.newProgressBar()
	defer bar.clear()
	return interruptibly(ctx, func() (solve.Certified, error) {
		return solve.Verify(ctx, file, func(share float64) { bar.update(share, p.lang.Text("verify.progress")) })
	})
}

// certify writes the certificate of what a run has proven. The file is replaced only by a whole one.
func (s *solving) certify(ctx context.Context, game *mancala.Game, bounds solve.Bounds) error {
	if game.Over() { // perhaps by a majority or a repetition, of which a certificate knows nothing
		return badInput(i18n.NewError("proof-over", nil))
	}
	if err := s.open(game.Rules()); err != nil {
		return err
	}
	var file bytes.Buffer
	bar := s.newProgressBar()
	defer bar.clear()
	err := s.solver.Certify(ctx, &file, game.Position(), bounds, func(positions int) {
		if bar.due() {
			bar.update(-1, s.lang.Text("proof.progress", i18n.Values{"positions": shortCount(float64(positions))}))
		}
	})
	if err != nil {
		return err
	}
	if err := disk.Save(s.proofFile, file.Bytes()); err != nil {
		return unwritable(s.proofFile, err)
	}
	return nil
}
