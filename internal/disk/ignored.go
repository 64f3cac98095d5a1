package disk

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/internal/git"
)

// InstallDirs are where Tessl installs tiles, the preferred one first.
var InstallDirs = []string{".tessl/plugins", ".tessl/tiles"}

// AskGit starts to find out what git ignores, so that other work can go on meanwhile.
// Git's index may be large, and is needed only for a name that a rule matches.
func (d *FS) AskGit() {
	if d.Repo == "" {
		return
	}
	d.asking.Go(func() { d.excludes() })
	// What cannot be read has no ignored name.
	file, _ := d.Read(git.IgnoreFile, git.MaxIgnoreFile, nil)
	entries, _ := d.listAll(".")
	d.asking.Go(func() {
		if hasIgnoredName(entries, file.Text()) {
			d.Git.Tracks(".")
		}
	})
}

// hasIgnoredName reports whether the root's ignore file matches one of its entries that a
// search for skills will come to, such as a folder of build output.
func hasIgnoredName(entries []fs.DirEntry, ignoreFile string) bool {
	rules := git.Rules{}.With(".", git.IgnoreFile, ignoreFile)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name()[0] != '.' && e.Name() != "node_modules" && rules.Match(e.Name(), e.IsDir()) != ""
	})
}

// IgnoredBy returns the line by which git ignores what name leads to, as
// "file:line", or "". name need not exist. Outside a repository nothing is ignored.
func (d *FS) IgnoredBy(name string) string {
	resolved, err := d.Real(name)
	if d.Repo == "" || err != nil {
		return ""
	}
	return d.asGit.rule(resolved)
}

// IgnoredOnTheWay is [FS.IgnoredBy], and is also set if git ignores a link in name.
func (d *FS) IgnoredOnTheWay(name string) string {
	rule := d.IgnoredBy(name)
	if resolved, _ := d.Real(name); rule != "" || d.Repo == "" || resolved == name {
		return rule
	}
	return d.asGit.rule(d.firstLink(name))
}

// LeftOutBy returns the line of an ignore file that keeps name from being an input,
// or "". What git ignores is no input, unless it is an installed tile or was given
// to [FS.Admit]. Within those, only their own ignore files count.
//
// Ignore files count outside a repository too, so that a project keeps its secrets
// before its first commit, and in a container's copy.
func (d *FS) LeftOutBy(name string) string {
	resolved, err := d.Real(name)
	if err != nil || resolved == name {
		return d.asInput.rule(name)
	}
	if inInstalledTile(resolved) { // Tessl has git ignore the links that it makes.
		return d.asInput.rule(resolved)
	}
	return cmp.Or(d.asInput.rule(resolved), d.asInput.rule(d.firstLink(name)))
}

// firstLink returns the shortest start of name that is a link. Git sees no further.
func (d *FS) firstLink(name string) string {
	dir := path.Dir(name)
	if resolved, _ := d.Real(dir); resolved != dir && dir != "." {
		return d.firstLink(dir)
	}
	return name
}

// Admit makes inputs of the files and folders that a user has named, even if git
// ignores them. It must not run beside any other call.
func (d *FS) Admit(names ...string) {
	for _, name := range names {
		name, _ = d.Find(name) // Reading it reports any error.
		resolved, _ := d.Real(name)
		d.asInput.admitted[d.FromTop(resolved)] = true
		d.asInput.admitted[d.FromTop(d.firstLink(name))] = true
	}
	d.asInput.folders.Clear()
}

func inInstalledTile(name string) bool {
	for _, install := range InstallDirs {
		if _, below, found := strings.Cut("/"+name, "/"+install+"/"); found && strings.Contains(below, "/") {
			return true
		}
	}
	return false
}

// FromTop returns name as seen from the git root, or from the project outside a repository.
func (d *FS) FromTop(name string) string { return path.Join(d.FromRepo(), name) }

// ignorer applies the ignore files from the git root downward. Its paths start there.
type ignorer struct {
	disk     *FS
	admitted map[string]bool // Nil to answer just as git does.
	folders  sync.Map        // Path to *ignoreState.
}

// ignoreState is what holds within a folder.
type ignoreState struct {
	rules git.Rules
	rule  string // The line that ignores the folder, or one above it.
}

// rule takes a name from the project root, with no link before its end.
func (g *ignorer) rule(name string) string {
	at := g.disk.FromTop(name)
	if at == "." || Escapes(at) || g.isExempt(at) {
		return ""
	}
	above := g.folder(path.Dir(at))
	rule := cmp.Or(above.rule, above.rules.Match(at, g.disk.IsFolder(name)))
	if rule == "" || g.disk.Git.Tracks(at) {
		return ""
	}
	return rule
}

func (g *ignorer) isExempt(at string) bool { return g.admitted[at] || g.isInstalledTile(at) }

func (g *ignorer) isInstalledTile(at string) bool {
	return g.admitted != nil && inInstalledTile(at) && !inInstalledTile(path.Dir(at))
}

func (g *ignorer) folder(at string) *ignoreState {
	if known, ok := g.folders.Load(at); ok {
		return known.(*ignoreState)
	}
	state := g.enter(at)
	dir, _ := Rel(g.disk.FromRepo(), at)
	if at != "." && g.disk.Holds(dir, ".git") { // A submodule, or a clone within this one.
		state.rules = g.disk.withExcludeFile(g.disk.excludes(), at, git.Open(g.disk.Abs(dir)).OwnExcludeFile())
	}
	if g.disk.Holds(dir, git.IgnoreFile) {
		file, _ := g.disk.Read(path.Join(dir, git.IgnoreFile), git.MaxIgnoreFile, nil) // Git too skips one that it cannot read.
		state.rules = state.rules.With(at, path.Join(at, git.IgnoreFile), file.Text())
	}
	g.folders.Store(at, state)
	return state
}

// enter returns the state of a folder before its own ignore file is read.
func (g *ignorer) enter(at string) *ignoreState {
	if at == "." {
		return &ignoreState{rules: g.disk.excludes()}
	}
	above := g.folder(path.Dir(at))
	rule := cmp.Or(above.rule, above.rules.Match(at, true))
	// A named folder with tracked files is shared, and what git ignores in it is someone's own.
	if rule != "" && (g.isInstalledTile(at) || g.admitted[at] && !g.disk.Git.Tracks(at)) {
		return &ignoreState{rules: git.Rules{IgnoreCase: above.rules.IgnoreCase}}
	}
	return &ignoreState{above.rules, rule}
}

// readExcludes returns the rules that hold in the whole repository, beside its files.
func (d *FS) readExcludes() git.Rules {
	rules := git.Rules{IgnoreCase: d.Git.IgnoresCase()}
	for _, name := range d.Git.ExcludeFiles() {
		rules = d.withExcludeFile(rules, ".", name)
	}
	return rules
}

// withExcludeFile adds the file with the absolute path name, for the repository whose top is at.
func (d *FS) withExcludeFile(rules git.Rules, at, name string) git.Rules {
	data, _ := os.ReadFile(name) // Most users have none.
	if rel, within := Rel(cmp.Or(d.Repo, d.Root), name); within {
		name = rel
	}
	return rules.With(at, filepath.ToSlash(name), string(data))
}
