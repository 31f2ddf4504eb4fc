package webkittest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/browserkit"
)

// waitTimeout allows for WebKit's slow start on a busy machine, with no graphics card.
var waitTimeout = 3 * browserkit.WaitTimeout

type object = map[string]any

// session is a browser under WebDriver, whose protocol is https://www.w3.org/TR/webdriver2/.
// It stores everything in memory.
type session struct {
	t   *testing.T
	url string
}

func newSession(t *testing.T) *session {
	t.Helper()
	d := newDesktop(t)
	// The driver cannot choose a port itself. Other tests listen on 127.0.0.1, so none takes this one meanwhile.
	free, err := net.Listen("tcp", "127.0.0.2:0")
	check(t, err)
	address := free.Addr().(*net.TCPAddr)
	check(t, free.Close())
	d.start(d.command("WebKitWebDriver", "--host="+address.IP.String(), fmt.Sprint("--port=", address.Port)), syscall.SIGKILL)
	s := &session{t: t, url: "http://" + address.String()}
	if !eventually(func() bool { return s.try("GET", "/status", nil, new(any)) == nil }) {
		t.Fatal("WebKitWebDriver did not start")
	}
	var created struct{ SessionID string }
	check(t, s.try("POST", "/session", object{"capabilities": object{"alwaysMatch": object{
		"timeouts":                 object{"script": waitTimeout.Milliseconds(), "pageLoad": waitTimeout.Milliseconds()},
		"webkitgtk:browserOptions": object{"binary": d.browser, "args": append(d.browserFlags, "--automation")},
	}}}, &created))
	s.url += "/session/" + created.SessionID
	s.post("/window/rect", object{"width": 480, "height": 860}) // for the layout of a phone
	return s
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(waitTimeout); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (s *session) try(method, path string, parameters object, value any) error {
	var body []byte
	if parameters != nil {
		body, _ = json.Marshal(parameters) // these types cannot fail
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Close = true // a POST is not repeated if the driver has just dropped an idle connection
	response, err := (&http.Client{Timeout: 2 * waitTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %.300s: %s", path, body, answer.Value)
	}
	return json.Unmarshal(answer.Value, value)
}

func (s *session) post(path string, parameters object) {
	s.t.Helper()
	check(s.t, s.try("POST", path, parameters, new(any)))
}

// evaluate returns the value of an expression, which may use await. Each %s in it is a value.
func evaluate[T any](s *session, expression string, values ...any) (result T) {
	s.t.Helper()
	code := "return (async () => " + browserkit.Script(s.t, expression, values...) + ")()"
	check(s.t, s.try("POST", "/execute/sync", object{"script": code, "args": []any{}}, &result))
	return result
}

func (s *session) clickAt(x, y float64) {
	s.t.Helper()
	s.post("/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}})
}
