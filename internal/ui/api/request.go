package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

var errBadRequest = i18n.NewError("bad-request", nil)

// TooLarge refuses a body.
func TooLarge(limit int64) error { return i18n.NewError("too-large", i18n.Values{"max": limit >> 20}) }

// readBody reads to the end, after which a server can watch for the client leaving.
func (c *call) readBody() ([]byte, error) {
	limited := &io.LimitedReader{R: c.Body, N: MaxBody + 1}
	body, err := io.ReadAll(limited)
	if err == nil {
		body, err = lines.DecodeBytes(body)
	}
	switch {
	case limited.N == 0:
		return nil, TooLarge(MaxBody)
	case errors.Is(err, model.ErrBusy):
		return nil, err
	case err != nil:
		return nil, errBadRequest
	}
	return bytes.TrimSpace(body), nil
}

// decode reads a body that is one JSON object with no unknown field, or is empty.
func (c *call) decode(into any) error {
	body, err := c.readBody()
	if err != nil || len(body) == 0 {
		return err
	}
	if body[0] != '{' || !json.Valid(body) {
		return errBadRequest
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(into); err == nil {
		return nil
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return model.BadField(mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:])
	}
	// encoding/json has no type for this error.
	if name, err := strconv.Unquote(strings.TrimPrefix(err.Error(), "json: unknown field ")); err == nil {
		return model.BadField(i18n.Quote(name))
	}
	return errBadRequest
}

// number returns a parameter from 1 to most, or the fallback if it is absent.
func (c *call) number(name string, fallback, most int64) (int64, error) {
	if !c.Query.Has(name) {
		return fallback, nil
	}
	number, err := strconv.ParseInt(c.Query.Get(name), 10, 64)
	if err != nil || number < 1 || number > most {
		return 0, model.BadField(name)
	}
	return number, nil
}
