package terminal

import "gdgate/internal/report"

func (p *Printer) pack(suite report.Suite) {
	if suite.Pack == nil || p.Quiet {
		return
	}
	for _, line := range suite.Pack.Lines() {
		p.Line(Faint, indent, line)
	}
}
