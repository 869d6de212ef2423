package suites

import (
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
)

// readAllowance reads the keys that [[smoke]] and [mutate] share.
func (r reader) readAllowance(table *tomlfile.Table) plan.Allowance {
	allowed := plan.Allowance{Network: table.Bool("network"), Trusted: table.Bool("trusted")}
	for _, given := range table.Strings("folders") {
		folder := slashes(given)
		rest, inHome := strings.CutPrefix(folder+"/", "~/")
		switch {
		case strings.TrimSpace(folder) == "":
			table.Mistake("folders", "an empty name is no folder; name one, or remove it")
		case strings.Contains(folder, "://"):
			table.Mistake("folders", "the game can always write to a private copy of %s; name only folders outside res:// and user://", given)
		case inHome:
			home, _ := os.UserHomeDir()
			folder = filepath.Join(home, rest)
		case !filepath.IsAbs(folder):
			folder = filepath.Join(r.plan.Root, folder)
		}
		allowed.Folders = append(allowed.Folders, filepath.Clean(folder))
	}
	return allowed
}
