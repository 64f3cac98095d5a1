package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// perTile returns the agents of a project that names none: one for each wanted
// tile that declares rules or skills. Their descriptions wait for the pieces.
func perTile(catalog *source.Catalog, builtIn []string) []*config.Agent {
	tiles := slices.DeleteFunc(slices.Clone(catalog.Tiles), func(t *source.Tile) bool { return !t.Wanted() })
	par.Each(tiles, func(_ int, t *source.Tile) { t.Open() })
	tiles = slices.DeleteFunc(tiles, func(t *source.Tile) bool { return !t.Declares })

	claims := map[string]int{}
	for _, name := range builtIn {
		claims[name]++
	}
	for _, t := range tiles {
		claims[agentName(t.ShortName())]++
	}
	agents := make([]*config.Agent, len(tiles))
	for i, t := range tiles {
		name := agentName(t.ShortName())
		if claims[name] > 1 || !config.ValidName(name) {
			first := agentName(t.Name)
			if !config.ValidName(first) {
				first = agentName("tile-" + t.Name)
			}
			name = first
			for n := 2; claims[name] > 0; n++ {
				name = fmt.Sprint(first, "-", n)
			}
			claims[name]++
		}
		agents[i] = &config.Agent{
			Agent:     handoff.Agent{Name: name, Pos: t.Pos(), Echo: handoff.EchoLine},
			Selection: config.Selection{Tiles: []config.Name{{Text: t.Name, Pos: t.Pos()}}},
		}
	}
	return agents
}

func agentName(tileName string) string {
	const longest = 60
	slug := words.Slug(tileName)
	return strings.TrimRight(slug[:min(len(slug), longest)], "-")
}
