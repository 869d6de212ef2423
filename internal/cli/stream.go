package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/stream"
	"gdgate/internal/report/terminal"
)

// openStream starts the stream's first run, if a stream was asked for. It needs no parsed command line, so that a slip there is told too.
func (a *app) openStream(watches bool) {
	jsonToStdout := a.Reports.JSON == toStdout
	if !a.asksFor("--stream") && (!watches || !jsonToStdout) {
		return
	}
	if jsonToStdout { // the stream ends with the report
		a.Reports.JSON, a.Reports.takesRefusal = "", false
	}
	a.stream = stream.New(a.cwd, func(line []byte) { _ = writeJSON(a.data, line) })
	a.stream.Start(nil)
}

// asksFor reports whether a word stands among the flags of the command line.
func (a *app) asksFor(flag string) bool {
	at, end := slices.Index(a.Args, flag), slices.Index(a.Args, "--")
	return at >= 0 && (end < 0 || at < end)
}

func (a *app) checkStream(command *kong.Node) error {
	_, reports := command.Target.Addr().Interface().(interface{ writesReports() })
	if a.Stream && !reports && command.Name != "watch" {
		return fmt.Errorf("`gdgate %s` writes no report; leave out --stream", command.Name)
	}
	return nil
}

// attach interrupts the command once its standard input gives a byte or closes, or its parent has ended.
// The last is for a parent such as Godot, whose other children inherit the pipe and keep it open.
func (a *app) attach() {
	ctx, cancel := context.WithCancelCause(a.ctx)
	a.ctx, a.detached = ctx, make(chan struct{})
	detach := sync.OnceFunc(func() {
		cancel(Interruption{Signal: syscall.SIGHUP})
		close(a.detached)
	})
	go func() {
		_, _ = a.Stdin.Read(make([]byte, 1))
		detach()
	}()
	go func(parent int) {
		for os.Getppid() == parent {
			time.Sleep(time.Second)
		}
		detach()
	}(os.Getppid())
}

// useAgain names the command that runs one of the suites again, with the flags of its own. "" is `run`.
func (a *app) useAgain(command string) {
	a.again = report.Again{Run: a.commandLine(cmp.Or(command, "run"), inRerun), Check: a.commandLine("check", inRerun)}
	if a.stream != nil {
		a.stream.Again = a.again
	}
}

func (a *app) note(text string) {
	a.stream.Note(text)
	a.printer().Note(text)
}

// observer tells the stream of a run too, if there is one, beginning with its suites.
func (a *app) observer(p *plan.Resolved, printer *terminal.Printer) report.Observer {
	if a.stream == nil {
		return printer
	}
	var planned []stream.Planned
	for _, suite := range p.Chosen {
		entry := stream.Planned{Name: suite.Name, Tests: suite.ChosenTests()}
		if suite.Path != "" {
			entry.File = report.PathMapper{Base: a.cwd, ShownDir: p.UserProjectDir()}.Path("res://" + suite.Path)
		}
		planned = append(planned, entry)
	}
	if p.Request.Scope != plan.WholeGate {
		planned = nil
	}
	a.stream.Plan(planned)
	return both{printer, a.stream}
}

// both is the observer of a run that is shown and streamed.
type both struct {
	printer *terminal.Printer
	stream  *stream.Stream
}

func (b both) Began(name string) {
	b.stream.Began(name)
	b.printer.Began(name)
}

func (b both) Note(text string) {
	b.stream.Note(text)
	b.printer.Note(text)
}

func (b both) Checked(run *report.Run) {
	b.stream.Checked(run)
	b.printer.Checked(run)
}

func (b both) Proved(controls []report.Control) {
	b.stream.Proved(controls)
	b.printer.Proved(controls)
}

func (b both) SuiteEnded(suite report.Suite) {
	b.stream.SuiteEnded(suite)
	b.printer.SuiteEnded(suite)
}

func (b both) Early(red, shown []report.Finding) { b.stream.Early(red, shown) }
func (b both) Imported(done report.Import)       { b.printer.Imported(done) }
func (b both) Printed(suite, line string)        { b.printer.Printed(suite, line) }
