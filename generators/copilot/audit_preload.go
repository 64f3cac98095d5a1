package copilot

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/surroundings"
	"github.com/skillgen/skillgen/internal/toolset"
	"github.com/skillgen/skillgen/internal/words"
)

// finish judges the skills of an agent that loads.
func (a *audited) finish(skills *catalog) {
	for _, skill := range a.Skills {
		skill.Mark = `<skill-context name="` + skill.Name + `">`
		found := skills.find(skill.Name)
		if found.skill != nil {
			skill.Body = found.skill.body
		}
		if a.Loss == nil {
			a.judge(skill, found)
		}
	}
	if a.Loss != nil {
		return
	}
	access := readAccess(a.seen.Fields)
	a.Tools = access.abilities()
	a.Reach = func(name string) (exists, callable bool) {
		found := skills.find(name)
		offered := found.fault == nil && found.skill != nil && !found.skill.hidden
		return found.skill != nil, access.has("skill") && (offered || found.outside)
	}
	a.warnOfInstructions(skills.tree.FS)
	a.warnOfSize()
	wording.WarnOfLimit(a.AuditedAgent, a.unreadLimit(access))
	if skills.plugin == nil {
		a.warnOfNoInstructions(skills.tree)
	}
}

func (a *audited) judge(skill *generators.AuditedSkill, found lookup) {
	switch {
	case !slices.Contains(front.Strings(a.seen.Value("skills")), skill.Name):
		joined := survey.Faultf(codeSkillMissing, a.Pos, "one item of the list has several names").Hint("give each skill an item of its own")
		fault := cmp.Or(survey.MisspeltSkills(codeSkillMissing, a.file, a.written), diag.Attach(joined, a.file.Repair(nil).List("skills")))
		wording.Lose(a.AuditedAgent, skill, fault)
	case found.outside:
		skill.State = generators.SkillUnknown
	case found.listAs != "":
		wording.Lose(a.AuditedAgent, skill, survey.Relist(found.fault, a.file, skill.Name, found.listAs))
	case found.fault != nil:
		wording.Lose(a.AuditedAgent, skill, found.fault)
	default:
		skill.State = generators.SkillDelivered
	}
}

// unreadLimit returns why the agent has a tool that its file means to keep from it, or nil.
func (a *audited) unreadLimit(access access) *survey.Fault {
	const remedy = "give `tools` a list of only those that it may use"
	has := func(written string) bool {
		name, _, _ := strings.Cut(written, "(")
		row, _ := tools.Find(name)
		return access.all || row.Gives() && toolset.Has(a.Tools, row.Ability)
	}
	for _, field := range a.seen.Fields {
		denies := front.IsSpelling(field.Key, "disallowedTools") && slices.ContainsFunc(front.Names(field.Value), has)
		if denies || front.IsSpelling(field.Key, "permissionMode") && field.Value == "plan" && (has("Edit") || has("Write")) {
			return front.Unclear(field.Pos, "it does not read `%s`", field.Key).Hint(remedy)
		}
	}
	if !access.all {
		return nil
	}
	return survey.UnreadLimit(a.file, a.written, format)
}

// warnOfNoInstructions is for an agent that says neither yes nor no to the project's instructions.
func (a *audited) warnOfNoInstructions(tree generators.Tree) {
	d, onDisk := tree.FS.(*disk.FS)
	_, decided := a.seen.Get(instructionsSwitch)
	if !onDisk || decided || a.Generated || a.isForVSCode() || a.seen.Value("omitClaudeMd") == true {
		return
	}
	type key string
	files := disk.Once(d, key(tree.Starts[0]), func() (files []string) {
		for _, start := range tree.Starts {
			for _, file := range instructionsInBoth(surroundings.NewFinder(d, start)).Always {
				if file.Text != "" {
					files = append(files, file.Path)
				}
			}
		}
		return files
	})
	if files != nil {
		warning := diag.Warnf(a.Pos, "agent %q does not get %s in %s", a.Name, words.ShortList(files), wording).WithCode(codeNoInstructions).
			Hint("add `%s: true` to its front matter, or `false` if it needs none", instructionsSwitch)
		a.Warnings.Add(diag.Attach(warning, a.file.Repair(nil).Add(instructionsSwitch, "true")))
	}
}

// warnOfSize is for an agent that its preloads make too large to run. The exact
// limit depends on the model.
func (a *audited) warnOfSize() {
	const limit = 150_000 // 100,000 bytes arrive whole, and a prompt of 188,000 did not start.
	size := len(a.Prompt.Text)
	for _, skill := range a.Skills {
		if skill.State == generators.SkillDelivered {
			size += len(skill.Body.Text)
		}
	}
	if size > limit && !a.Generated {
		a.Warnings.Warnf(a.Pos, "agent %q has %d bytes with its skills, and Copilot does not start an agent that is too large for the model", a.Name, size).
			WithCode(codeSize).Hint("list fewer skills, or move a part of them into files that the agent reads when it needs them")
	}
}

// warnOfInstructions is for an agent that asks for the repository's instructions.
// It gets their text, but not what they refer to.
func (a *audited) warnOfInstructions(fsys fs.FS) {
	if a.seen.Value("include-custom-instructions") != true {
		return
	}
	file := survey.Read(fsys, ".github/copilot-instructions.md")
	text := generators.Passage{Path: file.Path, Text: file.Text}
	begin, end := strings.Index(text.Text, generators.BlockBegin), strings.Index(text.Text, generators.BlockEnd)
	for _, reference := range markdown.FileReferences(text.Text) {
		if begin < 0 || reference.Offset < begin || reference.Offset > end { // Our own block is for the parent.
			a.Warnings.Warnf(text.Pos(reference.Offset), "agent %q gets these instructions, but not the text of %s", a.Name, reference.Target).
				WithCode(diag.Reference).Hint("replace the reference with the text")
		}
	}
}
