// Package rig keeps the names that the released signatures of package controls spell out.
package rig

import "gdgate/internal/executor"

// The executor's types, by their released names.
type (
	Rig    = executor.Executor
	Job    = executor.Job
	Result = executor.Result
)
