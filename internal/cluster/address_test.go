package cluster

import (
	"strings"
	"testing"
)

func TestTheWorkersURLNamesEveryServerAndReadsBack(t *testing.T) {
	for text, want := range map[string]string{
		"nats://a":                              "nats://a/S",
		" TLS://a:1/ ":                          "tls://a:1/S",
		"nats://a:1,nats://b:2, nats://[::1]:3": "nats://a:1,nats://b:2,nats://[::1]:3/S",
		"nats://ana:word@a:1,b:2,":              "nats://ana:word@a:1,nats://ana:word@b:2/S",
		"nats://ana:word@a,nats://token@b":      "nats://ana:word@a,nats://token@b/S",
		"nats://S@a":                            "nats://S@a/S",
		"nats://ana:12,/?#@$;%25 :@a,nats://b":  "nats://ana:12%2C%2F%3F%23%40%24%3B%25%20%3A@a,nats://ana:12%2C%2F%3F%23%40%24%3B%25%20%3A@b/S",
	} {
		got := Address{servers: must(ParseServers(text)), secret: "S"}.String()
		if again := must(ParseAddress(got)); got != want || again.String() != want || again.secret != "S" {
			t.Errorf("%q: got %s and then %s, want %s", text, got, again, want)
		}
	}
}

func TestABadURLIsRefusedWithoutBeingQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"": "job-url", "hush@a": "job-url", "http://hush@a": "job-url", "nats://ana:hush": "job-url", "nats://ana:hush%zz@a/S": "job-url",
		"nats://hush@a:99999": "job-url", "nats://hush@a,,b": "job-url", "nats://a/hush,nats://b": "job-url", "nats://hush@a,ws://b": "job-url",
		"nats://a": "job-secret", "nats://ana:hush@a": "job-secret",
	} {
		if _, err := ParseAddress(text); codeOf(err) != want || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnyPasswordWorksAndNoErrorShowsIt(t *testing.T) {
	const password = "77,hush/hush?hush#hush@hush"
	node := startNode(t, `authorization { user: ana, password: "`+password+`" }`)
	connect := func(password string) error {
		conn, err := must(ParseAddress("nats://ana:" + password + "@" + node.host + "/S")).connect()
		if err == nil {
			conn.Close()
		}
		return err
	}
	if err := connect(password); err != nil {
		t.Error(err)
	}
	wrong := connect(password + "!")
	node.stop()
	for want, err := range map[string]error{"job-login": wrong, "job-unreachable": connect(password)} {
		if codeOf(err) != want || strings.Contains(err.Error(), "hush") || strings.Contains(err.Error(), "ana") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
