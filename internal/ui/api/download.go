package api

import (
	"bufio"
	"io"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/record"
)

const ognType = "application/x-ogn"

// download answers with a file for the browser to save. Its name needs no quoting.
// After a late fault the answer is broken off, so that part of a file cannot pass for the whole.
func (c *call) download(name, contentType string, write func(io.Writer) error) error {
	file := &attachment{out: c.out, name: name, contentType: contentType}
	buffer := bufio.NewWriterSize(file, 64<<10)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	switch {
	case err == nil:
		file.begin()
	case file.begun:
		if model.IsStoreFault(err) {
			c.Warn(err)
		}
		return ErrBroken
	}
	return err
}

func (c *call) downloadRecords(suffix string, records ...*record.Record) error {
	return c.download(records[0].Game().Rules().Name()+"-"+suffix+".ogn", ognType, func(w io.Writer) error {
		for _, found := range records {
			if err := library.Format(c.Query.Get("format")).Write(w, found); err != nil {
				return err
			}
		}
		return nil
	})
}

// attachment begins its answer with the first write.
type attachment struct {
	out               Response
	name, contentType string
	begun             bool
}

func (a *attachment) Write(text []byte) (int, error) {
	a.begin()
	return a.out.Write(text)
}

func (a *attachment) begin() {
	if !a.begun {
		a.begun = true
		a.out.Begin(statusOK, map[string]string{
			"Content-Type":        a.contentType + "; charset=utf-8",
			"Content-Disposition": "attachment; filename=" + a.name,
		})
	}
}
