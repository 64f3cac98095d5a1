package piecefiles

import (
	"strings"
	"sync"
	"unicode"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
)

// mention is a part of a text that may be a path. Most are not: the disk decides.
type mention struct {
	path     string
	offset   int
	fromTile bool // It starts in the tile's folder, and not in that of its file.
	certain  bool // It is a link, or follows a variable.
	explicit bool // It is certain, or starts with "../" or with the tile's folder.
}

// Each way to name a folder by a variable is first spelled as one of these, with
// as many underscores after it as keep the offsets.
const (
	ownFolder  = "$SKILL"
	tileFolder = "$TILE"
)

var variables = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, variable := range [][2]string{
		{"${CLAUDE_SKILL_DIR}", ownFolder}, {"$CLAUDE_SKILL_DIR", ownFolder}, {"{baseDir}", ownFolder},
		{"${CLAUDE_PLUGIN_ROOT}", tileFolder}, {"$CLAUDE_PLUGIN_ROOT", tileFolder},
	} {
		for _, end := range []string{"/", `"/`, `\`} {
			written := variable[0] + end
			pairs = append(pairs, written, variable[1]+strings.Repeat("_", len(written)-len(variable[1])-1)+"/")
		}
	}
	return strings.NewReplacer(pairs...)
})

func hasVariable(text string) bool {
	return strings.Contains(text, "CLAUDE_") || strings.Contains(text, "{baseDir}")
}

// mentions returns what a text in the folder dir may name, each once: its links, its
// code spans, and each word with a dot or a slash in it.
func (t *Tile) mentions(text, dir string) (found []mention) {
	if !hasPathMark(text) {
		return nil
	}
	seen := map[mention]bool{}
	add := func(written string, offset int, linked bool) {
		m := t.parseMention(written)
		m.certain = m.certain || linked && m.path == written // Else its start was a guess.
		m.explicit = m.explicit || linked
		if m.path != "" && !seen[m] {
			seen[m] = true
			m.offset = offset
			found = append(found, m)
		}
	}
	if hasVariable(text) {
		text = variables().Replace(text)
	}
	for _, link := range markdown.Links(text) {
		add(link.Path(), link.Offset, true)
	}
	for start, line := range t.linesWithClues(text, dir) {
		for _, c := range candidates(line) {
			add(c.text, start+c.offset, false)
		}
	}
	return found
}

// candidate is a part of a line that may be a path.
type candidate struct {
	text   string
	offset int
}

func candidates(line string) (found []candidate) {
	for _, quote := range []string{"`", `"`} { // A name in quotes may have spaces, or no dot.
		parts, offset := strings.Split(line, quote), 0
		for i, part := range parts {
			if i%2 == 1 && i < len(parts)-1 && (quote == "`" || strings.Contains(part, "/")) {
				found = append(found, candidate{part, offset})
			}
			offset += len(part) + len(quote)
		}
	}
	for _, word := range pathsIn(candidate{line, 0}, breaksPath) {
		found = append(found, word)
		// Chinese and Japanese have no space around a path.
		found = append(found, pathsIn(word, func(r rune) bool { return r > unicode.MaxASCII })...)
	}
	return found
}

// pathsIn cuts c wherever a rune breaks it, and returns the parts with a dot or a slash.
func pathsIn(c candidate, breaks func(rune) bool) (found []candidate) {
	at := 0
	for word := range strings.FieldsFuncSeq(c.text, breaks) {
		at += strings.Index(c.text[at:], word)
		if trimmed := strings.TrimRight(word, "."); strings.ContainsAny(trimmed, `./\`) {
			found = append(found, candidate{trimmed, c.offset + at})
		}
		at += len(word)
	}
	return found
}

func breaksPath(r rune) bool {
	inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r)
	return !inWord && !strings.ContainsRune(`./\_-+@$`, r)
}

func (t *Tile) parseMention(written string) mention {
	name := strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), "@")
	first, rest, _ := strings.Cut(name, "/")
	if variable := strings.TrimRight(first, "_"); variable != first && (variable == ownFolder || variable == tileFolder) {
		return mention{path: "./" + rest, fromTile: variable == tileFolder, certain: true, explicit: true}
	}
	if rest, ok := t.cutFolder(name); ok {
		return mention{path: "./" + rest, fromTile: true, explicit: true}
	}
	if strings.HasPrefix(name, "$") || strings.HasPrefix(name, "/") { // As in $DIR/a.sh or <skill>/a.sh.
		name = rest
	}
	if strings.HasPrefix(name, "/") { // What is left of a URL.
		return mention{}
	}
	return mention{path: name, explicit: strings.HasPrefix(name, "../")}
}

// cutFolder returns what follows the tile's own folder in name. Either install
// folder counts, so that a piece has the same files wherever its tile is.
func (t *Tile) cutFolder(name string) (rest string, ok bool) {
	for _, dir := range disk.InstallDirs {
		_, after, _ := strings.Cut(name, dir+"/")
		if n := len(t.Name) + 1; len(after) >= n && strings.EqualFold(after[:n], t.Name+"/") {
			return after[n:], true
		}
	}
	if t.Dir == "." || t.Dir == ".." {
		return "", false
	}
	return strings.CutPrefix(strings.TrimPrefix(name, "./"), t.Dir+"/")
}
