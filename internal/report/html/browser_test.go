package html

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

func startChromium(t *testing.T) context.Context {
	program := env.Tool(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1200, 800))
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// Chromium does not start as root with its sandbox.
	options = append(options, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, giveUp := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stop(); giveUp() })
	return ctx
}

// tab is a page that is open in the browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(ctx context.Context, t *testing.T, run *report.Run) tab {
	path := filepath.Join(t.TempDir(), "report.html")
	env.Write(t, path, render(t, run))
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1200, 800), chromedp.Navigate("file://"+path))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) press(keys string) { b.Helper(); b.do(chromedp.KeyEvent(keys)) }

// strike sends a key and its text in one event, as a keyboard does. The page can then cancel it,
// and the text cannot land on whatever the key has moved the focus to.
func (b tab) strike(key, text string) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: text}); err != nil {
		b.Fatal(err)
	}
}

func (b tab) search(text string) {
	b.Helper()
	b.strike("/", "/")
	b.press(text)
}

// sees waits until a JavaScript condition holds.
func (b tab) sees(condition string) {
	b.Helper()
	const helpers = "const one = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)], focused = document.activeElement;"
	if _, err := chromedp.Run(b.ctx, chromedp.PollFunction[bool]("() => {"+helpers+"return Boolean("+condition+")}")); err != nil {
		b.Fatalf("%s: %v", condition, err)
	}
}

func TestInChromium(t *testing.T) {
	t.Parallel()
	ctx := startChromium(t)
	t.Run("hostile text stays text", func(t *testing.T) { hostileTextStaysText(open(ctx, t, hostileRun(t))) })
	t.Run("changed pictures", func(t *testing.T) { changesByKeyboard(open(ctx, t, changedRun(t))) })
	t.Run("coverage", func(t *testing.T) { sourceKeepsItsLines(open(ctx, t, coveredRun(t))) })
	t.Run("1000 suites", func(t *testing.T) {
		b := open(ctx, t, largeRun(t, 1000, strings.Repeat("ok one of many checks\n", 100)))
		b.sees(`one("#word").textContent == "RED" && all(".row").length == 1002 && all("#timeline rect").length == 1001`)
		b.sees(`one("#failures .source").textContent.includes("ladder.rung()") && one("#failures .source").getBoundingClientRect().bottom < innerHeight`)
		searchByKeyboard(b)
		picturesByKeyboard(b)
		themes(b)
		fitsAPhone(b)
	})
}

func hostileTextStaysText(b tab) {
	b.search("<img")
	b.sees(`one(".hits mark")?.textContent == "<img"`)
	b.sees(`!window.hacked && !one(".hacked") && all("script").length == 1 && all(".picture img").length == 2 && all(".change").length == 1`)
	b.sees(`one("#suite-1 .log").textContent.includes("<script>window.hacked=1</script>")`)
	b.sees(`!/[\x00\x1b\u202e]/.test(document.documentElement.outerHTML)`)
	b.sees(`all("[href], [src]").every((e) => /^(#|data:)/.test(e.getAttribute("href") ?? e.getAttribute("src")))`)
	fitsAPhone(b)

	// Were markup ever to get through, the policy would still keep it from loading anything.
	b.sees(`(window.probe ??= (addEventListener("securitypolicyviolation", (e) => { window.refused = e.effectiveDirective }),
		Object.assign(new Image(), { src: "beside-the-page.png" }))) && window.refused == "img-src"`)
}

func searchByKeyboard(b tab) {
	b.search("needle (R")
	b.sees(`one("#found").value == "1 of 1002" && one(".row:not([hidden]) .hits").textContent == "found a Needle (really) here\n"`)
	b.press(kb.ArrowDown + kb.Enter)
	b.sees(`focused.parentNode.id == "suite-3" && focused.parentNode.open && CSS.highlights.get("found").size == 1`)
	b.search("test_09")
	b.sees(`one("#found").value == "100 of 1002"`)
	b.press(kb.Escape + kb.Tab + "F")
	b.sees(`all(".row:not([hidden])").map((row) => row.id) == "suite-700"`)

	// A link leads to its row even when that is filtered out.
	b.do(chromedp.Focus(chromedp.CSS("#controls summary")))
	b.strike("Enter", "\r")
	b.do(chromedp.Focus(chromedp.CSS("#controls a")))
	b.strike("Enter", "\r")
	b.sees(`focused.parentNode.id == "control-1" && focused.parentNode.open && focused.getBoundingClientRect().top < innerHeight`)
}

func picturesByKeyboard(b tab) {
	b.do(chromedp.Focus(chromedp.CSS(".picture")))
	b.press(kb.Enter)
	b.sees(`one("#viewer").open && one("#large").naturalWidth == 390 && one("#large").getBoundingClientRect().bottom <= innerHeight`)
	b.press(kb.ArrowRight)
	b.sees(`one("#large").naturalWidth == 844 && one("#caption").textContent == "tests/test_0002.gd: second (2 of 2)"`)
	b.press(kb.Escape)
	b.sees(`!one("#viewer").open && focused == all(".picture")[1]`)
}

func sourceKeepsItsLines(b tab) {
	fitsAPhone(b)
	b.sees(`all(".annotated em").filter((note) => Math.abs(note.offsetTop - note.previousElementSibling.offsetTop) < 5).length == 2`)
	b.sees(`new Set(all(".covered .name").map((name) => name.offsetLeft)).size == 1`)
}

func changesByKeyboard(b tab) {
	b.sees(`getComputedStyle(one("#failures .hint")).fontFamily.includes("monospace") && one(".proofs code").offsetHeight < 30`)
	const boxes = `all("#change-1 .sides img").map((image) => image.getBoundingClientRect())`
	b.sees(boxes + `.filter((box, i, each) => box.width > 300 && box.top == each[0].top && (i == 0 || box.left > each[i - 1].right)).length == 3`)

	b.do(chromedp.Focus(chromedp.CSS("#change-1 .slide")))
	b.strike("Enter", "\r")
	// What shows so far across the slider, under the input that covers it.
	const shows = `((across) => {
		one("#change-1 .slider").scrollIntoView();
		const box = one("#change-1 .slider .frame").getBoundingClientRect();
		return document.elementsFromPoint(box.left + across * box.width, box.top + 9).find((e) => e.alt)?.alt })`
	b.sees(shows + `(0.4) == "wide: Baseline" && ` + shows + `(0.6) == "wide: Picture"`)
	b.press(kb.Tab + kb.Tab + kb.PageUp + kb.PageUp)
	b.sees(shows + `(0.6) == "wide: Baseline" && ` + shows + `(0.8) == "wide: Picture"`)

	// The zoom brings the middle of the region to the middle of the frame.
	b.do(chromedp.Focus(chromedp.CSS("#change-1 .zoom")))
	b.strike("Enter", "\r")
	b.sees(`((image, frame) => image.width > 5 * frame.width && Math.abs(image.left + image.width * 541.5 / 640 - frame.left - frame.width / 2) < 2)
		(one("#change-1 .layer img").getBoundingClientRect(), one("#change-1 .slider .frame").getBoundingClientRect())`)

	b.sees(`one("#change-2 .zoom").hidden && Math.abs(all("#change-2 .sides img").map((image) => image.width).reduce((was, now) => now - 2 * was)) < 2`)
	fitsAPhone(b)
}

func themes(b tab) {
	const red = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4))`
	b.sees(red + " > 200")
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		b.Fatal(err)
	}
	b.sees(red + ` < 50 && one("#theme").ariaPressed == "true"`)
	b.do(chromedp.Focus(chromedp.CSS("#theme")))
	b.press(kb.Enter)
	b.sees(red + " > 200")
}

func fitsAPhone(b tab) {
	b.do(chromedp.EmulateViewport(320, 700))
	b.sees(`all("details").slice(0, 20).every((d) => d.open = true) && innerWidth == 320 && document.documentElement.scrollWidth <= innerWidth`)
}
