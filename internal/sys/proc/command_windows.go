package proc

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

var (
	batchFile   = regexp.MustCompile(`(?i)\.(bat|cmd)$`)
	plainForCmd = regexp.MustCompile(`^[\w./\\:@+-]+$`)
	// No quotes keep cmd.exe from expanding a variable, or from stopping at a line end.
	lostInCmd = regexp.MustCompile(`%.+%|[\r\n]`)
)

// Command prepares a program to run in dir. A batch file is read by cmd.exe, whose quoting is not that of os/exec.
func Command(argv []string, dir string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{}
	program := cmd.Path
	if !filepath.IsAbs(program) {
		program, _ = exec.LookPath(filepath.Join(dir, program))
	}
	if cmd.Err != nil || !batchFile.MatchString(program) {
		return cmd
	}
	words := append([]string{filepath.Clean(program)}, argv[1:]...)
	for i, word := range words {
		if lostInCmd.MatchString(word) {
			cmd.Err = fmt.Errorf("a batch file cannot be given %q, which cmd.exe would change; pass it in `env`", word)
		} else if !plainForCmd.MatchString(word) {
			// The program that gets it in the end would take a last backslash to escape the quote.
			words[i] = `"` + strings.ReplaceAll(word, `"`, `""`) + word[len(strings.TrimRight(word, `\`)):] + `"`
		}
	}
	cmd.Path = filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe")
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`
	return cmd
}
