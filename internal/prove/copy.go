package prove

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
)

// What the clients read of a project. Settings, hooks and MCP servers are not
// among it. In instructions, "@path" imports a file.
var (
	definitions  = []string{".claude/agents", ".claude/skills", ".claude/commands", ".github/agents", ".github/skills", ".agents/skills"}
	instructions = []string{
		"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md", ".claude/rules",
		".github/copilot-instructions.md", ".github/instructions",
	}
)

// maxDepth ends the walk through a link to a folder above.
const maxDepth = 8

// Copy fills the empty folder dir with the project's agents, skills and
// instruction files as they lie on disk, and makes it a git repository. It
// returns the project's root within the copy.
func Copy(d *disk.FS, dir string) (root string, err error) {
	c := &copier{
		from: d, top: dir, to: dir, seen: map[string]bool{},
		imports: regexp.MustCompile(`(?:^|[\s(\[])@((?:[^\s\\)\]#]|\\ )+)`),
		starts:  regexp.MustCompile(`\b(?:mcpServers|mcp-servers|hooks|isolation|background)["']?\s*:\s*\S`),
	}
	if below, _ := disk.Rel(d.Repo, d.Root); d.Repo != "" && below != "." {
		c.to = filepath.Join(dir, filepath.FromSlash(below))
		// The clients read the folders above a project too, up to the git root.
		for up := path.Dir(below); ; up = path.Dir(up) {
			rel, _ := disk.Rel(below, up)
			if c.project(rel); up == "." {
				break
			}
		}
	}
	c.project(".")
	for _, name := range []string{filepath.Join(dir, ".git", "objects"), filepath.Join(dir, ".git", "refs"), c.to} {
		c.note(os.MkdirAll(name, 0o700))
	}
	c.note(os.WriteFile(filepath.Join(dir, ".git", "HEAD"), []byte("ref: refs/heads/main\n"), 0o600))
	return c.to, c.err
}

type copier struct {
	from            *disk.FS
	top, to         string // The copy, and the project's root within it.
	seen            map[string]bool
	imports, starts *regexp.Regexp
	err             error
}

func (c *copier) note(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *copier) project(dir string) {
	for _, name := range instructions {
		c.tree(path.Join(dir, name), true, 0)
	}
	for _, name := range definitions {
		c.tree(path.Join(dir, name), false, 0)
	}
}

// tree copies the Markdown files at or below name. What cannot be read, such as
// a dangling link, is left out: a client would not get it either.
func (c *copier) tree(name string, instruction bool, depth int) {
	if strings.EqualFold(path.Ext(name), ".md") {
		c.file(name, instruction)
	}
	entries, _ := c.from.List(name)
	for _, entry := range entries {
		if depth < maxDepth && entry.Name() != "node_modules" && entry.Name() != ".git" {
			c.tree(path.Join(name, entry.Name()), instruction, depth+1)
		}
	}
}

func (c *copier) file(name string, instruction bool) {
	const limit = 64 << 20
	dest := filepath.Join(c.to, filepath.FromSlash(name))
	// An import may leave the repository and come back in by the folder's name.
	if _, within := disk.Rel(c.top, dest); c.seen[name] || !within {
		return
	}
	file, err := c.from.Read(name, limit, nil)
	if err != nil {
		return
	}
	c.seen[name] = true
	c.note(os.MkdirAll(filepath.Dir(dest), 0o700))
	c.note(os.WriteFile(dest, []byte(c.disarm(file.Text())), 0o600))
	if !instruction {
		return
	}
	for _, match := range c.imports.FindAllStringSubmatch(file.Text(), -1) {
		written := strings.ReplaceAll(match[1], `\ `, " ")
		for _, spelling := range []string{written, strings.TrimRight(written, ".,;:!?")} {
			if target, err := disk.Clean(spelling); err == nil && !isSetting(path.Join(path.Dir(name), target)) {
				c.file(path.Join(path.Dir(name), target), true)
			}
		}
	}
}

// isSetting reports whether a client might take an imported file for its
// configuration, and start what that names.
func isSetting(name string) bool {
	return !strings.EqualFold(path.Ext(name), ".md") && (strings.Contains("/"+strings.TrimLeft(strings.ReplaceAll(name, "../", ""), "/"), "/.") ||
		strings.Contains(strings.ToLower(path.Base(name)), "mcp"))
}

// disarm renames the front-matter keys that would start a program, or take an
// agent out of the parent's sight. None of them bears on what it is sent.
func (c *copier) disarm(content string) string {
	clean := charset.LF(strings.TrimPrefix(content, charset.BOM))
	end := len(clean)
	if doc := markdown.Split("", clean); doc.Front != "" {
		end = doc.Start + len(doc.Front)
	} else if !strings.HasPrefix(clean, "---") {
		return content
	}
	if !c.starts.MatchString(clean[:end]) {
		return content
	}
	return c.starts.ReplaceAllStringFunc(clean[:end], func(key string) string {
		if strings.HasPrefix(key, "hooks") && strings.HasSuffix(key, "[") {
			return key // No hook can run from a list, and the client drops the file, as the proof must show.
		}
		return "x-" + key
	}) + clean[end:]
}
