package app

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/sower/sower/internal/text/i18n"
)

const maxSettingsKiB = 16

var errBadSettings = i18n.NewError("bad-settings", i18n.Values{"max": maxSettingsKiB})

type object = map[string]any

// Settings returns the page's settings, a JSON object.
func (a *App) Settings(ctx context.Context, caller Caller) (json.RawMessage, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	settings, err := a.store.Settings(ctx, caller.library())
	if err == nil && !json.Valid(settings) {
		return nil, a.damaged()
	}
	return settings, err
}

// MergeSettings applies a JSON merge patch (RFC 7396) to the settings and returns the result.
func (a *App) MergeSettings(ctx context.Context, caller Caller, patch json.RawMessage) (json.RawMessage, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	changes := parseObject(patch)
	if changes == nil {
		return nil, errBadSettings
	}
	var merged bytes.Buffer
	err := a.store.ChangeSettings(ctx, caller.library(), func(old []byte) ([]byte, error) {
		merged.Reset() // a store may try more than once
		settings := parseObject(old)
		if settings == nil {
			return nil, a.damaged()
		}
		encoder := json.NewEncoder(&merged)
		encoder.SetEscapeHTML(false) // which would count against the limit
		if encoder.Encode(merge(settings, changes)) != nil || merged.Len()-1 > maxSettingsKiB<<10 {
			return nil, errBadSettings
		}
		return bytes.TrimSpace(merged.Bytes()), nil
	})
	if err != nil {
		return nil, err
	}
	return bytes.TrimSpace(merged.Bytes()), nil
}

// parseObject returns nil for anything but one JSON object. Numbers keep their digits.
func parseObject(text []byte) (parsed object) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if !json.Valid(text) || decoder.Decode(&parsed) != nil {
		return nil
	}
	return parsed
}

func merge(target, patch object) object {
	if target == nil {
		target = object{}
	}
	for name, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(target, name)
		case object:
			inner, _ := target[name].(object) // any other value is replaced
			target[name] = merge(inner, value)
		default:
			target[name] = value
		}
	}
	return target
}
