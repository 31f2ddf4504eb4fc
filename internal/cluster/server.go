package cluster

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/sower/sower/internal/text/i18n"
)

// Server is a NATS server within this process, which admits only holders of a job's secret.
type Server struct {
	Address
	nats *server.Server
}

// Listen starts a server for the job at HOST:PORT. Its queue is in memory, since the journal has
// everything that must be kept.
func (f *Folder) Listen(hostPort string) (*Server, error) {
	host, portText, err := net.SplitHostPort(hostPort)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil {
		return nil, RefusalError{i18n.NewError("job-listen", i18n.Values{"text": i18n.Quote(hostPort)})}
	}
	address := Address{secret: f.Secret, embedded: true}
	const queueBytes = 256 << 20
	options := &server.Options{
		Host: host, Port: int(port), Authorization: address.loginToken(), NoSigs: true,
		JetStream: true, StoreDir: filepath.Join(f.dir, "queue"), JetStreamMaxMemory: queueBytes,
	}
	if port == 0 {
		options.Port = server.RANDOM_PORT
	}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	failure := fatalLog(make(chan string, 1))
	s.SetLogger(failure, false, false)
	s.Start()
	for !s.ReadyForConnections(50 * time.Millisecond) {
		select {
		case cause := <-failure:
			s.Shutdown()
			return nil, i18n.NewError("job-server", i18n.Values{"text": i18n.Quote(hostPort), "cause": cause})
		default:
		}
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host, _ = os.Hostname() // if this fails, the user must fill in the host
	}
	_, portText, _ = net.SplitHostPort(s.Addr().String())
	address.servers = Servers{{Scheme: "nats", Host: net.JoinHostPort(host, portText)}}
	return &Server{address, s}, nil
}

// Close stops the server.
func (s *Server) Close() {
	s.nats.Shutdown()
	s.nats.WaitForShutdown()
}

// fatalLog keeps the reason why a server could not start, and drops the rest of its log.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, values ...any) {
	select {
	case l <- fmt.Sprintf(format, values...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
