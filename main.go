// Command gdgate is a fail-closed test runner for Godot projects.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"gdgate/internal/cli"
	"gdgate/internal/sys/proc"
)

// version is set by the release build.
var version string

func main() {
	os.Exit(run())
}

func run() int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() { cancel(cli.Interruption{Signal: (<-signals).(syscall.Signal)}) }()
	// A closed stdout must not skip the clean-up, nor change the exit code.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	defer proc.AdoptOrphans()()

	return cli.Main(ctx, cli.Program{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Version: version})
}
