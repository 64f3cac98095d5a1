package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/markdown"
)

// Place makes the front matter stand first, or closes it.
func (f File) Place() *diag.Fix {
	if _, found := f.front(); found || !utf8.ValidString(f.Text) {
		return nil
	}
	open := front.Opening(f.Path, f.Text)
	if parts := frontmatter.Split(f.Path, f.Text); parts.Front != "" {
		open = strings.LastIndexByte(f.Text[:parts.Start-1], '\n') + 1
	}
	if open < 0 {
		return nil
	}
	if open == 0 {
		return f.close()
	}
	above := f.Text[:open]
	parts := frontmatter.Dialect{}.Split(f.Path, f.Text[open:])
	if !parts.Found() {
		return nil
	}
	remove := edit(f.Path, f.Text, 0, open, "")
	if strings.TrimSpace(above) == "" {
		return fix([]diag.Edit{remove}, "remove the blank space above the front matter")
	}
	closing, _, ended := strings.Cut(f.Text[open+parts.Start+len(parts.Front):], "\n")
	if !ended {
		return nil
	}
	below := open + parts.Start + len(parts.Front) + len(closing) + 1
	if new(markdown.Fence).In(above) {
		return f.unwrap(open, below)
	}
	return fix([]diag.Edit{remove, edit(f.Path, f.Text, below, below, above)}, "move what stands above the front matter below it")
}

// Dashes corrects a first line such as "--" that was meant to open front matter, and a
// closing line like it. All between them must be fields.
func (f File) Dashes() *diag.Fix {
	first, rest, _ := strings.Cut(f.Text, "\n")
	mark := strings.TrimRight(first, " \t")
	if mark == "-" || mark == "" || strings.Trim(mark, "-–—") != "" || frontmatter.IsDelimiter(mark) || !utf8.ValidString(f.Text) {
		return nil
	}
	edits := []diag.Edit{edit(f.Path, f.Text, 0, len(mark), "---")}
	start := len(first) + 1
	end := start
	for line := range strings.Lines(rest) {
		switch closing := strings.TrimRight(line, " \t\n"); closing {
		case "": // The prompt may start here, and end at a rule.
			return nil
		case mark:
			edits = append(edits, edit(f.Path, f.Text, end, end+len(mark), "---"))
			fallthrough
		case "---":
			if !describes(f.Text[start:end]) {
				return nil
			}
			return fix(edits, "write `%s` as `---`", mark)
		}
		end += len(line)
	}
	return nil
}

// Margin takes the indentation from front matter that was pasted with one. The prompt keeps its own.
func (f File) Margin() *diag.Fix {
	margin := f.Text[:depth(f.Text)]
	var (
		edits  []diag.Edit
		fields strings.Builder
		at     int
	)
	for line := range strings.Lines(f.Text) {
		text, indented := strings.CutPrefix(line, margin)
		if indented {
			edits = append(edits, edit(f.Path, f.Text, at, at+len(margin), ""))
		}
		switch isDelimiter := strings.TrimRight(text, " \n") == "---"; {
		case at == 0 && (!isDelimiter || margin == ""), strings.TrimSpace(line) == "":
			return nil
		case at > 0 && isDelimiter && !describes(fields.String()):
			return nil
		case at > 0 && isDelimiter:
			return fix(edits, "remove the spaces before the front matter's lines")
		case at > 0:
			fields.WriteString(text)
		}
		at += len(line)
	}
	return nil
}

// describes reports whether text is valid front matter with a description.
func describes(text string) bool {
	m, err := frontmatter.Block{Text: text}.Parse()
	return err == nil && m.Value(description) != nil
}

// unwrap removes the code fence that a pasted file is in, or only its front matter,
// which stands from open up to below.
func (f File) unwrap(open, below int) *diag.Fix {
	opening := strings.TrimSpace(f.Text[:open])
	if strings.Contains(opening, "\n") {
		return nil
	}
	marks := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	edits := []diag.Edit{edit(f.Path, f.Text, 0, open, "")}
	last := strings.LastIndexByte(strings.TrimRight(f.Text, " \t\n"), '\n') + 1
	var inner markdown.Fence // If one is open, the last line closes that.
	inner.Pass(f.Text[open:last])
	body := strings.TrimLeft(f.Text[below:], "\n")
	switch first := len(f.Text) - len(body); {
	case strings.TrimSpace(f.Text[last:]) == marks && !inner.In(""):
		edits = append(edits, edit(f.Path, f.Text, last, len(f.Text), ""))
	case strings.HasPrefix(body, marks+"\n"):
		edits = append(edits, edit(f.Path, f.Text, first, first+len(marks)+1, ""))
	}
	return fix(edits, "remove the code fence around the file")
}

// close ends front matter at the first blank line, if all above it is YAML, and nothing
// below it may be a field.
func (f File) close() *diag.Fix {
	fields, rest, parted := strings.Cut(f.Text, "\n\n")
	_, block, _ := strings.Cut(fields, "\n")
	next, _, _ := strings.Cut(strings.TrimLeft(rest, "\n"), "\n")
	if _, err := (frontmatter.Block{Text: block}).Parse(); err != nil || !parted || strings.Contains(block, "\n#") {
		return nil
	}
	if frontmatter.Key(next) != "" || strings.TrimLeft(next, " \t-") != next {
		return nil
	}
	for line := range strings.Lines(rest) {
		key := frontmatter.Key(line) // A prompt has such lines too, as in "Note: be brief".
		if key != "" && (unicode.IsLower(rune(key[0])) || strings.Contains(strings.ToLower(key), "tools")) {
			return nil
		}
	}
	return fix([]diag.Edit{edit(f.Path, f.Text, len(fields)+1, len(fields)+1, "---\n")}, "close the front matter")
}
