package repair

import (
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/jsonc"
)

// Paths puts paths in the place of one that a manifest has. inList says that it is
// an item of a list.
func (f File) Paths(old *hujson.Value, inList bool, paths ...string) *diag.Fix {
	if len(paths) == 0 {
		return nil
	}
	quoted := make([]string, len(paths))
	for i, name := range paths {
		quoted[i] = quote.JSON(name)
	}
	separator := ", "
	if lead := f.Text[strings.LastIndexByte(f.Text[:old.StartOffset], '\n')+1 : old.StartOffset]; inList && strings.TrimSpace(lead) == "" {
		separator = ",\n" + lead
	}
	text := strings.Join(quoted, separator)
	if !inList && len(paths) > 1 {
		text = "[" + text + "]"
	}
	edits := []diag.Edit{edit(f.Path, f.Text, old.StartOffset, old.EndOffset, text)}
	if len(paths) > 1 {
		return fix(edits, "list the files of %q", jsonc.String(old))
	}
	return fix(edits, "write %q as %q", jsonc.String(old), paths[0])
}

// TrailingCommas removes each comma after the last item of a list or an object.
func (f File) TrailingCommas() *diag.Fix {
	doc, _ := jsonc.Parse(f.Path, f.Text)
	if doc == nil {
		return nil
	}
	var edits []diag.Edit
	for v := range doc.Root.All() {
		if !jsonc.IsObject(v) && !jsonc.IsArray(v) {
			continue
		}
		if inner := strings.TrimRight(f.Text[:v.EndOffset-1], " \t\n"); strings.HasSuffix(inner, ",") {
			edits = append(edits, edit(f.Path, f.Text, len(inner)-1, len(inner), ""))
		}
	}
	if plain, _ := hujson.Standardize([]byte(f.Text)); strings.Count(string(plain), "/") != strings.Count(f.Text, "/") {
		return nil // A comment would remain, and is the user's to remove.
	}
	return fix(edits, "remove the comma after the last item")
}
