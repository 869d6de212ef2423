package plan

import (
	"cmp"

	"gdgate/gates"
	"gdgate/internal/rules"
)

// Level is what becomes of a kind of warning.
type Level string

// The levels, as [warnings] spells them.
const (
	Error Level = "error"
	Warn  Level = "warn"
	Off   Level = "off"
)

// Origin is where a kind of warning comes from.
type Origin int

const (
	// InSource is for what a check reads in the files. It is the same in every run, so it can be pinned.
	InSource Origin = iota + 1
	// AtRunTime is for what depends on the engine, or on what ran.
	AtRunTime
	// InPack is for what is found in an exported pack, which most runs do not make.
	InPack
)

// WarningKinds has every key of [warnings]: the kinds, and the id of each rule.
var WarningKinds = ruleIDs()

func ruleIDs() map[gates.Kind]Origin {
	ids := map[gates.Kind]Origin{}
	for _, rule := range rules.All() {
		if rule.FoundBy == rules.InPacks {
			ids[rule.ID] = InPack
		} else if !rule.IsAlwaysRed {
			ids[rule.ID] = InSource
		}
	}
	return ids
}

// The kinds of warning. A new one needs a line here, and a row in docs/reference/results.md.
var (
	_      = warningKind("wiring", InSource)
	_      = warningKind("unrun", InSource)
	_      = warningKind("misuse", InSource)
	_      = warningKind("export", InSource)
	CSharp = warningKind("csharp", AtRunTime)
	_      = warningKind("engine-error", AtRunTime)
	_      = warningKind("leak", AtRunTime)
	_      = warningKind("skipped", AtRunTime)
	_      = warningKind("no-checks", AtRunTime)
)

func warningKind(kind gates.Kind, origin Origin) gates.Kind {
	WarningKinds[kind] = origin
	return kind
}

// KindOf is a warning's own kind, or else its reason.
func KindOf(warning gates.Finding) gates.Kind {
	return cmp.Or(warning.Kind, gates.Kind(warning.Reason))
}

// LevelOf is what [warnings] says of a kind or a rule, or else what follows from strict.
func (p *Plan) LevelOf(kind gates.Kind) Level {
	if rule := rules.Find(kind); rule != nil && rule.IsOptIn {
		return cmp.Or(p.Warnings[kind], Off)
	}
	return cmp.Or(p.settingFor(kind), p.levelOfDoubt())
}

// IsAllOff reports whether a group is off, and none of its rules is turned on again.
func (p *Plan) IsAllOff(group gates.Reason) bool {
	for kind, level := range p.Warnings {
		if rule := rules.Find(kind); rule != nil && rule.Group == group && level != Off {
			return false
		}
	}
	return p.LevelOf(gates.Kind(group)) == Off
}

// LevelOfFault is for a finding that only its rule's own id can soften. It is off if its group is.
func (p *Plan) LevelOfFault(fault gates.Finding) Level {
	if p.settingFor(fault.Rule) == Off {
		return Off
	}
	return cmp.Or(p.Warnings[fault.Rule], Error)
}

// settingFor is what [warnings] says of a kind. For a rule that it does not name, that is what it says of the group.
func (p *Plan) settingFor(kind gates.Kind) Level {
	if rule := rules.Find(kind); rule != nil {
		return cmp.Or(p.Warnings[kind], p.Warnings[gates.Kind(rule.Group)])
	}
	return p.Warnings[kind]
}

// LevelFor is what [warnings] says of a finding's kind, or else what follows from its grade.
func (p *Plan) LevelFor(finding gates.Finding) Level {
	kind := cmp.Or(finding.Rule, KindOf(finding))
	switch finding.Grade {
	case gates.Break, gates.Leftover:
		return cmp.Or(p.settingFor(kind), Error)
	case gates.Guess:
		return cmp.Or(p.settingFor(kind), p.levelOfDoubt())
	}
	return p.LevelOf(kind)
}

func (p *Plan) levelOfDoubt() Level {
	if p.Strict {
		return Error
	}
	return Warn
}
