package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

// BenchmarkLargeScript has gdgate read a project with one generated script, of 1 MB and of 10.
func BenchmarkLargeScript(b *testing.B) {
	for _, kind := range []struct{ name, head, part, tail string }{
		{"functions", "", "func f#(a: int, b := 2) -> int:\n\tvar c := a * 3 + b\n\tif c > 10:\n\t\treturn max(c, a)\n\treturn c\n", ""},
		{"table", "const T = [\n", "\t{\"id\": #, \"at\": Vector2(1, 2), \"tags\": [1, 2, 3]},\n", "]\n"},
		{"digits", "const T = [", "1,", "]\n"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			read := func(bytes int) cost {
				var source strings.Builder
				for i := 0; source.Len() < bytes; i++ {
					source.WriteString(strings.ReplaceAll(kind.part, "#", fmt.Sprint(i)))
				}
				dir := benchProject(b, 1)
				env.Write(b, filepath.Join(dir, "large.gd"), kind.head+source.String()+kind.tail)
				return costOf(b, command(b, patience, dir, "list"))
			}
			small, large := read(1e6), read(10e6)
			b.ReportMetric(ratio(large.own, small.own), "x-cpu")
			b.ReportMetric(large.peakMB/small.peakMB, "x-memory")
			b.ReportMetric(large.peakMB, "MB")
		})
	}
}
