package server

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

// upload is a body that may take as long as it likes, so long as it keeps coming.
type upload struct {
	server     *server
	connection *http.ResponseController
	body       io.Reader
}

func (u upload) Read(buffer []byte) (int, error) {
	if u.server.stopping.Err() != nil {
		return 0, errStopping
	}
	if err := u.connection.SetReadDeadline(time.Now().Add(u.server.bodyTimeout)); err != nil {
		return 0, err
	}
	count, err := u.body.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = i18n.NewError("upload-cut-off", nil)
	}
	return count, err
}
