package demo

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The names that a node of the added scene has before and after.
const (
	OldNode = "FuelBar"
	NewNode = "Fuel"
)

//go:embed hud.gd
var hudSource []byte

const hudScene = `[gd_scene format=3]

[ext_resource type="Script" path="hud.gd" id="1"]

[node name="Hud" type="Node"]
script = ExtResource("1")

[node name="Panel" type="Panel" parent="."]

[node name="%s" type="ProgressBar" parent="Panel"]
`

// WriteHud writes a scene whose script asks for OldNode, with this name for the node.
func WriteHud(dir, node string) error {
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "hud.gd"), hudSource, 0o644),
		os.WriteFile(filepath.Join(dir, "hud.tscn"), fmt.Appendf(nil, hudScene, node), 0o644),
	)
}
