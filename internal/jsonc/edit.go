package jsonc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/diag"
)

// Member returns the member key of v, or nil. Of equal keys the last counts, as
// it does for the programs that read these files.
func Member(v *hujson.Value, key string) (found *hujson.Value) {
	for name, value := range Members(v) {
		if name == key {
			found = value
		}
	}
	return found
}

// Editor adds to a document in the document's own layout. What it adds can be
// deleted again without a trace.
type Editor struct {
	doc           *Doc
	newline, unit string
}

// NewEditor returns an editor for doc, whose lines end in newline.
func NewEditor(doc *Doc, newline string) *Editor {
	e := &Editor{doc, newline, "  "}
	if members := doc.Root.Value.(*hujson.Object).Members; len(members) > 0 {
		if indent, _ := indentOf(members[0].Name.BeforeExtra); indent != "" {
			e.unit = indent
		}
	}
	return e
}

// Merge adds the members of patch that the document lacks, and appends to the
// arrays that both have. Literals at the top level are added only if all is set.
func (e *Editor) Merge(patch *hujson.Value, all bool) *diag.Problem {
	return e.merge(e.doc.Root, patch, "", all)
}

func (e *Editor) merge(v, patch *hujson.Value, indent string, all bool) *diag.Problem {
	if v.Value.Kind() != patch.Value.Kind() {
		want := map[bool]string{true: "an object", false: "a list"}[IsObject(patch)]
		return diag.Errorf(e.doc.Pos(v), "this must be %s for skillgen to add its hooks", want).Hint("correct it, or remove it")
	}
	if array, ok := v.Value.(*hujson.Array); ok {
		for _, item := range Items(patch) {
			var first, last *hujson.Value
			if n := len(array.Elements); n > 0 {
				first, last = &array.Elements[n-1], &array.Elements[n-1]
			}
			before, value := e.next(first, last, &array.AfterExtra, indent, item)
			value.BeforeExtra = before
			array.Elements = append(array.Elements, value)
		}
		return nil
	}
	object := v.Value.(*hujson.Object)
	for key, item := range Members(patch) {
		if _, literal := item.Value.(hujson.Literal); literal && !all {
			continue
		}
		if have := Member(v, key); have != nil {
			if problem := e.merge(have, item, indent+e.unit, true); problem != nil {
				return problem
			}
			continue
		}
		var first, last *hujson.Value
		if n := len(object.Members); n > 0 {
			first, last = &object.Members[n-1].Name, &object.Members[n-1].Value
		}
		before, value := e.next(first, last, &object.AfterExtra, indent, item)
		value.BeforeExtra = hujson.Extra(" ")
		object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: before, Value: hujson.String(key)}, Value: value})
	}
	return nil
}

// next lays item out to follow a container's last item, which runs from first to
// last. Those are nil in an empty container, which is then opened up at closing.
func (e *Editor) next(first, last *hujson.Value, closing *hujson.Extra, outer string, item *hujson.Value) (before hujson.Extra, value hujson.Value) {
	indent, ownLine := outer+e.unit, true
	if first != nil {
		indent, ownLine = indentOf(first.BeforeExtra)
	} else if !bytes.Contains(*closing, []byte("\n")) {
		*closing = slices.Concat(*closing, []byte(e.newline+outer))
	}
	// The patch is valid JSON, so neither laying it out nor parsing it can fail.
	var laidOut bytes.Buffer
	if before = hujson.Extra(" "); ownLine {
		before = hujson.Extra(e.newline + indent)
		_ = json.Indent(&laidOut, bytes.TrimSpace(item.Pack()), indent, e.unit)
	} else {
		_ = json.Compact(&laidOut, item.Pack())
	}
	value, _ = hujson.Parse(bytes.ReplaceAll(laidOut.Bytes(), []byte("\n"), []byte(e.newline)))
	if last != nil && last.AfterExtra != nil {
		value.AfterExtra = hujson.Extra{} // Keeps the trailing comma.
	}
	return before, value
}

func indentOf(before hujson.Extra) (indent string, ownLine bool) {
	i := bytes.LastIndexByte(before, '\n')
	line := string(before[i+1:])
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))], i >= 0
}

// DeleteMembers deletes the members of v that drop picks, and reports whether
// that left it with nothing, not even a comment. v need not be an object.
func DeleteMembers(v *hujson.Value, drop func(key string, value *hujson.Value) bool) (emptied bool) {
	object, ok := v.Value.(*hujson.Object)
	return ok && deleteFrom(&object.Members, &object.AfterExtra,
		func(m *hujson.ObjectMember) (_, _ *hujson.Value) { return &m.Name, &m.Value },
		func(m *hujson.ObjectMember) bool { return drop(String(&m.Name), &m.Value) })
}

// DeleteItems is DeleteMembers for an array.
func DeleteItems(v *hujson.Value, drop func(*hujson.Value) bool) (emptied bool) {
	array, ok := v.Value.(*hujson.Array)
	return ok && deleteFrom(&array.Elements, &array.AfterExtra, func(v *hujson.Value) (_, _ *hujson.Value) { return v, v }, drop)
}

func deleteFrom[T any](items *[]T, closing *hujson.Extra, ends func(*T) (first, last *hujson.Value), drop func(*T) bool) bool {
	var (
		kept          []T
		comments      hujson.Extra // Those that stood before deleted items.
		trailingComma bool
	)
	for i := range *items {
		item := &(*items)[i]
		first, last := ends(item)
		if trailingComma = last.AfterExtra != nil; !drop(item) {
			first.BeforeExtra, comments = slices.Concat(comments, first.BeforeExtra), nil
			kept = append(kept, *item)
		} else if len(bytes.TrimSpace(first.BeforeExtra)) > 0 {
			comments = slices.Concat(comments, first.BeforeExtra)
		}
	}
	if len(kept) == len(*items) {
		return false
	}
	*items, *closing = kept, slices.Concat(comments, *closing)
	if len(kept) > 0 {
		if _, last := ends(&kept[len(kept)-1]); trailingComma {
			last.AfterExtra = append(hujson.Extra{}, last.AfterExtra...)
		} else {
			*closing, last.AfterExtra = slices.Concat(last.AfterExtra, *closing), nil
		}
		return false
	}
	if len(bytes.TrimSpace(*closing)) > 0 {
		return false
	}
	*closing = nil
	return true
}
