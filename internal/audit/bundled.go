package audit

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/source"
)

// noteBundled notes the listed skills whose tiles are not installed. A client does not
// look for those in the bundle.
func (r *Report) noteBundled(p *project.Project) {
	r.notInstalled = map[diag.Pos]string{}
	for _, a := range p.Config.Agents {
		for _, listed := range a.Listed {
			if !source.IsPath(listed.Text) {
				continue
			}
			if entries, _ := p.Catalog.Path(listed.Text, true, listed.Pos); len(entries) > 0 && entries[0].Tile.Bundled() {
				r.notInstalled[listed.Pos] = entries[0].Tile.Name
			}
		}
	}
}

// blameInstalls gives the loss of each such skill its remedy.
func (r *Report) blameInstalls() {
	for _, agent := range r.Agents {
		for _, skill := range agent.Skills {
			if tile := r.notInstalled[skill.Pos]; tile != "" && skill.Loss != nil {
				skill.Loss.Hint("run `tessl install %s`; the client does not look for a skill in the bundle", tile)
			}
		}
	}
}
