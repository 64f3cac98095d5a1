package audit

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
)

// text is a rule or a skill, with the files that it names.
type text struct {
	generators.Passage
	files   []mention // Those that exist, in the order of the text.
	missing []mention // As they are written.
}

type mention struct {
	path   string
	offset int
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// fileName is a relative path with an ending. Anything else in a link is more
	// likely a web page, or stands for a path that the reader is to fill in.
	fileName  = lazy(`^[\pL\pN_.][\pL\pN_./ +@-]*\.[a-zA-Z][a-zA-Z0-9]{0,4}$`)
	standIn   = lazy(`(?i)(^|/)(path/to/|www\.|\.\.\.)|(^|[/_.-])(x{3,}|n{3,}|yyyy)([/_.-]|$)|^[\w.-]+\.(com|org|net|io|dev)(/|$)`)
	ownFolder = lazy(`(?:\$\{?CLAUDE_SKILL_DIR\}?|\{baseDir\})"?/([\w./-]*\w)`)
)

func isFileName(name string) bool {
	return fileName().MatchString(name) && !standIn().MatchString(name)
}

// findMentions finds the files that a passage links to, and those of its own
// folder that it names in any way. A link starts in the passage's folder, or
// else in one of bases.
func findMentions(d *disk.FS, passage generators.Passage, bases ...string) *text {
	t := &text{Passage: passage}
	dir := path.Dir(passage.Path)
	if resolved, err := d.Real(dir); err == nil && resolved != dir {
		bases = append([]string{resolved}, bases...) // ".." leaves a linked folder by its real path.
	}
	for _, link := range markdown.Links(passage.Text) {
		t.follow(d, mention{link.Path(), link.Offset}, append([]string{dir}, bases...))
	}
	if strings.Contains(passage.Text, "CLAUDE_SKILL_DIR") || strings.Contains(passage.Text, "{baseDir}") {
		for _, match := range ownFolder().FindAllStringSubmatchIndex(passage.Text, -1) {
			t.follow(d, mention{passage.Text[match[2]:match[3]], match[0]}, append([]string{dir}, bases...))
		}
	}
	if strings.EqualFold(path.Base(passage.Path), "SKILL.md") && dir != "." {
		for _, name := range folderFiles(d, dir) {
			if at := indexWord(passage.Text, name); at >= 0 {
				t.add(mention{path.Join(dir, name), at})
			}
		}
	}
	slices.SortStableFunc(t.files, func(a, b mention) int { return a.offset - b.offset })
	return t
}

func (t *text) follow(d *disk.FS, link mention, bases []string) {
	if !isFileName(link.path) {
		return
	}
	if found := locate(d, link.path, bases...); found != "" {
		t.add(mention{found, link.offset})
	} else if !slices.ContainsFunc(t.missing, func(m mention) bool { return m.path == link.path }) {
		t.missing = append(t.missing, link)
	}
}

func (t *text) add(file mention) {
	known := slices.ContainsFunc(t.files, func(m mention) bool { return m.path == file.path })
	if !known && file.path != t.Path {
		t.files = append(t.files, file)
	}
}

func (t *text) relative(name string) string { return strings.TrimPrefix(name, path.Dir(t.Path)+"/") }

// locate returns the path of name in the first of bases that has it, or "".
func locate(d *disk.FS, name string, bases ...string) string {
	for _, base := range bases {
		if _, err := d.Stat(path.Join(base, name)); err == nil {
			return path.Join(base, name)
		}
	}
	return ""
}

// folderFiles returns the first files in a skill's folder, from that folder.
func folderFiles(d *disk.FS, dir string) (names []string) {
	const enough = 1000
	_ = fs.WalkDir(d, dir, func(name string, entry fs.DirEntry, err error) error { // It skips what it cannot read.
		switch {
		case err != nil:
			return fs.SkipDir
		case name == dir:
		case len(names) == enough:
			return fs.SkipAll
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name()[0] != '.' && path.Ext(name) != "":
			names = append(names, strings.TrimPrefix(name, dir+"/"))
		}
		return nil
	})
	return names
}

// indexWord returns the offset at which word stands in s by itself, or -1.
func indexWord(s, word string) int {
	for from := 0; ; {
		i := strings.Index(s[from:], word)
		if i < 0 {
			return -1
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || !inWord(s[start-1])) && (end == len(s) || !inWord(s[end])) {
			return start
		}
		from = start + 1
	}
}

func inWord(b byte) bool {
	letter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
	return letter || '0' <= b && b <= '9' || b == '_' || b == '-'
}

// lineAt returns the line of s in which the byte at offset stands.
func lineAt(s string, offset int) string {
	line, _, _ := strings.Cut(s[strings.LastIndexByte(s[:offset], '\n')+1:], "\n")
	return line
}
