package debug

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

// impatience is the time within which a second Ctrl-C ends the engine. The first only pauses it.
const impatience = 2 * time.Second

// Run gives the process this terminal, with no time limit, and says how it ended.
func (p Process) Run(stdin *os.File, stdout, stderr io.Writer) (ending string, err error) {
	cmd := proc.Command(p.Argv, p.Dir)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.Env, stdout, stderr, time.Second
	if err := p.Limits.Apply(cmd); err != nil {
		return "", err
	}
	atTerminal := term.IsTerminal(int(stdin.Fd()))
	if atTerminal || !p.Prompts {
		cmd.Stdin = stdin
	} else if err := answerFrom(cmd, stdin); err != nil {
		return "", err
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return "", fmt.Errorf("cannot start %s: %w; install it, or put it on PATH", p.Argv[0], err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for paused := (time.Time{}); ; paused = time.Now() {
		select {
		case <-ended:
			return cmd.ProcessState.String(), nil
		case <-p.Stop:
			p.Stop = nil
			_ = cmd.Process.Kill()
		case got := <-signals:
			if got != os.Interrupt || !p.Prompts || !atTerminal || time.Since(paused) < impatience {
				_ = cmd.Process.Kill()
			}
		}
	}
}

// answerFrom goes on with "continue" when the commands run out: at the end of its input, the debugger would prompt for ever.
func answerFrom(cmd *exec.Cmd, commands io.Reader) error {
	prompt, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		lines := text.NewLines(func(line string, _ bool) { _, _ = io.WriteString(prompt, line+"\n") })
		_, _ = io.Copy(lines, commands)
		for lines.Flush(); ; {
			if _, err := io.WriteString(prompt, "c\n"); err != nil {
				return
			}
		}
	}()
	return nil
}
