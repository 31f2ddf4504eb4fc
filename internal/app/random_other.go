//go:build !js

package app

import "crypto/rand"

func randomText() string { return rand.Text() }
