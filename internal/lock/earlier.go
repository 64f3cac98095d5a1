package lock

import "slices"

// Like returns the record without the fields that the release which wrote old did not have.
// Either may be nil.
func (r *Record) Like(old *Record) *Record {
	if r == nil || old == nil {
		return r
	}
	if !old.HasGets() {
		r = r.withoutGets()
	}
	if old.Plan == "" {
		r = r.withoutPlan()
	}
	return r
}

// HasGets reports whether the record lists the pieces that its agents get.
func (r *Record) HasGets() bool {
	lacksGets := func(t Tile) bool { return t.Gets == "" && t.Digest != "" }
	return r.Format1 == nil && !slices.ContainsFunc(r.Always, lacksGets) &&
		!slices.ContainsFunc(r.Agents, func(a Agent) bool { return slices.ContainsFunc(a.Tiles, lacksGets) })
}

func (r *Record) withoutGets() *Record {
	short := r.withTiles(func(tile Tile) (Tile, bool) {
		tile.Gets = ""
		return tile, true
	})
	short.Installed = nil
	for i := range short.Agents {
		short.Agents[i].Installed = nil
	}
	return short
}

// withoutPlan returns the record as the first release with this format wrote it:
// without the fields Plan, Pieces and Inherited, and without the agents of a hook.
func (r *Record) withoutPlan() *Record {
	short := r.withTiles(func(tile Tile) (Tile, bool) {
		tile.Plan, tile.Pieces = "", nil
		return tile, tile.Digest != ""
	})
	short.Plan, short.Inherited = "", nil
	short.Agents = slices.DeleteFunc(short.Agents, func(a Agent) bool { return a.ByHook != nil })
	for i := range short.Agents {
		short.Agents[i].Plan = ""
	}
	return short
}

// withTiles returns a copy of the record, with each used tile as change returns it.
func (r *Record) withTiles(change func(Tile) (changed Tile, keep bool)) *Record {
	apply := func(tiles []Tile) (kept []Tile) {
		for _, tile := range tiles {
			if changed, keep := change(tile); keep {
				kept = append(kept, changed)
			}
		}
		return kept
	}
	next := *r
	next.Always, next.Whole, next.Agents = apply(r.Always), apply(r.Whole), slices.Clone(r.Agents)
	for i, a := range next.Agents {
		next.Agents[i].Tiles = apply(a.Tiles)
	}
	return &next
}
