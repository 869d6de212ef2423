// Package install installs official builds of Godot. Nothing else in gdgate uses the network.
package install

import (
	"cmp"
	"context"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"gdgate/internal/sys/state"
)

const (
	maxSums     = 1 << 20
	maxArchive  = 1 << 30
	maxUnpacked = 2 << 30
)

// Installer says where builds come from and where they go.
type Installer struct {
	Mirror   string        // Official, or an address laid out like it
	Engines  string        // gets a folder for each version
	System   string        // GOOS/GOARCH
	Log      io.Writer     // progress, for people
	Patience time.Duration // with a silent server; a minute if zero
}

// Install returns the executable of a version, which it first downloads and verifies if it is not there.
// The version's folder appears whole or not at all.
func (in Installer) Install(ctx context.Context, version string) (string, error) {
	release, err := parseRelease(version)
	if err != nil {
		return "", err
	}
	mirror, err := url.Parse(in.Mirror)
	if err != nil || (mirror.Scheme != "https" && mirror.Scheme != "http") || mirror.Host == "" {
		return "", errors.New("the mirror must be an address that starts with https:// or http://; correct --mirror or GDGATE_ENGINE_MIRROR")
	}
	if executable := in.installed(release); executable != "" {
		return executable, nil
	}

	work := filepath.Join(in.Engines, ".installing")
	if err := os.MkdirAll(work, 0o755); err != nil {
		return "", fmt.Errorf("cannot make the folder for engines; check its permissions: %w", err)
	}
	unlock, err := state.Lock(ctx, filepath.Join(work, "lock"), func() { fmt.Fprintln(in.Log, "waiting for another gdgate that installs an engine") })
	if err != nil {
		return "", err
	}
	defer unlock()
	if executable := in.installed(release); executable != "" {
		return executable, nil // another gdgate was quicker
	}

	draft := filepath.Join(work, "draft")
	defer os.RemoveAll(draft)
	if err := in.install(ctx, release, mirror.JoinPath(release.tag()), draft); err != nil {
		return "", fmt.Errorf("nothing was installed: %w", err)
	}
	return in.installed(release), nil
}

func (in Installer) installed(release release) string {
	for _, build := range release.builds(in.System) {
		executable := filepath.Join(in.Engines, release.folder(), filepath.FromSlash(build.executable))
		if info, err := os.Stat(executable); err == nil && info.Mode().IsRegular() {
			return executable
		}
	}
	return ""
}

func (in Installer) install(ctx context.Context, release release, source *url.URL, draft string) error {
	home := filepath.Join(in.Engines, release.folder())
	if _, err := os.Lstat(home); err == nil {
		return fmt.Errorf("%s is there but holds no engine for this system; delete it and try again", home)
	}
	build, sum, err := in.choose(ctx, release, source)
	if err != nil {
		return err
	}
	// A killed install may have left a draft.
	if err := errors.Join(os.RemoveAll(draft), os.Mkdir(draft, 0o755)); err != nil {
		return err
	}
	archive, unpacked := filepath.Join(draft, "archive.zip"), filepath.Join(draft, "unpacked")
	if err := in.download(ctx, source.JoinPath(build.archive), archive, sum); err != nil {
		return fmt.Errorf("%w; try again, or name another mirror with --mirror", err)
	}
	if err := unpack(archive, unpacked); err != nil {
		return fmt.Errorf("cannot unpack %s: %w; check the free space, and the mirror", build.archive, err)
	}
	if err := os.Chmod(filepath.Join(unpacked, filepath.FromSlash(build.executable)), 0o755); err != nil {
		return fmt.Errorf("%s does not hold %s; check the mirror", build.archive, build.executable)
	}
	return robustio.Rename(unpacked, home)
}

// choose picks the best build for this system among those that have a published checksum.
func (in Installer) choose(ctx context.Context, release release, source *url.URL) (build, string, error) {
	var sums strings.Builder
	err := in.fetch(ctx, source.JoinPath(sumsFile), &sums, maxSums)
	if errors.Is(err, errNotFound) {
		return build{}, "", fmt.Errorf("%w; look for Godot %s in https://godotengine.org/download/archive/", err, release.tag())
	}
	if err != nil {
		return build{}, "", fmt.Errorf("%w; check the connection, or name a mirror with --mirror", err)
	}
	for _, build := range release.builds(in.System) {
		if sum, found := publishedSum(sums.String(), build.archive); found {
			return build, sum, nil
		}
	}
	return build{}, "", fmt.Errorf("the %s of Godot %s lists no build for %s; choose another version, or name your own build with --godot",
		sumsFile, release.tag(), in.System)
}

func (in Installer) download(ctx context.Context, address *url.URL, path, sum string) error {
	fmt.Fprintln(in.Log, "downloading", address.Redacted())
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	digest := sha512.New()
	if err := errors.Join(in.fetch(ctx, address, io.MultiWriter(file, digest), maxArchive), file.Close()); err != nil {
		return err
	}
	if hex.EncodeToString(digest.Sum(nil)) != sum {
		return fmt.Errorf("%s does not match its published SHA-512 sum", address.Redacted())
	}
	fmt.Fprintln(in.Log, "verified against", sumsFile)
	return nil
}

func (in Installer) fetch(ctx context.Context, address *url.URL, to io.Writer, limit int64) error {
	return fetch(ctx, address, to, limit, cmp.Or(in.Patience, time.Minute))
}
