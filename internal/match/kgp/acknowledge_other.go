//go:build !linux

package kgp

import "net"

// acknowledge has no means here.
func acknowledge(*net.TCPConn) {}
