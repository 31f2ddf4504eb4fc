package study

import (
	"errors"
	"path/filepath"
	"sync"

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

// warnOnce wraps the expert's and the analysts' warnings so that together they report each fault
// once. They open the same books and tables, and would each report a damaged one.
func warnOnce(expert, analyst func(error)) (_, _ func(error)) {
	var reported sync.Map // by the error's text
	once := func(warn func(error)) func(error) {
		return func(err error) {
			if _, again := reported.LoadOrStore(err.Error(), true); !again && warn != nil {
				warn(err)
			}
		}
	}
	return once(expert), once(analyst)
}
