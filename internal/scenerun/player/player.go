// Package player gives the kit's player to scripts that gdgate starts in a project which may have no kit.
package player

import (
	"io/fs"
	"os"
	"path/filepath"

	"gdgate/fixtures"
)

// Write puts the player's scripts in dir/gdgate_player, so that a script in dir can preload "gdgate_player/player.gd".
func Write(dir string) error {
	scripts, err := fs.Sub(fixtures.Kit(), "internal/player")
	if err != nil {
		return err
	}
	folder := filepath.Join(dir, "gdgate_player")
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return os.CopyFS(folder, scripts)
}
