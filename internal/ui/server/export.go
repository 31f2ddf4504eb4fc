package server

import (
	"bufio"
	"mime"
	"net/http"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/record"
)

func (s *server) notes(r *http.Request) (any, error) {
	found, err := s.library.RecordOf(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return analysis.NotesOf(found), nil
}

func (s *server) exportGame(w http.ResponseWriter, r *http.Request) error {
	found, err := s.library.RecordOf(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return s.sendRecord(w, found.Game().Rules().Name()+"-"+r.PathValue("id"), found)
}

func (s *server) exportTree(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		Game     string        `json:"game"`
		Rules    string        `json:"rules"`
		Position string        `json:"position"`
		Line     analysis.Line `json:"line"`
	}
	if err := decode(r, &request); err != nil {
		return err
	}
	source, err := s.recordOf(r.Context(), request.Game, playRequest{Rules: request.Rules, Position: request.Position})
	if err != nil {
		return err
	}
	made, err := request.Line.Record(source)
	if err != nil {
		return err
	}
	return s.sendRecord(w, made.Game().Rules().Name()+"-analysis", made)
}

func (s *server) sendRecord(w http.ResponseWriter, name string, found *record.Record) error {
	file := &download{server: s, w: w, name: name}
	return file.finish(record.Write(file, found))
}

func (s *server) exportLibrary(w http.ResponseWriter, r *http.Request) error {
	file := &download{server: s, w: w, name: "sower-games"}
	buffer := bufio.NewWriterSize(file, 64<<10)
	_, err := s.library.Export(r.Context(), buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return file.finish(err)
}

// download is an answer that a browser saves as a game file.
type download struct {
	server *server
	w      http.ResponseWriter
	name   string
	begun  bool
}

func (d *download) Write(text []byte) (int, error) {
	d.begin()
	if err := http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(d.server.writeTimeout)); err != nil {
		return 0, err
	}
	return d.w.Write(text)
}

func (d *download) begin() {
	if !d.begun {
		d.begun = true
		d.w.Header().Set("Content-Type", "application/x-ogn; charset=utf-8")
		d.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name + ".ogn"}))
	}
}

// finish breaks the connection after a late fault, so that part of a file cannot pass for the whole.
func (d *download) finish(err error) error {
	switch {
	case err == nil:
		d.begin()
	case d.begun:
		if library.IsFault(err) {
			d.server.Warn(err)
		}
		return http.ErrAbortHandler
	}
	return err
}
