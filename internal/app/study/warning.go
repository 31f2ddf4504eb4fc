package study

import (
	"errors"
	"path/filepath"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
)

// FileWarning words the fault of a book or a file of puzzles, or is "" for none. Only the owner is told where the file is.
func FileWarning(caller model.Caller, fault error) string {
	coded, ok := errors.AsType[i18n.Coded](fault)
	if !ok {
		return ""
	} else if caller.Role != model.Owner {
		coded = i18n.NewError(coded.Code(), i18n.Values{"path": filepath.Base(coded.Values()["path"])})
	}
	return describe.Error(caller.Lang, coded)
}
