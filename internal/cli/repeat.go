package cli

import (
	"fmt"
	"strings"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// use is a kind of command line that gdgate writes.
type use int

const (
	// inAdvice is any command that the user is told to run next.
	inAdvice use = 1 << iota
	// inRerun runs one red suite again.
	inRerun
	inHook
)

// carriedFlag is a common flag: what it was given, what it asks of a run, and where it is repeated.
type carriedFlag struct {
	// prefix stands before each value. A switch has one empty value.
	prefix string
	values []string
	ask    func(*plan.Request)
	uses   use
}

func (a *app) carriedFlags() []carriedFlag {
	const everywhere = inAdvice | inRerun | inHook
	return []carriedFlag{
		{"-C ", givenIf(a.Dir != "", a.Dir), nil, inAdvice | inRerun},
		{"--staged", givenIf(a.Staged, ""), nil, inRerun},
		{"--godot=", givenIf(a.Godot != "", a.absoluteEngine()), func(r *plan.Request) { r.Godot = a.Godot }, everywhere},
		{"--strict", givenIf(a.Strict, ""), func(r *plan.Request) { r.Strict = true }, everywhere},
		{"--timeout=", given(a.Timeout), func(r *plan.Request) { r.Timeout = *a.Timeout }, everywhere},
		{"--jobs=", given(a.Jobs), func(r *plan.Request) { r.Jobs = *a.Jobs }, inAdvice | inHook},
		{"--tag=", a.Tag, func(r *plan.Request) { r.Tags = a.Tag }, inAdvice | inHook},
		{"--skip-tag=", a.SkipTag, func(r *plan.Request) { r.SkipTags = a.SkipTag }, everywhere},
	}
}

func givenIf(set bool, value string) []string {
	if !set {
		return nil
	}
	return []string{value}
}

func given[T time.Duration | int | int64](value *T) []string {
	if value == nil {
		return nil
	}
	return []string{fmt.Sprint(*value)}
}

// request is what the common flags ask for.
func (a *app) request(filters ...string) *plan.Request {
	request := &plan.Request{Selection: plan.Selection{Filters: filters, From: a.cwd}, Live: a.Live}
	for _, flag := range a.carriedFlags() {
		if len(flag.values) > 0 && flag.ask != nil {
			flag.ask(request)
		}
	}
	return request
}

// resolve joins a plan with the common flags.
func (a *app) resolve(p *plan.Plan, filters ...string) (*plan.Resolved, error) {
	return plan.Resolve(p, *a.request(filters...))
}

// repeated is the flags of this call for one use, with each value as spell writes it.
func (a *app) repeated(wanted use, spell func(value string) string) (words []string) {
	for _, flag := range a.carriedFlags() {
		for _, value := range flag.values {
			if flag.uses&wanted != 0 {
				words = append(words, flag.prefix+spell(value))
			}
		}
	}
	return words
}

// commandLine is a command of gdgate's with the flags of this call, as the shell must read it.
func (a *app) commandLine(command string, wanted use) string {
	return strings.Join(append([]string{"gdgate", command}, a.repeated(wanted, func(value string) string {
		if value == "" {
			return ""
		}
		return text.ShellWord(value)
	})...), " ")
}

// advice is a command to run next, quoted for a message.
func (a *app) advice(command string) string { return "`" + a.commandLine(command, inAdvice) + "`" }
