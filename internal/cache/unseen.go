package cache

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
)

// A process learns the date, a file's time and its variables without a call that can be watched. So the code that
// it read is searched for the ways to ask. A match in code that never runs costs time, and never a result.

// unseen is what some code may depend on, although no read shows it.
type unseen struct {
	// timely says how the code asks for a time, or is "". Its result is then never reused.
	timely    string
	variables breadth
	// asksGit matters only where reads are assumed, since those leave out the repository.
	asksGit bool
}

func (u *unseen) add(other unseen) {
	u.timely = cmp.Or(u.timely, other.timely)
	u.variables = max(u.variables, other.variables)
	u.asksGit = u.asksGit || other.asksGit
}

// sign is a way to ask. A line without any of its hints, which are quick to find, cannot match.
type sign struct {
	hints   []string
	pattern *regexp.Regexp
}

func signOf(hints, pattern string) sign {
	return sign{strings.Fields(hints), regexp.MustCompile(pattern)}
}

// The signs in GDScript and C#. Ticks since the engine's start are left out: they tell no date.
var (
	engineTime = signOf("_from_system FromSystem get_unix_time get_system_time get_date get_time _time Time",
		`\bget_(?:unix_time|date|time|datetime)\w*_from_system\b|\bGet(?:UnixTime|Date|Time)\w*FromSystem\b|`+
			`\bget_(?:unix_time|system_time_m?secs)\b|\bOS\s*\.\s*get_(?:date|time|datetime)\b|`+
			`\bLocalTime\.now\b|\bDateTime\w*\.(?:Now|UtcNow|Today)\b|`+
			`\bget_(?:modified|access)_time\b|\bGet(?:Modified|Access)Time\b|(?:LastWrite|LastAccess|Creation)Time`)
	engineProgram = signOf("execute create_ Execute Process",
		`\bOS\s*\.\s*(?:execute|create_process|create_instance|Execute|CreateProcess)|\bProcess\.Start\b`)
	engineVariable = signOf("_environment Environment",
		`\b(?:(?:get|has)_environment|OS\.(?:Get|Has)Environment|GetEnvironmentVariables?)\b`)
	// speltVariable has its quotes escaped where a scene holds the script.
	speltVariable = regexp.MustCompile(`(?:_environment|Environment\w*)\(\s*&?\\?["']\w+\\?["']\s*\)`)
)

// programTime is the signs in a shell, Python, JavaScript, Ruby, Perl, Lua or PowerShell.
var programTime = sign{pattern: regexp.MustCompile(
	`\b(?:date|datetime|Date|DateTime|today|strftime|localtime|gmtime|EPOCH(?:REAL)?(?:SECONDS|TIME))\b|%\([^)]*\)T|%(?:DATE|TIME)%|` +
		`\btime(?:_ns)?\(|\bTime\.(?:now|new)\b|\bfrom time import\b|\bimport time as\b|` +
		`\b(?:st_|get|birth)?[mca]time(?:_ns|Ms)?\b|(?:LastWrite|LastAccess|Creation)Time|` +
		`\s-(?:nt|ot|[ac]?newer\w*|[mca]min|M)\s|(?:^|[;&|("` + "`" + `])\s*(?:stat|make|ninja)(?:$|[\s")])|\bls -\w*t|-checkend\b`)}

var programGit = signOf("git", `\bgit\b`)

// find returns the first match outside lines of comment, after blank has removed what is harmless.
func (s sign) find(code []byte, blank *regexp.Regexp) string {
	isHinted := func(text []byte) bool {
		return s.hints == nil || slices.ContainsFunc(s.hints, func(hint string) bool { return bytes.Contains(text, []byte(hint)) })
	}
	if !isHinted(code) {
		return ""
	}
	for line := range bytes.Lines(code) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//")) || !isHinted(line) {
			continue
		}
		if blank != nil {
			line = blank.ReplaceAll(line, nil)
		}
		if match := s.pattern.Find(line); match != nil {
			return strings.Trim(string(match), " \t;&|()\"`")
		}
	}
	return ""
}

func unseenInEngineCode(code []byte) unseen {
	found := unseen{timely: engineTime.find(code, nil)}
	if engineProgram.find(code, nil) != "" {
		found.add(unseenInProgram(code))
	}
	if engineVariable.find(code, speltVariable) != "" {
		found.variables = everything
	}
	return found
}

func unseenInProgram(code []byte) unseen {
	return unseen{timely: programTime.find(code, nil), variables: allButJob, asksGit: programGit.find(code, nil) != ""}
}

// by makes the sign into a reason for the user.
func (u unseen) by(source string) unseen {
	if u.timely != "" {
		u.timely = "it may depend on the date or a file's time: " + source + " has `" + u.timely + "`"
	}
	return u
}

var (
	engineCode  = strings.Fields(".gd .cs .tscn .tres .scn .res")
	programCode = strings.Fields(".sh .bash .zsh .fish .py .js .mjs .cjs .ts .rb .pl .pm .lua .php .awk .ps1 .bat .cmd")
	// timeTools are the programs whose work is to tell or to compare times.
	timeTools   = strings.Fields("date stat make gmake ninja")
	engineCache = regexp.MustCompile(`(?i)^\.(?:godot|import)/`)
)

// isHarmless is true of the engine's cache, and of the test frameworks, which ask for the date only to put it in their reports.
func isHarmless(name string) bool {
	return engineCache.MatchString(name) || project.InTestFramework(name)
}

// unseenBy searches the files that some work opened. Those of the engine count only if the engine ran.
func (s saving) unseenBy(work executor.Work, opened []string, engineRan bool) (found unseen) {
	engineRan = engineRan || len(work.Commands) == 0
	slices.Sort(opened) // for the same reason in each run
	for _, command := range work.Commands {
		found.add(unseenInProgram([]byte(command)).by("its command"))
	}
	if engineRan {
		for _, path := range slices.Concat(opened, s.compiledSources(opened)) {
			if slices.Contains(engineCode, filepath.Ext(path)) && !isHarmless(s.after.resourceName(path)) {
				found.add(s.search(path, unseenInEngineCode))
			}
		}
	}
	if found.variables == steeringOnly {
		return found
	}
	for _, path := range opened {
		if s.isOwnProgram(path, work) {
			found.add(s.search(path, unseenInProgram))
		} else if name := filepath.Base(path); slices.Contains(timeTools, name) && s.after.status(path).Stamp.Mode&0o111 != 0 {
			found.add(unseen{timely: name}.by("a program that it starts"))
		}
	}
	return found
}

// compiledSources lists the project's C# files if its assembly was loaded, since the engine need not open them.
func (s saving) compiledSources(opened []string) (paths []string) {
	isAssembly := func(path string) bool {
		return strings.HasPrefix(s.after.resourceName(path), ".godot/mono/") && s.after.status(path).IsFile()
	}
	if game := s.plan.Project; game != nil && slices.ContainsFunc(opened, isAssembly) {
		for _, file := range game.Files {
			if filepath.Ext(file.Path) == ".cs" {
				paths = append(paths, game.Abs(file.Path))
			}
		}
	}
	return paths
}

// isOwnProgram reports whether a file is a script of the user's. An interpreter's own library has every sign, used or not.
func (s saving) isOwnProgram(path string, work executor.Work) bool {
	isNamed := slices.ContainsFunc(work.Commands, func(command string) bool { return strings.Contains(command, filepath.Base(path)) })
	isOutside := filepath.IsAbs(s.places.name(path))
	switch {
	case isOutside && !isNamed, !s.after.status(path).IsFile(), isHarmless(s.after.resourceName(path)):
		return false
	case slices.Contains(programCode, filepath.Ext(path)):
		return true
	}
	head := headOf(path)
	isText := bytes.IndexByte(head, 0) < 0
	return bytes.HasPrefix(head, []byte("#!")) || isNamed && isText && filepath.Ext(path) == ""
}

// search looks at each file once. No file is searched in both ways.
func (s saving) search(path string, in func(code []byte) unseen) unseen {
	found, done := s.searched[path]
	if done || !s.after.status(path).IsFile() {
		return found
	}
	code, err := files.Read(path, files.SourceLimit)
	found = in(code).by(s.places.name(path))
	if isBinary := slices.Contains([]string{".res", ".scn"}, filepath.Ext(path)); err != nil && !isBinary {
		found.timely = s.places.name(path) + " could not be searched for uses of the date"
	}
	s.searched[path] = found
	return found
}
