package errorlog

import (
	"regexp"
	"strings"
)

var (
	compileError     = regexp.MustCompile(`(?:Parse|Compile) Error`)
	scriptDidNotLoad = regexp.MustCompile(`(?:Parse|Compile) Error:|Failed to load script|Can't load script|Attempt to open script|Failed loading (?:resource|scene)`)
	fileDidNotLoad   = regexp.MustCompile(`Parse Error|Failed loading resource|Resource file not found|No loader found|Cannot open file|` +
		`Can't load dependency|Unrecognized UID|invalid unicode|Shader compilation failed|Cannot get class`)
	dependencyFailed = regexp.MustCompile(`Failed to compile depended scripts`)
	consequence      = regexp.MustCompile(`Failed to load script|Failed loading resource|Shader compilation failed|` +
		`Could not (?:resolve|parse|preload) (?:global class|class|script|super class|external class member|resource)|Attempt to open script|` +
		`Failed to instantiate an autoload|Nonexistent function 'new' in base 'GDScript'`)
)

// MeansCompileError reports whether a message comes from reading a file, rather than from running it.
func MeansCompileError(message string) bool { return compileError.MatchString(message) }

// MeansScriptDidNotLoad reports whether a message of a running suite shows that some script was never compiled.
func MeansScriptDidNotLoad(message string) bool { return scriptDidNotLoad.MatchString(message) }

// MeansFileDidNotLoad reports whether a plain ERROR, while a file is loaded, says that it or something it needs did not load.
func MeansFileDidNotLoad(message string) bool { return fileDidNotLoad.MatchString(message) }

// MeansDependencyFailed reports whether a script failed only because another that it uses did.
func MeansDependencyFailed(message string) bool { return dependencyFailed.MatchString(message) }

// MeansConsequence reports whether a message only repeats that something else is broken.
func MeansConsequence(message string) bool {
	return MeansDependencyFailed(message) || consequence.MatchString(message)
}

var unknownName = regexp.MustCompile(`(?:Identifier|The identifier) "([^"]+)" (?:not|isn't) declared|Could not find (?:type|base class) "([^"]+)"|` +
	`Identifier not found: (\S+)|Function "([^"(]+)\(\)" not found in base self`)

// UnknownName returns the name that a compile error says is not declared, or "".
func UnknownName(message string) string {
	if parts := unknownName.FindStringSubmatch(message); parts != nil {
		return strings.Join(parts[1:], "")
	}
	return ""
}

// MeansTypeNotInferred reports whether a declaration with := failed because its value has no type.
func MeansTypeNotInferred(message string) bool {
	return strings.Contains(message, "Cannot infer the type of")
}

// MeansNodeNotFound reports whether get_node was given a path that leads nowhere.
func MeansNodeNotFound(message string) bool { return strings.Contains(message, "Node not found") }
