package kgp

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/dev/testkit"
)

// server is the far end of a client that plays in the background.
type server struct {
	*testing.T
	*connection
	result chan error
}

func serve(t *testing.T, webSocket bool, level engine.Level) server {
	return serveWithToken(t, webSocket, level, "secret")
}

func serveWithToken(t *testing.T, webSocket bool, level engine.Level, token string) server {
	listener, err := listenForAgent(webSocket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.close()
	text := strings.TrimPrefix(listener.env[0], "KGP_HOST=")
	if !webSocket {
		text += strings.Replace(listener.env[1], "KGP_PORT=", ":", 1)
	}
	address, err := ParseAddress(text)
	if err != nil {
		t.Fatal(err)
	}
	s := server{T: t, result: make(chan error, 1)}
	go func() {
		_, err := Play(context.WithoutCancel(t.Context()), address, Settings{
			Name: `A "B"`, Token: token, Rules: testkit.Rules(t, "kalah"), Level: level, Time: time.Hour, Random: rand.New(rand.NewPCG(1, 1)),
			Resources: engine.Resources{Threads: 1, Memory: 16 << 20, Warn: func(error) {}}, OnConnect: func() {}, OnBoard: func(int) {},
		})
		s.result <- err
	}()
	s.connection = newConnection(<-listener.connections)
	t.Cleanup(s.close)
	return s
}

// ask sends lines, and returns those that come back, up to one that holds the end.
func (s server) ask(lines, end string) (answer string) {
	s.Helper()
	_, _ = s.conn.Write([]byte(lines)) // a failure shows in the answer
	for line := range s.lines {
		if answer += line.Text + "\n"; strings.Contains(line.Text, end) {
			return answer
		}
	}
	s.Fatalf("%q got only %q", lines, answer)
	return ""
}

func (s server) expect(lines, end, want string) {
	s.Helper()
	if got := s.ask(lines, end); !strings.HasSuffix(got, want) {
		s.Errorf("%q got %q, want %q", lines, got, want)
	}
}

func TestTheClientPlaysAnyBoard(t *testing.T) {
	greedy, _ := engine.ParseLevel("1")
	for _, webSocket := range []bool{false, true} {
		s := serve(t, webSocket, greedy)
		s.expect("2 kgp 1 0 1\r\n", "mode", `set info:name "A \"B\""`+"\n"+`set info:description "Sower, level 1"`+"\n"+`set auth:token "secret"`+"\nmode freeplay\n")
		s.expect("@1 ok\nset no:such thing\n\n???\n"+strings.Repeat("x", 2*MaxLine)+"\n4 ping\n", "pong", "@4 pong\n")
		s.expect("6 state <4,0,0,1,0,0,9,3,1,9,0>\n", "yield", "@6 move 1\n@6 yield\n")
		s.expect("state <2,50,0,0,5,1,1>\n", "yield", "move 2\nyield\n") // past a majority
		for _, board := range []string{"<2,0,0,1>", "<13" + strings.Repeat(",1", 28) + ">", "<1,0,0,0,1>", "<1,0,0,1,99999999999999999999>", "4-4-0-0-S", ""} {
			if got := s.ask("8 state "+board+"\n", "yield"); !strings.HasPrefix(got, `@8 error "`) {
				t.Errorf("%s got %q", board, got)
			}
		}
		// Only the last pit reaches the other row, as Awele requires.
		s.expect("set sower:rules awele\n10 state <3,0,0,1,1,1,5,5,5>\n", "yield", "@10 move 3\n@10 yield\n")
		s.ask("goodbye\n", "goodbye")
		if err := <-s.result; err != nil {
			t.Error(err)
		}
	}
}

func TestTheClientAnswersWhileItThinksAndStopsWhenTold(t *testing.T) {
	s, board := serve(t, false, engine.Expert()), " state <8,0,0"+strings.Repeat(",8", 16)+">\n"
	s.ask("kgp 1 1 0\n", "mode")
	s.ask("2"+board, "@2 move")
	s.ask("4"+board, "@4 move")
	s.ask("@2 stop\n@4 stop\n6 ping\n", "pong")
	if got := s.ask("set time:mode absolute\nset time:clock 0\n8"+board, "yield"); !strings.HasSuffix(got, "@8 yield\n") {
		t.Errorf("got %q", got)
	}
	s.close()
	if err := <-s.result; err == nil || !strings.Contains(err.Error(), "hung up") {
		t.Errorf("got %v", err)
	}
}

func TestTheClientLeavesAServerThatWillNotPlay(t *testing.T) {
	for lines, want := range map[string]string{
		"kgp 2 0 0\n": "does not speak version 1", "HTTP/1.1 400\n": "does not speak version 1",
		"kgp 1 1 0\nerror \"Unsupported activity\"\ngoodbye\n": "refused",
	} {
		s := serve(t, false, engine.Easy())
		s.ask(lines, "goodbye")
		if err := <-s.result; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", lines, err)
		}
	}
}

func TestClientsWithNoTokenAreDifferentAgents(t *testing.T) {
	tokenLine, tokens := regexp.MustCompile(`set auth:token "\w{26}"`), map[string]bool{}
	for range 2 { // with the same name and random seed
		s := serveWithToken(t, false, engine.Easy(), "")
		tokens[tokenLine.FindString(s.ask("kgp 1 1 0\n", "mode"))] = true
		s.ask("goodbye\n", "goodbye")
	}
	if len(tokens) != 2 || tokens[""] {
		t.Errorf("got %v", tokens)
	}
}

func TestTheClientFollowsNoRedirectToAnotherServer(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other server was reached") }))
	defer other.Close()
	routes := http.NewServeMux()
	routes.Handle("/old", http.RedirectHandler("/new", http.StatusFound))
	routes.Handle("/new", http.RedirectHandler(other.URL, http.StatusFound))
	named := httptest.NewServer(routes)
	defer named.Close()
	address, _ := ParseAddress("ws://" + named.Listener.Addr().String() + "/old")
	if _, err := Play(t.Context(), address, Settings{}); err == nil || !strings.Contains(err.Error(), `redirects to "ws://`+other.Listener.Addr().String()) {
		t.Errorf("got %v", err)
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"localhost": "localhost:2671", "[::1]:9": "[::1]:9", "tcp://127.0.0.1:9": "127.0.0.1:9", "WSS://a:b@localhost/socket": "wss://a:xxxxx@localhost/socket",
		"": "", ":9": "", "localhost:0": "", "localhost:65536": "", "localhost:x": "", "http://localhost": "", "localhost/socket": "",
	} {
		if address, err := ParseAddress(text); address.String() != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %s, %v", text, address, err)
		}
	}
}
