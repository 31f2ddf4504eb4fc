//go:build !linux

package kgp

import "net"

// enableQuickAck does nothing, since only Linux has TCP_QUICKACK.
func enableQuickAck(*net.TCPConn) {}
