package source

import (
	"path"

	"github.com/skillgen/skillgen/internal/diag"
)

// tesslTile reads either of Tessl's two manifests.
type tesslTile struct {
	*manifest
	below []string // The subfolders of the folders of rules.
}

func (m *manifest) readTile(format string) {
	t := &tesslTile{manifest: m}
	root := m.doc.Root
	rules, steering, skills := m.get(root, "rules"), m.get(root, "steering"), m.get(root, "skills")
	hasDefaults := format == tesslPlugin // A tile.json may keep other files in rules/.

	m.eachPath(rules, Entry{}, t.addPath)
	m.eachPath(steering, Entry{}, t.addPath)
	if hasDefaults && rules == nil && steering == nil {
		m.addDefault("rules", false, t.findRules)
	}
	m.eachPath(skills, Entry{Skill: true}, t.addPath)
	if hasDefaults && skills == nil {
		m.addDefault("skills", true, t.findSkills)
	}
	for _, dir := range t.below {
		t.warnOfUnread(dir, maxDepth)
	}
}

func (t *tesslTile) addPath(name string, like Entry) {
	find := t.findRules
	if like.Skill {
		find = t.findSkills
	}
	if isMarkdown(name) {
		t.add(name, like)
	} else if t.addFolder(name, like, find) {
		t.warnOfEmpty(name, like)
	}
}

func (t *tesslTile) findSkills(w *walker, dir string) []string {
	if dir == t.Dir { // Deeper down lie examples and tests.
		return w.skills(dir, 1, false)
	}
	return w.skills(dir, maxDepth, false)
}

// findRules takes a folder's own Markdown files, and not those of its subfolders.
func (t *tesslTile) findRules(w *walker, dir string) (files []string) {
	for _, entry := range w.visible(dir) {
		name := path.Join(dir, entry.Name())
		switch {
		case !entry.IsDir() && isMarkdown(name):
			files = append(files, name)
		case entry.IsDir() && dir != t.Dir:
			t.below = append(t.below, name)
		}
	}
	return files
}

// warnOfUnread warns of Markdown files at or below dir that nothing declares.
func (t *tesslTile) warnOfUnread(dir string, depth int) {
	w := t.walker(t.Pos)
	defer t.report(w)
	for _, entry := range w.visible(dir) {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() && depth > 0 {
			t.warnOfUnread(name, depth-1)
		} else if isMarkdown(name) && !t.declares(name) {
			t.Problems.Warnf(t.Pos(), "the Markdown files in %s are not read as rules", dir).
				WithCode(diag.UnreadRules).Hint("if they are rules, list that folder in the manifest too")
		}
	}
}
