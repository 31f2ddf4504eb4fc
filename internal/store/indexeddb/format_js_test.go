package indexeddb

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/store/storetest"
)

func TestAGameOfVersion2IsInNoMatch(t *testing.T) {
	want := storetest.Item(1)
	want.Game.Match, want.Game.Swap, want.Entry.Stage = model.Match{}, "", ""
	stored := record{key: itemKey(memory.KeyOf(&want))}.holding(&want)
	head, found := strings.CutSuffix(stored.head, `,"","",""]`)
	if stored.head = head + "]"; !found || !reflect.DeepEqual(stored.item(), want) {
		t.Errorf("%s is read as %+v", stored.head, stored.item())
	}
}
