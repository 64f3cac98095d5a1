package survey

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/skillindex"
	"github.com/skillgen/skillgen/internal/words"
)

// This file has the faults of a skill that an agent lists.

// meantSkills also returns those under a misspelt key, if the project has one of them.
func meantSkills(fsys fs.FS, doc *front.Document) []generators.Listed {
	field, misspelt := doc.Misspelt("skills")
	if !misspelt {
		return doc.Skills()
	}
	listed := doc.SkillsUnder(field.Key)
	if slices.ContainsFunc(listed, func(l generators.Listed) bool { return skillindex.OfProject(fsys).First(l.Name) != "" }) {
		return listed
	}
	return nil
}

// MisspeltSkills returns the fault of a list that is under another key than `skills`, or nil.
func MisspeltSkills(code string, file File, doc *front.Document) *Fault {
	field, misspelt := doc.Misspelt("skills")
	if !misspelt {
		return nil
	}
	fault := Faultf(code, field.Pos, "the client does not read `%s`", field.Key).Hint("spell the key `skills`")
	return diag.Attach(fault, file.Repair(nil).Key("skills"))
}

// Missing returns the fault of a skill that is not in the folder dir. stray is
// its file elsewhere in the project, if it has one; known are the skills in dir.
func Missing(code, name, dir, stray string, known []string) *Fault {
	want := path.Join(dir, path.Base(name))
	fault := Faultf(code, handoff.Pos{}, "there is no %s", path.Join(dir, name, layout.SkillFile))
	near := slices.IndexFunc(known, func(other string) bool { return other != name && isTypo(name, other) })
	switch {
	case stray != "" && path.Base(stray) != layout.SkillFile && path.Dir(stray) == want:
		fault.Message = "its file is spelt " + path.Base(stray) + ", which is lost on Linux, and found only where letter case is ignored"
		return diag.Attach(fault.Hint("rename %s to %s", stray, layout.SkillFile), repair.Move(stray, path.Join(want, layout.SkillFile), nil))
	case stray != "" && path.Dir(stray) != want:
		fault.Message = "it is in " + path.Dir(stray) + ", where the client does not look"
		fault.Hint("move that folder to %s", want)
		if path.Base(name) != name {
			fault.Remedy += ", and list it as " + path.Base(name)
		}
		return diag.Attach(fault, repair.Refusal("other tools may look for the skill where it is"))
	case near >= 0:
		return fault.Hint("did you mean %s? If not, add the skill or take it off the list", known[near])
	}
	return fault.Hint("add the skill, or take it off the list")
}

// isTypo tells a slip from another skill whose name has a word in common.
func isTypo(a, b string) bool {
	const slip = 2
	a, b = strings.ToLower(a), strings.ToLower(b)
	if len(a) <= 2*slip {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= slip && len(b) <= slip
}

// Relist makes a fault's fix list a skill under another name, and returns the fault.
func Relist(fault *Fault, agent File, old, name string) *Fault {
	fix := agent.Repair(nil).Names("skills", map[string]string{old: name})
	if move := diag.FixOf(fault); move != nil && move.From != "" && fix != nil {
		fix = repair.Move(move.From, move.To, fix)
	}
	return diag.Attach(fault, fix)
}

// Respelt returns the only one of known that name differs from in letter case, in its
// marks, or by being a path to it; or "".
func Respelt(name string, known []string) string {
	base := strings.TrimSuffix(strings.TrimSuffix(name, "/"), "/"+layout.SkillFile)
	if layout.IsSkillsFolder(path.Dir(base)) || path.Dir(base) == "/" {
		base = path.Base(base)
	}
	slug := words.Slug(strings.TrimSuffix(base, ".md"))
	alike := slices.Compact(slices.DeleteFunc(slices.Clone(known), func(other string) bool { return words.Slug(other) != slug }))
	if len(alike) != 1 || alike[0] == name || slug == "" {
		return ""
	}
	return alike[0]
}
