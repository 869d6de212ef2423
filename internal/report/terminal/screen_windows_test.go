package terminal

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A console shows escape codes as text until a program asks otherwise.
func TestAConsoleShowsColoursAndNoEscapeCodes(t *testing.T) {
	if os.Getenv("IN_OWN_CONSOLE") == "" {
		cmd := exec.Command(os.Args[0], "-test.run", t.Name())
		cmd.Env, cmd.SysProcAttr = append(os.Environ(), "IN_OWN_CONSOLE=1", "TERM="), &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	screen := NewScreen(console, "always")
	screen.Began("a suite")
	screen.Ended()
	screen.Line(Good, "GREEN", "  1 suite")

	firstLine := func(function string) []uint16 {
		cells, read := make([]uint16, 40), uint32(0)
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc(function).Call(console.Fd(), uintptr(unsafe.Pointer(&cells[0])), 40, 0, uintptr(unsafe.Pointer(&read)))
		return cells
	}
	const green, colours = 2, 7
	shown, attributes := windows.UTF16ToString(firstLine("ReadConsoleOutputCharacterW")), firstLine("ReadConsoleOutputAttribute")
	if strings.TrimSpace(shown) != "GREEN  1 suite" || attributes[0]&colours != green {
		t.Errorf("the console shows %q, in the colours %x", shown, attributes)
	}
}
