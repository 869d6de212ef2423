package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"gdgate/internal/godot/install"
	"gdgate/internal/report/terminal"
)

type engineCommand struct {
	Install engineInstallCommand `cmd:"" help:"Download and verify an official build, and print its path."`
}

type engineInstallCommand struct {
	Release string `arg:"" name:"version" help:"Such as 4.6.3 or 4.7-beta1."`
	Mirror  string `env:"GDGATE_ENGINE_MIRROR" placeholder:"URL" help:"Download from here, in place of the official address."`
}

func (c *engineInstallCommand) Run(a *app) error {
	// Only the path goes to standard output, so that GODOT=$(...) hides no refusal.
	a.screen = terminal.NewScreen(os.Stderr, a.Color)
	cache, err := os.UserCacheDir()
	if err != nil {
		return fmt.Errorf("there is no cache folder for the engine: %w; set that variable", err)
	}
	path, err := install.Installer{
		Mirror: cmp.Or(c.Mirror, install.Official), Engines: filepath.Join(cache, "gdgate", "engines"),
		System: runtime.GOOS + "/" + runtime.GOARCH, Log: os.Stderr,
	}.Install(a.ctx, c.Release)
	if err != nil {
		a.github = nil // its annotation would go to standard output
		return err
	}
	_, err = fmt.Fprintln(a.Stdout, path)
	return err
}
