package testpostgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is one PostgreSQL cluster in a temporary folder.
type Server struct {
	programs, dir string
	port          int
	databases     atomic.Int64
	running       *exec.Cmd
}

func findPrograms() (dir string, found bool) {
	paths, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the PATH
	if len(paths) == 0 {
		path, err := exec.LookPath("initdb")
		return filepath.Dir(path), err == nil && runtime.GOOS == "linux"
	}
	return filepath.Dir(paths[len(paths)-1]), true
}

func need(t testing.TB) (programs string) {
	t.Helper()
	programs, found := findPrograms()
	if !found && os.Getenv("CI") != "" {
		t.Fatal("PostgreSQL is not installed")
	} else if !found {
		t.Skip("PostgreSQL is not installed")
	}
	return programs
}

func create(programs string) (s *Server, err error) {
	s = &Server{programs: programs}
	if s.dir, err = os.MkdirTemp("", "sower-postgres"); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	if err := listener.Close(); err != nil {
		return nil, err
	}
	// A locale other than C shows any query whose order depends on one.
	initdb, err := s.command("initdb", "--username=sower", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en")
	if err != nil {
		return nil, err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return s, s.Start()
}

func (s *Server) command(name string, args ...string) (*exec.Cmd, error) {
	command := exec.Command(filepath.Join(s.programs, name), append([]string{"-D", filepath.Join(s.dir, "data")}, args...)...)
	command.Dir = s.dir
	return command, confine(command, s.dir)
}

// Start runs the server, again after a [Server.Crash] too, and returns once it answers.
func (s *Server) Start() (err error) {
	if s.running, err = s.command("postgres", "-h", "127.0.0.1", "-p", fmt.Sprint(s.port), "-k", "", "-N", "300"); err != nil {
		return err
	}
	if err := s.running.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if err := s.Exec("SELECT"); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// Crash ends the server and all its connections at once, so that it has to recover from its log.
func (s *Server) Crash() {
	if s.running != nil {
		_, _ = s.running.Process.Signal(immediateShutdown), s.running.Wait() // it may have ended already
		s.running = nil
	}
}

func (s *Server) remove() error {
	s.Crash()
	return os.RemoveAll(s.dir)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://sower:secret@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// Exec runs SQL outside the tests' databases.
func (s *Server) Exec(statement string) error {
	ctx := context.Background()
	connection, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	_, err = connection.Exec(ctx, statement)
	return errors.Join(err, connection.Close(ctx))
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("test", s.databases.Add(1))
	if err := s.Exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return s.url(name)
}

// New starts a server that is the test's own, and removes it at the end.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := create(need(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.remove(); err != nil {
			t.Error(err)
		}
	})
	return s
}

var shared struct {
	once   sync.Once
	server *Server
	err    error
}

// Database returns the URL of an empty database on a server that a package's tests share. Their
// TestMain must call [RemoveShared].
func Database(t testing.TB) string {
	t.Helper()
	programs := need(t)
	if shared.once.Do(func() { shared.server, shared.err = create(programs) }); shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.server.NewDatabase(t)
}

// RemoveShared ends the server of [Database], if one was started.
func RemoveShared() {
	if shared.server != nil {
		_ = shared.server.remove() // it is in a temporary folder
	}
}
