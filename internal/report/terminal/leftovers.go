package terminal

import (
	"cmp"
	"slices"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// fewLeftovers are shown whole, since they are likely to be fresh. Of more, each topic gets at most so many lines.
const fewLeftovers = 3

// headings says what the leftovers of each topic are, and why the game runs in spite of them.
var headings = map[gates.Topic]struct{ noun, effect string }{
	gates.StaleConnection: {"stale connection", ", which the engine skips"},
	gates.LostValue:       {"stored value", " that the engine drops"},
	gates.StaleTrack:      {"animation track", " that the engine skips"},
	gates.StaleReference:  {"stale reference", ", which the engine does without"},
	gates.UnusedFile:      {"fault", " where the game does not reach"},
}

// leftovers folds the leftovers by topic, so that many of them do not bury a break.
func (p *Printer) leftovers(all []report.Finding) {
	var topics []gates.Topic
	byTopic := map[gates.Topic][]report.Finding{}
	for _, finding := range all {
		if !slices.Contains(topics, finding.Topic) {
			topics = append(topics, finding.Topic)
		}
		byTopic[finding.Topic] = append(byTopic[finding.Topic], finding)
	}
	for _, topic := range topics {
		findings, heading := byTopic[topic], headings[topic]
		p.Linef("%s%s%s:", indent, text.Plural(len(findings), cmp.Or(heading.noun, "leftover")), heading.effect)
		if len(all) <= fewLeftovers || p.Verbose {
			p.findings(findings, len(findings), Plain, "")
			continue
		}
		for _, finding := range findings[:min(fewLeftovers, len(findings))] {
			p.Linef("%s  %s", indent, finding)
		}
		if more := len(findings) - fewLeftovers; more > 0 {
			p.Linef("%s  and %d more; -v shows them all", indent, more)
		}
	}
}
