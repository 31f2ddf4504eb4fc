// Package browsertest has no code but its tests, which use the page in a real Chromium
// with the mouse, the keys and touch.
//
// They look for Chromium in SOWER_CHROMIUM and then on the PATH, and for axe-core where
// "npm --prefix web ci" puts it. Without them they skip, unless CI is set.
package browsertest
