package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A tile has 4 rules of 2 KiB and 2 skills of 6 KiB, with reference files of 4 KiB.
// An agent has 5 tiles.
const (
	rulesPerTile, ruleSize   = 4, 2 << 10
	skillsPerTile, skillSize = 2, 6 << 10
	referenceSize            = 4 << 10
	tilesPerAgent            = 5
)

// workload is the size of a project.
type workload struct {
	tiles, agents int
	references    int // For each skill.
	bundle        bool
	builtIn       bool   // A hook hands one tile to Explore.
	edition       string // A line to end every piece with.
}

// standard has an agent for every 5 tiles, and at least 3.
func standard(tiles int) workload {
	return workload{tiles: tiles, agents: max(3, tiles/tilesPerAgent), references: 1}
}

func names(format string, n int) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(format, i)
	}
	return all
}

func (w workload) tileNames() []string  { return names("t%04d", w.tiles) }
func (w workload) agentNames() []string { return names("agent%04d", w.agents) }
func rules(tile string) []string        { return names(tile+"-rule%d", rulesPerTile) }
func skills(tile string) []string       { return names(tile+"-skill%d", skillsPerTile) }

func (w workload) tilesOf(agent int) (tiles []string) {
	for i := range tilesPerAgent {
		tiles = append(tiles, fmt.Sprintf("t%04d", (tilesPerAgent*agent+i)%w.tiles))
	}
	return tiles
}

var words = strings.Fields("read the error before you change a handler and keep every commit small so reviews stay short")

// prose returns size bytes of Markdown that depend only on its arguments.
func prose(front, title string, size int) string {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(title))), 0))
	text := []byte(front + "# " + title + "\n\n")
	for len(text) < size {
		text = append(text, '-')
		for range 12 {
			text = append(append(text, ' '), words[random.IntN(len(words))]...)
		}
		text = append(text, ".\n"...)
	}
	return string(text[:size-2]) + ".\n"
}

func toJSON(value any) string {
	data, _ := json.MarshalIndent(value, "", "  ") // Only strings, booleans and their containers get here.
	return string(data) + "\n"
}

func (w workload) writeSkills(put func(path, content string), dir, tile string) {
	for _, name := range skills(tile) {
		put(dir+"/"+name+"/SKILL.md", prose("---\nname: "+name+"\ndescription: Use for "+name+".\n---\n", name, skillSize)+w.edition)
		for _, reference := range names("ref%d.md", w.references) {
			put(dir+"/"+name+"/references/"+reference, prose("", name+reference, referenceSize))
		}
	}
}

type object = map[string]any

func (w workload) forSkillgen(put func(path, content string)) {
	var config strings.Builder
	targets := "[claude, copilot]"
	if w.builtIn {
		targets = "{claude: {hooks: true, built_in: [Explore]}, copilot: {}}\nalways: {tiles: [bench/t0000]}"
	}
	config.WriteString("version: 1\ntargets: " + targets + "\nagents:\n")
	for i, agent := range w.agentNames() {
		fmt.Fprintf(&config, "  %s:\n    description: Handles %[1]s work.\n    prompt: You are %[1]s.\n    tiles: [bench/%s]\n",
			agent, strings.Join(w.tilesOf(i), ", bench/"))
	}
	if w.bundle {
		config.WriteString("bundle: bundle\n")
	}
	put("skillgen.yaml", config.String())
	dependencies := object{}
	for _, tile := range w.tileNames() {
		dir, ruleEntries, skillEntries := ".tessl/tiles/bench/"+tile, object{}, object{}
		for _, name := range rules(tile) {
			ruleEntries[name] = object{"rules": "rules/" + name + ".md"}
			put(dir+"/rules/"+name+".md", prose("", name, ruleSize)+w.edition)
		}
		for _, name := range skills(tile) {
			skillEntries[name] = object{"path": "skills/" + name + "/SKILL.md"}
		}
		w.writeSkills(put, dir+"/skills", tile)
		put(dir+"/tile.json", toJSON(object{"name": "bench/" + tile, "version": "1.0.0", "summary": "A tile.", "rules": ruleEntries, "skills": skillEntries}))
		dependencies["bench/"+tile] = object{"version": "1.0.0"}
	}
	put("tessl.json", toJSON(object{"name": "bench", "dependencies": dependencies}))
}

func (w workload) forRulesync(put func(path, content string)) {
	put("rulesync.jsonc", toJSON(object{"targets": []string{"claudecode", "copilot"}, "features": []string{"rules", "skills", "subagents"}, "delete": true}))
	for i, tile := range w.tileNames() {
		for j, name := range rules(tile) {
			front := fmt.Sprintf("---\nroot: %t\ntargets: [\"*\"]\ndescription: %s\nglobs: [\"**/*\"]\n---\n", i+j == 0, name)
			put(".rulesync/rules/"+name+".md", prose(front, name, ruleSize))
		}
		w.writeSkills(put, ".rulesync/skills", tile)
	}
	for i, agent := range w.agentNames() {
		var listed []string
		for _, tile := range w.tilesOf(i) {
			listed = append(listed, skills(tile)...)
		}
		put(".rulesync/subagents/"+agent+".md", fmt.Sprintf(
			"---\nname: %s\ndescription: Handles %[1]s work.\ntargets: [\"*\"]\nclaudecode:\n  skills: [%s]\ncopilot:\n  skills: [%[2]s]\n---\nYou are %[1]s.\n",
			agent, strings.Join(listed, ", ")))
	}
}

// handWritten is a team's project: 20 agents that each list 4 of its 60 skills.
func handWritten(put func(path, content string)) {
	const agents, listed = 20, 4
	w := workload{tiles: 30, references: 1}
	var all []string
	for _, tile := range w.tileNames() {
		w.writeSkills(put, ".claude/skills", tile)
		all = append(all, skills(tile)...)
	}
	for i, name := range names("agent%02d", agents) {
		first := i * listed % len(all)
		front := fmt.Sprintf("---\nname: %s\ndescription: Handles %[1]s work.\nskills: [%s]\n---\n", name, strings.Join(all[first:first+listed], ", "))
		put(".claude/agents/"+name+".md", prose(front, name, skillSize))
	}
}

// layOut writes a project under dir. Files come one by one so that this process
// stays small: a child's peak memory is never reported as less than its parent's.
func layOut(dir string, project func(put func(path, content string))) (err error) {
	project(func(path, content string) {
		path = filepath.Join(dir, filepath.FromSlash(path))
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
	})
	return err
}
