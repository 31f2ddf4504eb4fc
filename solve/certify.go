package solve

import (
	"context"
	"io"

	"github.com/sower/sower/internal/certificate"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Certify writes a certificate that a position's value is within the given bounds, such as those
// of a [Result]. It fails if they do not hold, or if the certificate does not fit in the solver's
// memory. Progress, unless nil, is told how many positions it has so far.
func (s *Solver) Certify(ctx context.Context, to io.Writer, position mancala.Position, bounds Bounds, progress func(positions int)) error {
	if s.rules.FourRows() {
		return i18n.NewError("four-rows-certificate", i18n.Values{"rules": s.rules})
	}
	game, err := mancala.NewGameFrom(s.rules, position)
	if err != nil {
		return err
	}
	if progress == nil {
		progress = func(int) {}
	}
	lead := game.Position().Lead(position.Turn())
	bounds = Bounds{max(bounds.Lower, -mancala.MaxTotalSeeds), min(bounds.Upper, mancala.MaxTotalSeeds)}
	if bounds.Lower > bounds.Upper || game.Over() && (lead < bounds.Lower || lead > bounds.Upper) {
		return proof.ErrFalse
	}
	var strategies [2][]byte
	if !game.Over() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		strategies, err = s.prover.Strategies(ctx, position, proof.Bounds{Lower: bounds.Lower - lead, Upper: bounds.Upper - lead}, progress)
		if err != nil {
			return err
		}
	}
	return certificate.Write(to, certificate.Claim{Rules: s.rules, Position: position, Lower: bounds.Lower, Upper: bounds.Upper}, strategies)
}

// Certified is what a certificate proves: bounds on a position's value for the side to move.
type Certified struct {
	Rules    mancala.Rules
	Position mancala.Position
	Bounds
}

// Verify checks a certificate by the plain rules of package mancala, with none of the solver's
// code. With an error the certificate proves nothing. Progress, unless nil, is told from any
// goroutine the share that is checked.
func Verify(ctx context.Context, from io.Reader, progress func(share float64)) (Certified, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	claim, err := certificate.Check(ctx, from, progress)
	return Certified{Rules: claim.Rules, Position: claim.Position, Bounds: Bounds{claim.Lower, claim.Upper}}, err
}
