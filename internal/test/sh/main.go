// Command sh gives the tests under Wine the shell and the small tools that Git for Windows would bring.
// Under another name than sh, it is the tool of that name.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
	"mvdan.cc/sh/x/coreutils"
)

// env is on one line, so that a script's line numbers stay.
const env = `env() { while [[ $1 == "-u" ]]; do unset "$2"; shift 2; done; while [[ $1 == *=* ]]; do export "$1"; shift; done; "$@"; }; `

func main() {
	err := run(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), os.Args[1:])
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "sh:", err)
		os.Exit(2)
	}
}

func run(tool string, args []string) error {
	var source string
	switch {
	case tool != "sh":
		source = tool + ` "$@"`
	case len(args) >= 2 && args[0] == "-c":
		source, args = args[1], args[min(3, len(args)):]
	case len(args) >= 1:
		file, err := os.ReadFile(args[0])
		if err != nil {
			return err
		}
		tool, source, args = args[0], string(file), args[1:]
	default:
		return errors.New("usage: sh FILE [ARGS], or sh -c SCRIPT [NAME ARGS]")
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(env+source), tool)
	if err != nil {
		return err
	}
	shell, err := interp.New(interp.StdIO(os.Stdin, os.Stdout, os.Stderr), interp.Params(append([]string{"--"}, args...)...),
		interp.ExecHandlers(sleep, coreutils.ExecHandler), interp.AccessHandler(access))
	if err != nil {
		return err
	}
	return shell.Run(context.Background(), script)
}

// access takes a program for executable, as Git's shell does.
func access(ctx context.Context, path string, mode interp.AccessMode) error {
	if filepath.Ext(path) == ".exe" {
		mode = interp.AccessRead
	}
	return interp.DefaultAccessHandler()(ctx, path, mode)
}

func sleep(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if len(args) != 2 || args[0] != "sleep" {
			return next(ctx, args)
		}
		duration, err := time.ParseDuration(args[1] + "s")
		time.Sleep(duration)
		return err
	}
}
