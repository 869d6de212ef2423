package install_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha512"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gdgate/internal/godot/install"
	"gdgate/internal/test/env"
)

const (
	engine  = "Godot_v4.6.3-stable_linux.x86_64"
	archive = "/4.6.3-stable/" + engine + ".zip"
	sums    = "/4.6.3-stable/SHA512-SUMS.txt"
)

type site map[string]http.HandlerFunc

func zipOf(t *testing.T, entries ...zip.FileHeader) []byte {
	t.Helper()
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for _, header := range entries {
		create := writer.CreateHeader
		if header.UncompressedSize64 > 0 {
			create = writer.CreateRaw // keeps the declared size
		}
		file, err := create(&header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, "engine")
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func serve(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
}

// publish lays out a release with one archive and its true checksum.
func publish(address string, content []byte) site {
	dir, name := path.Split(address)
	return site{
		address:                 serve(content),
		dir + "SHA512-SUMS.txt": serve(fmt.Appendf(nil, "%x  other.zip\r\n%x  %s\r\n", sha512.Sum512(nil), sha512.Sum512(content), name)),
	}
}

func (s site) with(address string, handler http.HandlerFunc) site {
	s[address] = handler
	return s
}

func (s site) installer(t *testing.T) install.Installer {
	mux := http.NewServeMux()
	for address, handler := range s {
		mux.Handle(address, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return install.Installer{Mirror: server.URL, Engines: filepath.Join(t.TempDir(), "a/b/engines"), System: "linux/amd64", Log: io.Discard}
}

// The names are those in the release lists of github.com/godotengine/godot-builds.
func TestInstallsTheBuildForEachSystem(t *testing.T) {
	for _, c := range []struct{ version, system, archive, want string }{
		{"4.6.3", "linux/amd64", archive, "4.6.3/" + engine},
		{"v4.5.0-stable", "linux/arm64", "/4.5-stable/Godot_v4.5-stable_linux.arm64.zip", "4.5/Godot_v4.5-stable_linux.arm64"},
		{"4.4.beta1", "darwin/arm64", "/4.4-beta1/Godot_v4.4-beta1_macos.universal.zip", "4.4-beta1/Godot.app/Contents/MacOS/Godot"},
		{"4.5", "windows/arm64", "/4.5-stable/Godot_v4.5-stable_windows_arm64.exe.zip", "4.5/Godot_v4.5-stable_windows_arm64.exe"},
		{"4.2", "windows/arm64", "/4.2-stable/Godot_v4.2-stable_win64.exe.zip", "4.2/Godot_v4.2-stable_win64.exe"},
		{"3.6", "linux/amd64", "/3.6-stable/Godot_v3.6-stable_linux_headless.64.zip", "3.6/Godot_v3.6-stable_linux_headless.64"},
		{"3.5.3", "darwin/amd64", "/3.5.3-stable/Godot_v3.5.3-stable_osx.universal.zip", "3.5.3/Godot.app/Contents/MacOS/Godot"},
	} {
		_, inside, _ := strings.Cut(c.want, "/")
		installer := publish(c.archive, zipOf(t, zip.FileHeader{Name: inside})).installer(t)
		installer.System = c.system
		got, err := installer.Install(t.Context(), c.version)
		if err != nil || got != filepath.Join(installer.Engines, c.want) {
			t.Fatalf("%s on %s: %q, %v", c.version, c.system, got, err)
		}
		if info, err := os.Stat(got); err != nil || env.HasModes && info.Mode()&0o100 == 0 || info.Size() != int64(len("engine")) {
			t.Errorf("%s is not a whole executable: %v", got, err)
		}
	}
}

func TestInstallsAtOnceDownloadOnce(t *testing.T) {
	content := zipOf(t, zip.FileHeader{Name: engine})
	var downloads atomic.Int32
	installer := publish(archive, content).with(archive, func(w http.ResponseWriter, r *http.Request) {
		downloads.Add(1)
		serve(content)(w, r)
	}).installer(t)

	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got, err := installer.Install(t.Context(), "4.6.3"); err != nil || got == "" {
				t.Errorf("%q, %v", got, err)
			}
		})
	}
	group.Wait()
	if downloads.Load() != 1 {
		t.Errorf("%d downloads", downloads.Load())
	}
}

func TestABadDownloadLeavesNothing(t *testing.T) {
	good := zipOf(t, zip.FileHeader{Name: engine})
	beside := func(other zip.FileHeader) site {
		return publish(archive, zipOf(t, zip.FileHeader{Name: engine}, other))
	}
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink | 0o777)
	half := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(good)))
		_, _ = w.Write(good[:len(good)/2])
	}

	for name, c := range map[string]struct {
		site site
		want string
	}{
		"no such release":   {site{}, "look for Godot 4.6.3-stable"},
		"no archive":        {publish(archive, good).with(archive, http.NotFound), "not found"},
		"no checksum":       {publish(archive, good).with(sums, serve([]byte("<html>Sign in</html>"))), "lists no build for linux/amd64"},
		"endless checksums": {publish(archive, good).with(sums, serve(make([]byte, 2<<20))), "larger than 1 MiB"},
		"server error":      {publish(archive, good).with(archive, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }), "502"},
		"cut off":           {publish(archive, good).with(archive, half), "cut off"},
		"stored truncated":  {publish(archive, good).with(archive, serve(good[:len(good)-1])), "does not match"},
		"corrupt":           {publish(archive, good).with(archive, serve(bytes.Replace(good, []byte("engine"), []byte("enginE"), 1))), "does not match"},
		"not a zip":         {publish(archive, []byte("text")), "cannot unpack"},
		"no engine inside":  {publish(archive, zipOf(t, zip.FileHeader{Name: "README"})), "does not hold"},
		"climbs out":        {beside(zip.FileHeader{Name: "a/../../../../../escaped"}), "leads out"},
		"absolute":          {beside(zip.FileHeader{Name: filepath.Join(t.TempDir(), "escaped")}), "leads out"},
		"backslashes":       {beside(zip.FileHeader{Name: `..\escaped`}), "leads out"},
		"link":              {beside(link), "is a link"},
		"doubled":           {beside(zip.FileHeader{Name: engine}), "exists"},
		"huge":              {beside(zip.FileHeader{Name: "zeros", UncompressedSize64: 3 << 30}), "more than 2048 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			installer := c.site.installer(t)
			if _, err := installer.Install(t.Context(), "4.6.3"); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			_ = filepath.WalkDir(filepath.Join(installer.Engines, "../../.."), func(path string, entry fs.DirEntry, _ error) error {
				if entry.Name() == "4.6.3" || !entry.IsDir() && entry.Name() != "lock" {
					t.Errorf("left %s", path)
				}
				return nil
			})
		})
	}
}

func TestASilentServerIsGivenUpAndItsPasswordNotShown(t *testing.T) {
	installer := site{sums: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}.installer(t)
	installer.Patience = 50 * time.Millisecond
	installer.Mirror = strings.Replace(installer.Mirror, "//", "//user:secret@", 1)
	_, err := installer.Install(t.Context(), "4.6.3")
	if err == nil || !strings.Contains(err.Error(), "sent nothing") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestBadArgumentsAreRefusedBeforeAnyRequest(t *testing.T) {
	installer := site{"/": func(_ http.ResponseWriter, r *http.Request) { t.Errorf("asked for %s", r.URL) }}.installer(t)
	for _, version := range []string{"", "4", "latest", "2.1", "../4.6", "4.6/..", "4.6-mono", "4.6\n"} {
		if _, err := installer.Install(t.Context(), version); err == nil || !strings.Contains(err.Error(), "like 4.6.3") {
			t.Errorf("%q: %v", version, err)
		}
	}
	installer.Mirror = strings.TrimPrefix(installer.Mirror, "http://")
	if _, err := installer.Install(t.Context(), "4.6.3"); err == nil || !strings.Contains(err.Error(), "https://") {
		t.Errorf("a mirror with no scheme: %v", err)
	}
}
