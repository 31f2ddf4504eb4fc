package charset_test

import (
	"errors"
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

func TestTheNamedEncodingIsOnlyForFilesThatAreNotUTF8(t *testing.T) {
	long := strings.Repeat("a", 200_000)
	for _, c := range []struct{ name, bytes, want string }{
		{"windows-1251", "Асел", "Асел"},
		{"windows-1251", "\xc0\xf1\xe5\xeb", "Асел"},
		{"windows-1251", "\xff\xfe\x10\x04", "А"},
		{"windows-1251", long + "Асел", long + "Асел"},
		{"windows-1251", "\xd0\xb8" + long + "\xc0", "Рё" + long + "А"},
		{"utf-16le", "Zoé", "Zoé"},
		{"utf-16le", "Z\x00o\x00", "Zo"},
		{"iso-2022-jp", "\x1b$B$\"\x1b(B", "あ"},
	} {
		encoding, err := charset.Lookup(c.name)
		if err != nil {
			t.Fatal(err)
		}
		file := encoding.ConvertFile(strings.NewReader(c.bytes), 1<<20)
		text, err := io.ReadAll(lines.Decode(file))
		if err := errors.Join(err, file.Close()); err != nil || string(text) != c.want {
			t.Errorf("%.20q in %s: got %.20q, %v", c.bytes, c.name, text, err)
		}
	}
}
