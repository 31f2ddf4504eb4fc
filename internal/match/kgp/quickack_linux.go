package kgp

import (
	"net"
	"syscall"
)

// enableQuickAck turns off delayed TCP acknowledgements. It ignores failures, which only make moves
// slower.
func enableQuickAck(conn *net.TCPConn) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1) })
	}
}
