package claude

import (
	"io/fs"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/par"
)

const wording survey.Client = "Claude Code"

// clientVersion is the one that the tests hold the rules against.
const clientVersion = "2.1.358"

// Audit implements [generators.Auditor].
func (Generator) Audit(tree generators.Tree) []*generators.AuditedAgent {
	skills := newAuditor(tree)
	agents := skills.agents()
	skills.readAhead(agents)
	found := make([]*generators.AuditedAgent, len(agents))
	for i, agent := range agents {
		agent.finish(skills)
		found[i] = agent.AuditedAgent
	}
	return found
}

// Inspect judges the project's manifests and settings. It is for skillgen's own commands.
func (Generator) Inspect(tree generators.Tree) client.Inspection {
	m := newModel(tree)
	found := client.Inspection{Version: string(wording) + " " + clientVersion}
	for _, plugin := range m.plugins.All() {
		found.Findings.Add(refusalOf(tree.FS, plugin).loss)
	}
	if file := survey.Read(tree.FS, m.settings().path); file.Err == nil {
		found.Findings.Add(jsonc.WarnUnlessStrict(file.Path, file.Text))
	}
	for _, dir := range m.inStarts(agentsDir) {
		bare, unopened := survey.Bare(tree.FS, dir, func(file survey.File) bool { return readAudited(tree.FS, file, nil) != nil })
		found.Bare = append(found.Bare, bare...)
		found.Findings.Add(unopened...)
	}
	return found
}

// Claims implements [generators.Roster].
func (Generator) Claims(fsys fs.FS, skip func(string) bool) (claims []generators.Listed) {
	for file := range survey.HandWritten(fsys, survey.Markdown(fsys, agentsDir), skip) {
		if agent := readAudited(fsys, file, nil); agent != nil && agent.Loss == nil {
			claims = append(claims, generators.Listed{Name: agent.Name, Pos: agent.Pos})
		}
	}
	return claims
}

// finish judges the tools and the skills of an agent that loads.
func (a *audited) finish(skills *auditor) {
	access := readAccess(a.seen.Fields)
	if a.Loss == nil {
		a.checkDenied(skills.settings())
	}
	if a.Loss == nil {
		a.checkTools(access, skills.settings().Permissions.Deny)
	}
	var plugins []*survey.Plugin
	for _, skill := range a.Skills {
		skill.Mark = "<command-name>" + skill.Name + "</command-name>"
		found := skills.find(skill.Name, a.plugin)
		if found == (lookup{}) && skill.Name == "security-review" {
			a.Call = "" // This bundled skill needs the git history, which a proof's copy lacks.
		}
		if found.skill != nil {
			skill.Body = found.skill.body
			plugins = append(plugins, found.skill.plugin)
		}
		if a.Loss == nil {
			a.judge(skill, found, access)
		}
	}
	a.Setup = skills.setup(a.plugin, plugins)
	if a.Loss != nil {
		return
	}
	a.Tools = access.abilities()
	a.Reach = func(name string) (exists, callable bool) {
		found := skills.find(name, a.plugin)
		return found.skill != nil, access.has("Skill") && (found.fault == nil || found.fault.Code == codeSkillPaths)
	}
	if !a.Generated { // The generator has warned of its own agents.
		a.warnOfAgent(access)
	}
}

// unread says why Claude Code does not see all of the front matter, or returns nil.
func (a *audited) unread(code string) *survey.Fault {
	switch {
	case !a.seen.opened:
		return survey.Unopened(code, a.file, nil)
	case a.seen.cut.File != "":
		return a.seen.cutFault(code, a.file)
	case a.seen.err != nil:
		return survey.NotYAML(code, a.file.Repair(format.Knows), a.seen.Block, a.seen.err)
	}
	return nil
}

func (a *audited) warnOfAgent(access access) {
	reported := slices.ContainsFunc(a.Skills, func(s *generators.AuditedSkill) bool { return s.Loss != nil && s.Loss.Code == codeSkillUnread })
	if fault := a.unread(codeFrontMatter); fault == nil {
		a.warnOfTools(access)
	} else if !reported || access.all && a.written != nil && !readAccess(a.written.Fields).all {
		warning := diag.Warnf(fault.Pos, "Claude Code does not read all the fields of agent %q: %s", a.Name, fault.Message)
		a.Warnings.Add(diag.Attach(warning.WithCode(codeFrontMatter).Hint("%s", fault.Remedy), diag.FixOf(fault)))
	}
	if at := findAskUser(a.Prompt.Text); at >= 0 {
		a.warnOfAskUser(a.Prompt.Pos(at), "agent", a.Name)
	} else if slices.Contains(front.Names(a.seen.Value("tools")), askUser) {
		a.warnOfAskUser(a.seen.Pos("tools"), "agent", a.Name)
	}
}

func (a *audited) warnOfAskUser(pos handoff.Pos, kind, name string) {
	a.Warnings.Warnf(pos, "the %s %q relies on %s, which a sub-agent cannot use", kind, name, askUser).
		WithCode(codeAskUser).Hint("take the tool out, and have the agent put its questions in its report")
}

// readAhead reads the project's skills that the agents list, side by side.
func (c *auditor) readAhead(agents []*audited) {
	var entries []*entry
	for _, agent := range agents {
		for _, skill := range agent.Skills {
			entries = append(entries, c.shelf(nil).byName[skill.Name]...)
		}
	}
	par.Each(entries, func(_ int, e *entry) { e.read() })
}
