package fix

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// withRound returns the plan with each allowed fix of its findings, or nil if there is
// none. A fix that touches what another has touched waits for the next round.
func (p *Plan) withRound(allowed func(id) bool) *Plan {
	next := &Plan{disk: p.disk, applied: slices.Clone(p.applied), Changes: disk.Changes{Texts: maps.Clone(p.Changes.Texts), Moves: slices.Clone(p.Changes.Moves)}}
	r := round{disk: p.after, splices: map[string][]splice{}}
	for _, finding := range findings(p.Result) {
		fix := diag.FixOf(finding)
		if fix != nil && obstacle(p.after, fix) == "" && allowed(p.idOf(fix)) && r.take(fix) {
			next.applied = append(next.applied, applied{p.idOf(fix), finding})
		}
	}
	if len(next.applied) == len(p.applied) {
		return nil
	}
	for name, splices := range r.splices {
		file, _ := p.after.Read(name, disk.MaxInput, nil) // take has read it.
		next.Changes.Texts[p.Changes.Origin(name)] = spliced(file.Text(), splices)
	}
	next.Changes.Moves = append(next.Changes.Moves, r.moves...)
	next.after = p.disk.Preview(next.Changes)
	return next
}

func (p *Plan) idOf(fix *diag.Fix) id {
	name := fix.From
	if name == "" && len(fix.Edits) > 0 {
		name = fix.Edits[0].Start.File
	}
	name, _ = p.after.Real(name) // It is an obstacle if that fails.
	return id{p.Changes.Origin(name), fix.Summary}
}

// round is fixes that apply together. Its names have no links.
type round struct {
	disk    *disk.FS
	splices map[string][]splice
	moves   []disk.Move
}

// splice puts text in the place of some bytes of a file as it is stored.
type splice struct {
	start, end int
	text       string
}

// take adds all of a fix, or nothing.
func (r *round) take(fix *diag.Fix) bool {
	name, splices, ok := r.locate(fix.Edits)
	for _, s := range splices {
		ok = ok && !slices.ContainsFunc(r.splices[name], func(other splice) bool { return s.start <= other.end && other.start <= s.end })
	}
	move := realMove(r.disk, fix)
	isNew := fix.From != "" && !slices.Contains(r.moves, move)
	crosses := func(other disk.Move) bool {
		return disk.Within(other.From, move.From) || disk.Within(move.From, other.From) || disk.Fold(other.To) == disk.Fold(move.To)
	}
	if !ok || isNew && slices.ContainsFunc(r.moves, crosses) || !isNew && splices == nil {
		return false
	}
	if splices != nil {
		r.splices[name] = append(r.splices[name], splices...)
	}
	if isNew {
		r.moves = append(r.moves, move)
	}
	return true
}

// locate finds edits in their file as it is stored. Their text gets the line end of the
// line on which they start.
func (r *round) locate(edits []diag.Edit) (name string, splices []splice, ok bool) {
	if len(edits) == 0 {
		return "", nil, true
	}
	file, err := r.disk.Read(edits[0].Start.File, disk.MaxInput, nil)
	text := strings.TrimPrefix(file.Text(), charset.BOM)
	mark, index := len(file.Data)-len(text), diag.NewIndex(edits[0].Start.File, text)
	for _, e := range edits {
		start, hasStart := index.Offset(e.Start)
		end, hasEnd := index.Offset(e.End)
		if err != nil || !hasStart || !hasEnd {
			return "", nil, false
		}
		if line, _, _ := strings.Cut(text[start:], "\n"); strings.HasSuffix(line, "\r") || !strings.Contains(text[start:], "\n") && strings.Contains(text, "\r\n") {
			e.Text = strings.ReplaceAll(e.Text, "\n", "\r\n")
		}
		splices = append(splices, splice{mark + start, mark + end, e.Text})
	}
	return file.Real, splices, true
}

func spliced(text string, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.start - b.start })
	var result strings.Builder
	at := 0
	for _, s := range splices {
		result.WriteString(text[at:s.start] + s.text)
		at = s.end
	}
	return result.String() + text[at:]
}

// realMove resolves the links in the folders of a fix's move.
func realMove(d *disk.FS, fix *diag.Fix) disk.Move {
	inRealFolder := func(name string) string {
		dir, _ := d.Real(path.Dir(name)) // It is an obstacle if that fails.
		return path.Join(dir, path.Base(name))
	}
	if fix.From == "" {
		return disk.Move{}
	}
	return disk.Move{From: inRealFolder(fix.From), To: inRealFolder(fix.To)}
}
