package output

import (
	"runtime"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/words"
)

// WarnUnportable warns of the paths that Windows cannot hold. Git fails to check out
// a commit that has one there, so every system warns.
func WarnUnportable(artifacts []*Artifact) (problems diag.List) {
	for _, a := range artifacts {
		fault := windowsFault(a.Path)
		if fault == "" {
			continue
		}
		remedy := "give the output another path"
		if a.IsCopy {
			remedy = "rename its original, or exclude the piece"
		}
		problems.Warnf(diag.Pos{File: a.Path}, "git cannot check this file out on Windows, because a name in its path %s", fault).
			WithCode(diag.WindowsName).Hint("%s; if no one uses Windows, put this code under `allow`", remedy)
	}
	return problems
}

// WarnOfIgnoredEntries warns of the shared JSON files whose client would not see
// skillgen's entries, because of what the user has written around them.
func WarnOfIgnoredEntries(d *disk.FS, artifacts []*Artifact) (problems diag.List) {
	for _, a := range artifacts {
		if a.Kind == generators.Merge && !a.Skipped() {
			problems.Add(WhyEntriesAreIgnored(d, a.Path)...)
		}
	}
	return problems
}

// WhyEntriesAreIgnored returns the reasons why a client runs no hook of its settings file.
func WhyEntriesAreIgnored(d *disk.FS, file string) (warnings diag.List) {
	if in, err := d.ReadText(file); err == nil {
		warnings.Add(jsonc.WarnUnlessStrict(file, in.Text), warnIfHooksOff(file, in.Text))
	}
	return warnings
}

func warnIfHooksOff(file, text string) *diag.Problem {
	doc, _ := jsonc.Parse(file, text)
	if doc == nil {
		return nil
	}
	off := jsonc.Member(doc.Root, "disableAllHooks")
	if off == nil || off.Value.Kind() != 't' {
		return nil
	}
	return diag.Warnf(doc.Pos(off), "the client runs no hooks, so skillgen's hooks check and deliver nothing").
		WithCode(diag.HooksOff).Hint("remove `disableAllHooks`, or set `hooks: false` for the target")
}

// cannotExist reports whether this system has no file of that name. Opening it
// could reach a device, or another file.
func cannotExist(name string) bool { return runtime.GOOS == "windows" && windowsFault(name) != "" }

// windowsFault says what keeps a path from being a file's on Windows, or returns "".
func windowsFault(name string) string {
	for part := range strings.SplitSeq(name, "/") {
		switch i := strings.IndexFunc(part, isForbiddenOnWindows); {
		case i >= 0:
			return "has the character `" + part[i:i+1] + "`"
		case strings.HasSuffix(part, "."), strings.HasSuffix(part, " "):
			return "ends in a dot or a space"
		case words.IsWindowsDevice(part):
			return "is that of a device"
		}
	}
	return ""
}

func isForbiddenOnWindows(r rune) bool {
	switch r {
	case '<', '>', ':', '"', '|', '?', '*', '\\':
		return true
	}
	return r < ' '
}
