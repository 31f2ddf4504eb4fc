//go:build !js

package model

import "crypto/rand"

func randomText() string { return rand.Text() }
