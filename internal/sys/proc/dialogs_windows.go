package proc

import (
	"iter"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	dialogClass  = "#32770"
	closeMessage = 0x10 // WM_CLOSE
	dialogsEvery = 500 * time.Millisecond
)

var (
	user32      = windows.NewLazySystemDLL("user32.dll")
	findWindow  = user32.NewProc("FindWindowExW")
	postMessage = user32.NewProc("PostMessageW")
)

// dismissAlerts closes each message box of the tree's that leaves nothing to decide, until the tree has ended.
// The engine shows one for OS.alert, even when headless, and would wait for a person.
func (t *tree) dismissAlerts() {
	for {
		select {
		case <-t.ended:
			return
		case <-time.After(dialogsEvery):
		}
		for dialog := range visibleWindows(0, dialogClass) {
			var owner uint32
			_, _ = windows.GetWindowThreadProcessId(dialog, &owner)
			if slices.Contains(t.members(), uintptr(owner)) && len(slices.Collect(visibleWindows(dialog, "Button"))) == 1 {
				_, _, _ = postMessage.Call(uintptr(dialog), closeMessage, 0, 0)
			}
		}
	}
}

func visibleWindows(parent windows.HWND, class string) iter.Seq[windows.HWND] {
	return func(yield func(windows.HWND) bool) {
		for found := uintptr(0); ; {
			found, _, _ = findWindow.Call(uintptr(parent), found, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(class))), 0)
			if found == 0 || windows.IsWindowVisible(windows.HWND(found)) && !yield(windows.HWND(found)) {
				return
			}
		}
	}
}
