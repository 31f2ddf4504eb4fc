// Sower-wasm is the engine of the static site: all of Sower but its page, for a Web Worker.
package main
