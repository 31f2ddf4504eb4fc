package cluster

import (
	"testing"
)

func TestOnlyAMatchingWorkerJoinsAndTheJobEndsForAll(t *testing.T) {
	folder := must(Open(t.TempDir(), smallKalah(t), nil))
	defer folder.Close()
	folder.MinUnitNodes = 5000
	server := must(folder.Listen("127.0.0.1:0"))
	defer server.Close()
	var done Contribution
	helped := make(chan error, 1)
	err := folder.Share(t.Context(), ShareOptions{
		Version: "v2", Server: server, Report: func(Progress) {}, Warn: func(err error) { t.Error(err) },
		Ready: func(url string) {
			go func() {
				options := WorkOptions{Version: "v1", Config: config(12), Wait: DefaultWait, Warn: func(error) {}, Report: func(now Contribution) { done = now }}
				if err := Work(t.Context(), must(ParseAddress(url)), options); codeOf(err) != "job-version" {
					t.Errorf("another version: %v", err)
				}
				options.Version = "v2"
				helped <- Work(t.Context(), must(ParseAddress(url)), options)
			}()
		},
	})
	if status := folder.Status(); err != nil || <-helped != nil || !status.Done || status.Lower != 2 || done.Units < status.Units {
		t.Errorf("got %+v after %+v, %v", status, done, err)
	}
}

func TestAWorkerThatPlaysOtherwiseIsRefused(t *testing.T) {
	question, other := smallKalah(t), smallKalah(t)
	other.Rules += ",capture=always"
	r := remoteWorker{WorkOptions: WorkOptions{Version: "v1"}}
	if err := r.checkBuild(heartbeatReply{Build: buildFor("v1", other), Question: question}); codeOf(err) != "job-rules" {
		t.Errorf("got %v", err)
	}
}

func TestAMessageNeedsTheSecret(t *testing.T) {
	own, other := must(ParseAddress("nats://one@localhost")), must(ParseAddress("nats://ana:word@localhost/two"))
	var got heartbeat
	if !own.decode(own.encode(heartbeat{Worker: "w"}), &got) || got.Worker != "w" || own.decode(other.encode(got), &got) || own.decode([]byte(`{}`), &got) {
		t.Errorf("got %+v", got)
	}
	if own.String() != "nats://one@localhost" || other.String() != "nats://ana:word@localhost/two" || own.stream() == other.stream() {
		t.Errorf("got %s and %s", own, other)
	}
}
