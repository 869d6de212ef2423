package install

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Official is where the Godot project publishes its builds: a folder for each release's tag,
// holding the archives and SHA512-SUMS.txt.
const Official = "https://github.com/godotengine/godot-builds/releases/download"

const sumsFile = "SHA512-SUMS.txt"

// A release is tagged 4.6-stable, never 4.6.0-stable.
var versionPattern = regexp.MustCompile(`^v?([3-9]\.\d+)(?:\.0|(\.[1-9]\d*))?(?:[-.](stable|(?:dev|alpha|beta|rc)\d+))?$`)

type release struct{ number, status string }

func parseRelease(version string) (release, error) {
	parts := versionPattern.FindStringSubmatch(version)
	if parts == nil {
		return release{}, fmt.Errorf("%q is not a version of Godot 3 or later; write it like 4.6.3, 4.6 or 4.7-beta1", version)
	}
	return release{number: parts[1] + parts[2], status: cmp.Or(parts[3], "stable")}, nil
}

func (r release) tag() string    { return r.number + "-" + r.status }
func (r release) folder() string { return strings.TrimSuffix(r.tag(), "-stable") }

// build is one archive of a release.
type build struct{ archive, executable string }

// flavours are the endings of the archives' names, best first, as Godot 4 and then Godot 3 spell them.
var flavours = map[string][]string{
	"linux/amd64":   {"linux.x86_64", "linux_headless.64"},
	"linux/arm64":   {"linux.arm64"},
	"darwin/amd64":  {"macos.universal", "osx.universal", "osx.64"},
	"darwin/arm64":  {"macos.universal", "osx.universal"},
	"windows/amd64": {"win64.exe"},
	"windows/arm64": {"windows_arm64.exe", "win64.exe"},
}

// builds returns the archives that would run on a system, such as linux/amd64. Not every release has each.
func (r release) builds(system string) []build {
	var builds []build
	for _, flavour := range flavours[system] {
		name := "Godot_v" + r.tag() + "_" + flavour
		executable := name
		if strings.HasPrefix(system, "darwin/") {
			executable = "Godot.app/Contents/MacOS/Godot"
		}
		builds = append(builds, build{archive: name + ".zip", executable: executable})
	}
	return builds
}

// publishedSum finds an archive's checksum in the output of sha512sum.
func publishedSum(sums, archive string) (sum string, found bool) {
	for line := range strings.Lines(sums) {
		if fields := strings.Fields(line); len(fields) == 2 && strings.TrimPrefix(fields[1], "*") == archive {
			return strings.ToLower(fields[0]), true
		}
	}
	return "", false
}
