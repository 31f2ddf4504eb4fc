package charset_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/lines"
)

func TestNamedEncodingsGiveTheTextOrARefusal(t *testing.T) {
	for _, c := range []struct{ name, bytes, want string }{
		{"windows-1251", "\xc0\xf1\xe5\xeb\xfc", "Асель"},
		{" CP1251", "\xc0\xf1\xe5\xeb\xfc", "Асель"},
		{"windows-1254", "I\xfe\xfdk", "Işık"},
		{"latin1", "Zo\xe9", "Zoé"},
		{"utf-16le", "Z\x00\xe9\x00", "Zé"},
		{"windows-1251", "\ufeffАсель", "Асель"},
		{"", "Zo\xe9", "--encoding"},
		{"", "Z\x00o\x00", "--encoding"},
		{"utf-8", "Zo\xe9", "--encoding"},
		{"shift_jis", "a\x81", `not in "shift_jis"`},
		{"cyrilic", "", `unknown encoding "cyrilic"`},
		{"iso-2022-kr", "", "unknown encoding"},
	} {
		var text []byte
		encoding, err := charset.Lookup(c.name)
		if err == nil {
			text, err = io.ReadAll(lines.Decode(encoding.Convert(iotest.OneByteReader(strings.NewReader(c.bytes)))))
		}
		if err == nil && string(text) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %q: got %q, %v, want %s", c.bytes, c.name, text, err, c.want)
		}
	}
}
