package account

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	settingsDocument = "settings"
	maxSettingsKiB   = 16
)

var errBadSettings = i18n.NewError("bad-settings", i18n.Values{"max": maxSettingsKiB})

type object = map[string]any

// Settings returns the page's settings, a JSON object.
func (s *Service) Settings(ctx context.Context, caller model.Caller) (json.RawMessage, error) {
	stored, _, err := s.readSettings(ctx, caller)
	return json.RawMessage(stored.JSON), err
}

func (s *Service) readSettings(ctx context.Context, caller model.Caller) (model.Document, object, error) {
	stored, err := s.store.Document(ctx, caller.Person(), settingsDocument)
	if stored.Revision == 0 {
		stored.JSON = "{}"
	}
	settings := parseObject([]byte(stored.JSON))
	if err == nil && settings == nil {
		err = model.Damaged(s.store.Location())
	}
	return stored, settings, err
}

// PatchSettings applies a JSON merge patch (RFC 7396) to the settings and returns the result.
func (s *Service) PatchSettings(ctx context.Context, caller model.Caller, patch json.RawMessage) (json.RawMessage, error) {
	changes := parseObject(patch)
	if changes == nil {
		return nil, errBadSettings
	}
	return s.changeSettings(ctx, caller, func(settings object) { merge(settings, changes) })
}

// lessonSettings are lists of words, which hold the progress through the courses.
var lessonSettings = []string{"learned", "solved"}

// MergeSettings takes in the settings of another device. Lessons that were done on either are
// done, and a choice that has been made on this one stays.
func (s *Service) MergeSettings(ctx context.Context, caller model.Caller, other json.RawMessage) error {
	theirs := parseObject(other)
	if theirs == nil {
		return errBadSettings
	}
	_, err := s.changeSettings(ctx, caller, func(ours object) {
		for name, value := range theirs {
			ourList, _ := ours[name].(string)
			if theirList, isText := value.(string); isText && slices.Contains(lessonSettings, name) {
				ours[name] = joinWords(ourList, theirList)
			} else if _, chosen := ours[name]; !chosen {
				ours[name] = value
			}
		}
	})
	return err
}

func joinWords(ours, theirs string) string {
	words := strings.Fields(ours + " " + theirs)
	seen := map[string]bool{}
	return strings.Join(slices.DeleteFunc(words, func(word string) (repeated bool) {
		repeated, seen[word] = seen[word], true
		return repeated
	}), " ")
}

// changeSettings may call change more than once. The settings count against a quota but are
// never refused for it, since they are small and the page saves them unasked.
func (s *Service) changeSettings(ctx context.Context, caller model.Caller, change func(object)) (result json.RawMessage, err error) {
	err = model.RetryIfStale(func() error {
		stored, settings, err := s.readSettings(ctx, caller)
		if err != nil {
			return err
		}
		change(settings)
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false) // which would count against the limit
		if encoder.Encode(settings) != nil || text.Len()-1 > maxSettingsKiB<<10 {
			return errBadSettings
		}
		result = bytes.TrimSpace(text.Bytes())
		stored.Revision, stored.JSON = stored.Revision+1, string(result)
		return s.store.Save(ctx, model.Change{By: caller, Documents: []model.Document{stored}})
	})
	return result, err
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
