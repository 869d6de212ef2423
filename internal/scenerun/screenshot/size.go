package screenshot

import (
	"fmt"
	"strings"

	"gdgate/internal/plan"
)

// A side is within what the engine's smallest window and every graphics driver allow.
const minSide, maxSide = 64, 8192

// Desktop is the size of a screenshot that names none.
var Desktop = plan.Size{Width: 1280, Height: 720}

var named = map[string]plan.Size{
	"phone-portrait":  {Width: 390, Height: 844},
	"phone-landscape": {Width: 844, Height: 390},
	"desktop":         Desktop,
}

// ParseSize reads the name of a size, or WxH.
func ParseSize(text string) (plan.Size, error) {
	size, known := named[strings.ReplaceAll(text, " ", "-")]
	if known {
		return size, nil
	}
	if _, err := fmt.Sscanf(text, "%dx%d", &size.Width, &size.Height); err != nil || size.String() != text {
		return size, fmt.Errorf("%q is no size; use phone-portrait, phone-landscape, desktop, or pixels such as 800x600", text)
	}
	if min(size.Width, size.Height) < minSide || max(size.Width, size.Height) > maxSide {
		return size, fmt.Errorf("%s cannot be drawn; keep each side from %d to %d pixels", text, minSide, maxSide)
	}
	return size, nil
}
