package server

import (
	"net"
	"sync"
)

// connectionsPerAddress is for a school behind one router, where each browser opens up to seven.
const connectionsPerAddress = 1024

// connectionLimit bounds the open connections, sockets included, of all listeners of a server.
type connectionLimit struct {
	most, perAddress int

	mutex     sync.Mutex
	open      int
	byAddress map[string]int
}

// newConnectionLimit leaves room for others, however few connections there are in all.
func newConnectionLimit(most int) *connectionLimit {
	return &connectionLimit{most: most, perAddress: min(connectionsPerAddress, most/4), byAddress: map[string]int{}}
}

// acquire counts a connection until release is called. The address "" has no limit of its own.
func (l *connectionLimit) acquire(address string) (release func(), ok bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.open >= l.most || address != "" && l.byAddress[address] >= l.perAddress {
		return nil, false
	}
	l.open++
	l.byAddress[address]++
	return sync.OnceFunc(func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.open--
		if l.byAddress[address]--; l.byAddress[address] == 0 {
			delete(l.byAddress, address)
		}
	}), true
}

// limitedListener closes the connections that pass a limit, before anything is read from them.
type limitedListener struct {
	net.Listener
	limit   *connectionLimit
	proxies proxies
}

func (l limitedListener) Accept() (net.Conn, error) {
	for {
		connection, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if release, ok := l.limit.acquire(l.proxies.addressOfConnection(connection)); ok {
			return &countedConnection{connection, release}, nil
		}
		_ = connection.Close() // it has had no answer to lose
	}
}

type countedConnection struct {
	net.Conn
	release func()
}

func (c *countedConnection) Close() error {
	c.release()
	return c.Conn.Close()
}

// CloseWrite lets package http finish a refusal while the client is still sending.
func (c *countedConnection) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
