package audit

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/piecefiles"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/toolset"
	"github.com/skillgen/skillgen/internal/words"
)

// fileCheck says whether the files that skills name are within an agent's reach.
type fileCheck struct {
	disk    *disk.FS
	catalog *source.Catalog // Empty. It places the skills of hand-written agents.
	placing sync.Mutex      // The catalog grows as it does so.
}

func newFileCheck(d *disk.FS) *fileCheck {
	catalog, _ := source.Scan(d, nil) // With no source there is no problem.
	return &fileCheck{disk: d, catalog: catalog}
}

type textKey string

// read finds the files that a piece names, once for all the agents that share it.
func (c *fileCheck) read(tile *piecefiles.Tile, piece *handoff.Piece, skill bool) *text {
	return disk.Once(c.disk, textKey(piece.Path), func() *text {
		return findMentions(c.disk, tile, piecefiles.Piece{Piece: piece, Skill: skill})
	})
}

func (c *fileCheck) filesAround(dir string) *piecefiles.Tile {
	c.placing.Lock()
	defer c.placing.Unlock()
	return c.catalog.FilesAround(dir)
}

// checkAgent checks the skills that a hand-written agent gets. Agents may be checked side by side.
func (c *fileCheck) checkAgent(agent *Agent) {
	warn := func(warning *diag.Problem) { agent.Warnings.Add(warning) }
	for _, skill := range agent.Skills {
		if skill.State == generators.SkillLost || skill.Body.Path == "" {
			continue
		}
		piece := &handoff.Piece{Path: skill.Body.Path, Text: skill.Body.Text, Line: skill.Body.Line}
		text := c.read(c.filesAround(path.Dir(piece.Path)), piece, true)
		warn(text.missingWarning())
		warning := text.toolWarning(agent.Name, agent.Tools)
		if warning == nil && len(skill.Lacks) > 0 {
			warning = allowedToolsWarning(agent.Name, skill)
		}
		warn(warning)
		if c.disk.IgnoredBy(agent.Pos.File) == "" { // A clone that lacks the agent too misses nothing.
			warn(c.ignoredWarning(text, append([]mention{{Path: text.Path}}, text.files...), nil))
		}
	}
}

func (t *text) missingWarning() *diag.Problem {
	if len(t.missing) == 0 {
		return nil
	}
	return diag.Warnf(t.Pos(t.missing[0].Offset), "this text links to files that do not exist: %s", t.list(t.missing)).
		WithCode(diag.MissingFile).Hint("add the file, or correct the link")
}

const toolRemedy = "add the tool to the agent's `tools`, or give the skill to an agent that has it"

var (
	scriptEndings = []string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1"}
	runsIt        = lazy.Regexp(`(?i)\b(run|execute|python3?|bash|sh|node|bun|deno|tsx|ruby|pwsh)\s|(^|[\s` + "`" + `])\./\S+\.sh`)
)

// toolWarning is for a text that has the agent run or read a file, with no tool
// to do so. Nil tools are all.
func (t *text) toolWarning(agent string, tools []handoff.Tool) *diag.Problem {
	if toolset.Has(tools, handoff.Execute) {
		return nil
	}
	for _, file := range t.files {
		var need string
		switch {
		case slices.Contains(scriptEndings, path.Ext(file.Path)) && runsIt().MatchString(lineAt(t.Text, file.Offset)):
			need = "a shell to run"
		case !toolset.CanRead(tools):
			need = "a tool to read"
		default:
			continue
		}
		return diag.Warnf(t.Pos(file.Offset), "agent %q lacks %s %s", agent, need, t.relative(file.Path)).WithCode(diag.MissingTool).Hint(toolRemedy)
	}
	return nil
}

func allowedToolsWarning(agent string, skill *generators.AuditedSkill) *diag.Problem {
	var names []string
	for _, tool := range skill.Lacks {
		names = append(names, tool.Name)
	}
	return diag.Warnf(skill.Lacks[0].Pos, "agent %q lacks what this skill uses: %s", agent, words.ShortList(names)).
		WithCode(diag.MissingTool).Hint(toolRemedy)
}

// ignoredWarning is for a text whose files a clone lacks, or is nil. tile is nil
// for a hand-written agent's skill.
func (c *fileCheck) ignoredWarning(t *text, files []mention, tile *handoff.Tile) *diag.Problem {
	rule := func(file mention) string { return c.disk.IgnoredOnTheWay(asDelivered(tile, file.Path)) }
	lost := slices.DeleteFunc(slices.Clone(files), func(file mention) bool { return rule(file) == "" })
	if len(lost) == 0 {
		return nil
	}
	warning := diag.Warnf(t.Pos(lost[0].Offset), "a clone lacks what git ignores (%s): %s", rule(lost[0]), t.list(lost)).WithCode(diag.IgnoredFile)
	if tile != nil && tile.Bundle == "" && c.disk.LeftOutBy(lost[0].Path) == "" {
		return warning.Hint("set `bundle` to a folder that you commit, and run `skillgen`")
	}
	return warning.Hint("if the files are private, have the text do without them; if not, correct that line")
}

// asDelivered returns the path at which an agent looks for a file.
func asDelivered(tile *handoff.Tile, name string) string {
	if tile == nil || tile.Dir != "." && !strings.HasPrefix(name, tile.Dir+"/") {
		return name
	}
	return tile.Locate(name)
}
