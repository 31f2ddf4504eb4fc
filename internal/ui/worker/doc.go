// Package worker carries package api in a browser's Web Worker, where Sower runs as
// WebAssembly. It builds only for GOOS=js. web/src/site/worker.ts starts it.
package worker
