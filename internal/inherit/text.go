package inherit

import (
	"path"
	"slices"
	"strings"
	"unique"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/surroundings"
)

// maxList is the size in bytes above which a list names folders in place of files.
const maxList = 12_000

var listLeads = []struct {
	kind Kind
	lead string
}{
	{Always, "# Project instructions to read\n\nRead these files before you do anything else, and follow them."},
	{Scoped, "# Project instructions for some files\n\nBefore you work on files to which one of these applies, read it, and follow it."},
	{Skill, "# Project skills\n\nWhen one of these fits your task, read its file first, and follow it. Relative paths in it start in its folder."},
}

// opening returns all of the share's text but the inlined files.
func (r *router) opening() handoff.Text {
	texts := []handoff.Text{{r.origins()}}
	if memory := r.share.Memory; memory != nil {
		text := handoff.Text{"# Your memory\n\nYour notes from earlier tasks start in `", memory.Index, "`. If that file exists, read it first."}
		if r.share.KeepsMemory {
			text = append(text, " Add to it what a later task should know, and keep it short.")
		}
		texts = append(texts, text)
	}
	for _, list := range listLeads {
		lines := r.list(list.kind, false)
		if lines.Len() > maxList && list.kind != Always {
			lines = r.list(list.kind, true)
		}
		if lines != nil {
			texts = append(texts, append(handoff.Text{list.lead, "\n"}, lines...))
		}
	}
	return handoff.Join(texts...)
}

// list returns the listed files of a kind, and opens each line with a line end.
func (r *router) list(kind Kind, byGroup bool) (lines handoff.Text) {
	groups := map[string]bool{"": true}
	for _, item := range r.share.Items {
		if item.Kind != kind || item.Route != Listed {
			continue
		}
		switch line := r.lineOf(item.File); {
		case line != "" && !byGroup:
			lines = append(lines, line)
		case !groups[item.Group] && !r.alters(item.Group):
			groups[item.Group] = true
			lines = append(lines, "\n- "+item.Group)
		}
	}
	return lines
}

type lineKey struct {
	file   *surroundings.File
	target string
}

// lineOf returns a file's line in a list, or "" if the client would alter it. All agents share it.
func (r *router) lineOf(file *surroundings.File) string {
	return disk.Once(r.disk, lineKey{file, r.target}, func() string {
		line := "\n- `" + file.Path + "`"
		switch {
		case r.alters(line):
			return ""
		case file.When == "" || r.alters(file.When):
			return line
		}
		return line + ": " + file.When
	})
}

func (r *router) inlined() handoff.Text {
	var texts []handoff.Text
	for _, item := range r.share.With(Inlined) {
		lead := "# Project instructions from `" + item.Path + "`\n\n"
		facts := r.factsOf(item.File)
		if dir := path.Dir(item.Real); dir != "." && facts.hasLinks {
			lead += "Relative links in them start in `" + dir + "`.\n\n"
		}
		texts = append(texts, handoff.Text{lead, item.Text, facts.closingFence})
	}
	return handoff.Join(texts...)
}

// fileFacts are what inlining a file needs to know of its text.
type fileFacts struct {
	hasLinks     bool
	closingFence string
}

type factsKey unique.Handle[string]

// factsOf searches a file once, however many agents inherit it.
func (r *router) factsOf(file *surroundings.File) fileFacts {
	return disk.Once(r.disk, factsKey(file.Content), func() fileFacts {
		return fileFacts{hasRelativeLink(file.Text), agentfile.CloseFence(handoff.Text{file.Text})}
	})
}

// origins says where the links and variables in an adopted prompt start, or returns "".
func (r *router) origins() string {
	a := r.agent
	if a.Original == nil {
		return ""
	}
	var sentences []string
	if hasRelativeLink(a.Prompt) {
		sentences = append(sentences, "Relative links above start in `"+path.Dir(a.Original.Path)+"`, or else in the project's folder.")
	}
	// Without its braces, no client takes the name for a variable of its own.
	if plugin, _, found := strings.Cut("./"+a.Original.Path, "/agents/"); found && a.Original.Home == "" && strings.Contains(a.Prompt, "CLAUDE_PLUGIN_ROOT") {
		sentences = append(sentences, "The variable CLAUDE_PLUGIN_ROOT stands for `"+path.Clean(plugin)+"`.")
	}
	if strings.Contains(a.Prompt, "CLAUDE_PROJECT_DIR") {
		sentences = append(sentences, "The variable CLAUDE_PROJECT_DIR stands for the project's folder.")
	}
	return strings.Join(sentences, " ")
}

func hasRelativeLink(text string) bool {
	return slices.ContainsFunc(slices.Concat(markdown.Links(text), markdown.FileReferences(text)), func(link markdown.Link) bool {
		name := link.Path()
		return strings.ContainsAny(name, "./") && !path.IsAbs(name)
	})
}
