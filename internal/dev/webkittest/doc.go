// Package webkittest has no code but its tests, which take the main journeys through the page
// in WebKitGTK. That is Safari's engine, but it is not an iPhone.
//
// They run on Linux, and need WebKitWebDriver, MiniBrowser and Xvfb, which Debian has in
// webkit2gtk-driver and xvfb. Without them they skip, unless CI is set.
package webkittest
