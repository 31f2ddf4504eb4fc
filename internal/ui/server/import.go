package server

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// mostListed keeps the answer small, however large the file.
const mostListed = 100

type importBody struct {
	library.ImportTotals
	Games    []string      `json:"games"`
	Problems []problemBody `json:"problems"`
}

type problemBody struct {
	Game    int    `json:"game"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// importFile answers only at the end, because a browser reads nothing while it uploads.
func (s *server) importFile(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > record.MaxFileSize {
		return i18n.NewError("too-large", i18n.Values{"max": record.MaxFileSize >> 20})
	}
	reader := record.NewReader(upload{s, http.NewResponseController(w), r.Body})
	if name := r.URL.Query().Get("rules"); name != "" {
		rules, err := mancala.ParseRules(name)
		if err != nil {
			return err
		}
		reader.SetDefaultRules(rules)
	}
	body, last := importBody{Games: []string{}, Problems: []problemBody{}}, 0
	problem := func(game int, kind string, err error) {
		if len(body.Problems) < mostListed || kind == "stopped" {
			body.Problems = append(body.Problems, problemBody{game, kind, describe.Error(language(r), err)})
		}
	}
	var err error
	body.ImportTotals, err = s.library.Import(r.Context(), reader, func(game library.Imported) {
		if last = game.Number; game.Err != nil {
			problem(last, "error", game.Err)
		} else if len(body.Games) < mostListed {
			body.Games = append(body.Games, game.ID)
		}
		for _, warning := range game.Warnings {
			problem(last, "warning", warning)
		}
	})
	if err != nil && last == 0 {
		return err
	} else if err != nil {
		problem(last+1, "stopped", err)
	}
	s.send(w, http.StatusOK, body)
	return nil
}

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
