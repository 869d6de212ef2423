//go:build soak

package kit

import (
	"testing"

	"gdgate/internal/test/env"
)

func TestSoakTheWholeLabIsGreen(t *testing.T) { wantGreen(t, env.Lab(t)) }
