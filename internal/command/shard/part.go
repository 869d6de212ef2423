package shard

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
)

// ReportLimit is the size of the largest report that is read. docs/reference/configuration.md states it.
const ReportLimit = 32 << 20

// Part is the report of one shard.
type Part struct {
	// File is where it was read from.
	File string
	Run  *report.Run
}

// Record is what this shard's report must carry. The fingerprint is that of the resolved plan.
func (s Shard) Record(run *report.Run, p *plan.Plan, planned []plan.Suite, sources report.Sources, fingerprint string) *report.Shard {
	record := &report.Shard{
		Index: s.Index, Count: s.Count, Sources: sources, Plan: fingerprint, Planned: plan.NamesOf(planned), Filtered: len(p.Suites) - len(planned),
		Engine: fmt.Sprintf("%s on %s/%s", cmp.Or(run.Engine, "no engine"), runtime.GOOS, runtime.GOARCH),
	}
	return record
}

// ReadFile returns the bytes of a report of any kind, within ReportLimit.
func ReadFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not there; name a report that `gdgate --json` wrote, and check that its job ran and kept it", path)
	case err == nil && info.Size() > ReportLimit:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a report; check that it is one, or use more shards", path, ReportLimit>>20)
	}
	data, err := files.ReadDecoded(path, ReportLimit)
	if err != nil {
		return nil, fmt.Errorf("%w; name a readable report that `gdgate --json` wrote", err)
	}
	return data, nil
}

// ParsePart reads a shard's report.
func ParsePart(file string, data []byte) (Part, error) {
	run, err := report.Parse(data)
	if err != nil {
		return Part{}, fmt.Errorf("%s %w; run that shard again", file, err)
	}
	record := run.Shard
	if record == nil || run.Scope != plan.WholeGate && run.Scope != report.MutateScope {
		return Part{}, fmt.Errorf("%s is not the report of a shard; name only what `gdgate run --shard I/N --json FILE` wrote, or `gdgate mutate`", file)
	}
	if !(Shard{record.Index, record.Count}).valid() || len(record.Planned) == 0 || record.Filtered < 0 ||
		record.Plan == "" || record.Engine == "" || len(record.Sources.Digests) == 0 {
		return Part{}, fmt.Errorf("%s does not say which shard it is, or what it tested; run that shard again", file)
	}
	return Part{File: file, Run: run}, nil
}

func (p Part) shard() Shard   { return Shard{p.Run.Shard.Index, p.Run.Shard.Count} }
func (p Part) String() string { return fmt.Sprintf("%s (shard %s)", p.File, p.shard()) }

// ReadTimings takes the suites' times from the report of an earlier run or merge.
func ReadTimings(path string) (plan.Timings, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	run, err := report.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w; name the --json report of an earlier run or merge", path, err)
	}
	timings := plan.Timings{}
	for _, suite := range run.Suites {
		// Whole milliseconds, so that no machine rounds in a way of its own.
		timings[suite.Name] = time.Duration(min(max(0, suite.Seconds), plan.LongestTiming.Seconds())*1000) * time.Millisecond
	}
	return timings, nil
}
