package standin

import "golang.org/x/sys/windows"

// alert does what the engine's OS.alert does with no window: here it waits for a person.
func alert() {
	text := windows.StringToUTF16Ptr("Alert!")
	_, err := windows.MessageBox(0, text, text, windows.MB_OK|windows.MB_ICONEXCLAMATION|windows.MB_TASKMODAL)
	must(err)
}
