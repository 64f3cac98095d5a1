package copilot

import (
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
)

// coverOriginals keeps the CLI from loading the Claude Code files that agents
// were adopted from. It would offer such a file beside ours, and take its model.
//
// The CLI skips a file there if its own folder has one at the same
// subpath. Where no agent's file is at that subpath, a hidden one is put there.
func coverOriginals(plan *handoff.Plan, problems *generators.Problems) (covers []generators.File) {
	taken := map[string]string{} // By the path in lower case, as some file systems see it.
	for _, a := range plan.Agents {
		taken[agentPath(a.Name)] = ownPath(a)
	}
	for _, a := range plan.Agents {
		cover := coverPath(a)
		other := taken[strings.ToLower(cover)]
		switch {
		case cover == "" || cover == other:
		case other != "":
			problems.Errorf(a.Pos, "agent %q: Copilot would also load %s, and the file that prevents it differs from %s only in letter case", a.Name, a.Original.Path, other).
				WithCode(codeOriginal).Hint("rename it to %s/%s.md", claudeAgentsDir, a.Name)
		default:
			taken[strings.ToLower(cover)] = cover
			covers = append(covers, coverFile(cover, a))
		}
	}
	return covers
}

// coverPath returns the path that hides the agent's original, or "" if Copilot
// does not load that.
func coverPath(a *handoff.Agent) string {
	if a.Original == nil {
		return ""
	}
	subpath, loaded := strings.CutPrefix(a.Original.Path, claudeAgentsDir+"/")
	if !loaded {
		return ""
	}
	return agentPath(strings.TrimSuffix(strings.TrimSuffix(subpath, agentSuffix), ".md"))
}

// ownPath returns the agent's file. It takes the original's letter case, if that
// lets it cover the original.
func ownPath(a *handoff.Agent) string {
	if cover := coverPath(a); strings.ToLower(cover) == agentPath(a.Name) {
		return cover
	}
	return agentPath(a.Name)
}

func coverFile(path string, a *handoff.Agent) generators.File {
	fields := agentfile.Identity(a.Name+".original", "Not for use. Keeps Copilot from loading "+a.Original.Path+".")
	fields = append(fields, handoff.Field{Key: "tools", Value: []any{}})
	body := handoff.Text{"Say only that the task is for the agent `" + a.Name + "`."}
	return agentfile.Markdown(path, append(fields, preload.Hidden()...), body)
}
