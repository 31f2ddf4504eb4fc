package server

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

// slowestUpload is the fewest bytes a second, on average, at which a visitor may send a file.
// The slowest mobile networks carry several times as much.
const slowestUpload = 512

var errCutOff = i18n.NewError("upload-cut-off", nil)

// upload is a body that may take long, so long as it keeps coming.
type upload struct {
	server     *server
	connection *http.ResponseController
	body       io.Reader
	arrived    func() // called at its end
	// due is when the next byte must have come to keep up with slowestUpload, or zero for the owner.
	due time.Time
}

func (u *upload) Read(buffer []byte) (int, error) {
	if u.server.stopping.Err() != nil {
		return 0, errStopping
	}
	deadline := time.Now().Add(u.server.bodyTimeout)
	if !u.due.IsZero() && u.due.Before(deadline) {
		deadline = u.due
	}
	if err := u.connection.SetReadDeadline(deadline); err != nil {
		return 0, err
	}
	count, err := u.body.Read(buffer)
	if !u.due.IsZero() {
		u.due = u.due.Add(time.Duration(count) * time.Second / slowestUpload)
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = api.TooLarge(tooLarge.Limit)
	} else if errors.Is(err, io.EOF) {
		_ = u.connection.SetReadDeadline(time.Time{}) // or it would end the request while the file is imported
		u.arrived()
	} else if err != nil {
		err = errCutOff
	}
	return count, err
}
