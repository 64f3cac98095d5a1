package source

import (
	"strings"
)

// isPlain marks the bytes that most names of files are made of.
var isPlain = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-" {
		table[c] = true
	}
	return table
}()

// linesWithClues returns the lines of text that may hold a path from one of dirs.
// Such a path has ".." in it, or the name of something in that folder. Few lines
// do, and one pass over the bytes spares the others a much slower search.
func (t *Tile) linesWithClues(text string, dirs ...string) string {
	var marked []string
	for line := range strings.Lines(text) {
		if hasPathMark(line) {
			marked = append(marked, line)
		}
	}
	if marked == nil {
		return ""
	}
	sets := make([]map[string]bool, len(dirs))
	for i, dir := range dirs {
		sets[i] = t.plainNames(dir)
		if sets[i] == nil {
			return text
		}
	}
	var kept strings.Builder
	for _, line := range marked {
		if hasClue(line, sets) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// hasPathMark reports whether a line has more than plain prose: a slash, a code
// span, a link, or a dot that does not end a sentence.
func hasPathMark(line string) bool {
	for _, mark := range []byte("/\\`]<") {
		if strings.IndexByte(line, mark) >= 0 {
			return true
		}
	}
	return strings.Count(line, ".") > strings.Count(line, ". ")+strings.Count(line, ".\n")
}

func hasClue(line string, sets []map[string]bool) bool {
	for end := 0; end < len(line); end++ {
		start, dotted := end, false
		for ; end < len(line) && isPlain[line[end]]; end++ {
			dotted = dotted || line[end] == '.'
		}
		isProse := !dotted && (end == len(line) || line[end] == ' ')
		if start == end || isProse {
			continue
		}
		word := line[start:end]
		if word == ".." {
			return true
		}
		word = strings.ToLower(strings.TrimRight(word, "."))
		for _, names := range sets {
			if names[word] {
				return true
			}
		}
	}
	return false
}

// plainNames returns the names in dir in lower case, or nil if one is not plain.
func (t *Tile) plainNames(dir string) map[string]bool {
	if known, ok := t.names.Load(dir); ok {
		return known.(map[string]bool)
	}
	names := map[string]bool{}
	entries, _ := t.disk.List(dir)
	for _, entry := range entries {
		if strings.ContainsFunc(entry.Name(), func(r rune) bool { return r > 0xff || !isPlain[r] }) {
			names = nil
			break
		}
		names[strings.ToLower(entry.Name())] = true
	}
	t.names.Store(dir, names)
	return names
}
