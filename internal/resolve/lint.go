package resolve

import (
	"path"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/source"
)

// lint reports what was found in the pieces that are delivered.
func (r *resolver) lint(plan *handoff.Plan) {
	found := map[*handoff.Piece]*diag.Problem{}
	for _, parts := range r.used {
		for piece, problem := range parts.lints {
			found[piece] = problem
		}
	}
	report := func(sections []*handoff.Section) {
		for _, s := range sections {
			for _, piece := range s.Pieces {
				r.problems.Add(found[piece])
				delete(found, piece)
			}
		}
	}
	report(plan.Always)
	for _, a := range plan.Agents {
		report(a.Sections)
		report(a.OnDemand)
	}
}

// otherInstallDir warns of a path into the install folder that a tile is not
// in: the piece's own tile, unless the path names another that is installed.
func otherInstallDir(piece *handoff.Piece, own *source.Tile, catalog *source.Catalog) *diag.Problem {
	const mark = "/" // Rarer in prose than the dot, so the search is quicker.
	for _, dir := range disk.InstallDirs {
		tail := mark + path.Base(dir) + "/"
		for at := 0; ; {
			i := strings.Index(piece.Text[at:], tail)
			if i < 0 {
				break
			}
			at += i + len(tail)
			if !strings.HasSuffix(piece.Text[:at], dir+"/") {
				continue
			}
			meant := own
			if named := catalog.Get(leadingName(piece.Text[at:])); named != nil {
				meant = named
			}
			explained := meant == own && own.Bundle != "" // The prompt then says where that path leads.
			if meant.Origin == source.Installed && !meant.Bundled() && !explained && !strings.Contains(meant.Dir, dir+"/") {
				return diag.Warnf(piece.Pos(at-len(dir)-1), "%s names a path in %s, but %s is installed in %s", piece.ID, dir, meant.Name, meant.Dir).WithCode(diag.InstallPath).
					Hint("the agent will not find it there; update the tile, or have it use relative paths")
			}
		}
	}
	return nil
}

// leadingName returns the workspace/name with which a path starts.
func leadingName(s string) string {
	slashes := 0
	end := strings.IndexFunc(s, func(r rune) bool {
		if r == '/' {
			slashes++
		}
		return slashes > 1 || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
	})
	if end < 0 {
		return s
	}
	return s[:end]
}
