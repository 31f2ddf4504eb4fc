package main

import "github.com/sower/sower/internal/ui/worker"

func main() { worker.Run() }
