package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

const (
	skillFile = "SKILL.md"
	// maxDepth is how far below a folder skills are looked for.
	maxDepth = 3
)

// openFolder reads a plain folder of Agent Skills as a tile.
func (t *Tile) openFolder() {
	depth := maxDepth
	if base := path.Base(t.Dir); base == "." || base == ".." { // A whole repository has examples and tests.
		depth = 1
	}
	(&manifest{Tile: t, seen: map[declared]*Entry{}}).addSkills(t.Dir, Entry{Skill: true, pos: t.Pos}, depth)
}

// addFolder adds the rules or skills in a folder that a manifest names, or
// that it has by default.
func (m *manifest) addFolder(dir string, like Entry, named bool) {
	dir, err := m.disk.Find(dir)
	if err == nil {
		_, err = m.disk.List(dir)
	}
	switch {
	case disk.Missing(err) && m.disk.Has(dir):
		m.fail(diag.Errorf(like.pos(), "%s is neither a Markdown file nor a folder", dir).Hint("name a .md file"))
		return
	case err != nil:
		if like.Alias = path.Base(dir); m.includes(&like) || m.disk.Has(dir) {
			m.fail(disk.Problem(like.pos(), dir, err))
		}
		return
	}
	found := 0
	switch {
	case !like.Skill:
		found = m.addRules(dir, like)
	case dir == m.Dir: // Deeper down lie examples and tests.
		found = m.addSkills(dir, like, 1)
	default:
		found = m.addSkills(dir, like, maxDepth)
	}
	if found == 0 && named {
		m.Problems.Warnf(like.pos(), "the folder %s holds nothing to deliver", dir).WithCode(diag.EmptyFolder).Hint("correct the path, or remove it from the manifest")
	}
}

// visible lists a folder without what tools leave in it, such as Tessl's links.
func (m *manifest) visible(dir string, like Entry) []fs.DirEntry {
	entries, err := m.disk.List(dir)
	if err != nil && !disk.Missing(err) {
		m.fail(disk.Problem(like.pos(), dir, err))
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || strings.HasPrefix(e.Name(), "tessl__") || e.Name() == "node_modules"
	})
}

func (m *manifest) addRules(dir string, like Entry) (found int) {
	like.Key = ""
	for _, entry := range m.visible(dir, like) {
		name := path.Join(dir, entry.Name())
		switch {
		case !entry.IsDir() && isMarkdown(name):
			m.add(name, like)
			found++
		case entry.IsDir() && dir != m.Dir:
			m.below = append(m.below, name)
		}
	}
	return found
}

// warnUnread warns of Markdown files at or below dir that nothing declares.
func (m *manifest) warnUnread(dir string, depth int) {
	for _, entry := range m.visible(dir, Entry{pos: m.Pos}) {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() && depth > 0 {
			m.warnUnread(name, depth-1)
		} else if isMarkdown(name) && m.seen[declared{name, false}] == nil && m.seen[declared{name, true}] == nil {
			m.Problems.Warnf(m.Pos(), "the Markdown files in %s are not read as rules", dir).WithCode(diag.UnreadRules).Hint("if they are rules, list that folder in the manifest too")
		}
	}
}

// addSkills adds the skill in dir or else those below it, down to depth. What
// lies below a skill is its own, unless dir is known to be a folder of skills.
func (m *manifest) addSkills(dir string, like Entry, depth int) (found int) {
	entries := m.visible(dir, like)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), skillFile) }) {
		m.add(path.Join(dir, skillFile), like)
		if found++; !strings.EqualFold(path.Base(dir), "skills") && (dir != m.Dir || m.Manifest != "") {
			return found
		}
		depth = min(depth, 1)
	}
	like.Key = ""
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 && !isMarkdown(name) && depth > 0 {
			if resolved, err := m.disk.Real(name); err == nil && !m.disk.Has(resolved) {
				m.Problems.Warnf(diag.Pos{File: name}, "the link %s leads nowhere, so no skill is read from it", name).WithCode(diag.DanglingLink).Hint("mend or remove it")
			}
		} else if !entry.IsDir() || depth == 0 {
			continue
		}
		found += m.addSkills(name, like, depth-1)
	}
	return found
}
