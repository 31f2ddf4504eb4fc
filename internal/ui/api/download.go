package api

import (
	"bufio"
	"io"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/record"
)

// download answers with a game file for the browser to save. Its name needs no quoting.
// After a late fault the answer is broken off, so that part of a file cannot pass for the whole.
func (c *call) download(name string, write func(io.Writer) error) error {
	file := &attachment{out: c.out, name: name}
	buffer := bufio.NewWriterSize(file, 64<<10)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	switch {
	case err == nil:
		file.begin()
	case file.begun:
		if app.IsStoreFault(err) {
			c.Warn(err)
		}
		return ErrBroken
	}
	return err
}

func (c *call) downloadRecord(suffix string, found *record.Record) error {
	return c.download(found.Game().Rules().Name()+"-"+suffix, func(w io.Writer) error {
		return app.Format(c.Query.Get("format")).Write(w, found)
	})
}

// attachment begins its answer with the first write.
type attachment struct {
	out   Response
	name  string
	begun bool
}

func (a *attachment) Write(text []byte) (int, error) {
	a.begin()
	return a.out.Write(text)
}

func (a *attachment) begin() {
	if !a.begun {
		a.begun = true
		a.out.Begin(statusOK, map[string]string{
			"Content-Type":        "application/x-ogn; charset=utf-8",
			"Content-Disposition": "attachment; filename=" + a.name + ".ogn",
		})
	}
}
