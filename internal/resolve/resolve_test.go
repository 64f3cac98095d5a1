package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/testkit"
)

// project has two tiles, which both have a skill named "lint".
var project = testkit.Tree{
	"db/tile.json":              `{"name": "acme/db", "rules": ["second.md", "first.md"], "skills": "skills"}`,
	"db/first.md":               "First.",
	"db/second.md":              "Second.",
	"db/skills/lint/SKILL.md":   "Lint the schema.",
	"db/skills/backup/SKILL.md": "Back up.",
	"web/tile.json":             `{"name": "acme/web", "rules": ["css.md"], "skills": "skills"}`,
	"web/css.md":                "Use classes.",
	"web/skills/lint/SKILL.md":  "Lint the pages.",
	"docs/style.md":             "Be brief.",
}

// plan resolves one agent with the given keys, beside those of `always`.
func plan(t *testing.T, always, agent string) (*resolve.Resolved, diag.List) {
	t.Helper()
	root, err := disk.Locate(project.Write(t, t.TempDir()))
	testkit.Must(t, err)
	d := disk.Open(root)
	t.Cleanup(d.Close)
	catalog, problems := source.Scan(d, []source.Source{{Dir: "db"}, {Dir: "web"}})
	text := "always: {" + always + "}\nagents: {dev: {description: Develops., " + agent + "}}"
	c, found := config.Parse("skillgen.yaml", text, nil)
	problems.Add(found...)
	if len(problems) > 0 {
		t.Fatal(problems[0])
	}
	resolve.AddPaths(c, catalog)
	return resolve.Plan(resolve.Input{Config: c, Catalog: catalog, Locked: func(string) bool { return false }})
}

// pieceIDs lists the pieces of sections, apart from the index of those on demand.
func pieceIDs(sections []*handoff.Section) string {
	var ids []string
	for _, s := range sections {
		for _, piece := range s.Pieces {
			ids = append(ids, strings.TrimPrefix(piece.ID, "acme/"))
		}
	}
	return strings.Join(slices.DeleteFunc(ids, func(id string) bool { return id == "skillgen/on-demand" }), " ")
}

func TestWhoGetsWhat(t *testing.T) {
	for _, c := range []struct{ name, always, agent, inPrompt, onDemand string }{
		{"rules before skills, and always first", "tiles: web", "tiles: db", "web/css db/second db/first web/lint db/backup db/lint", ""},
		{"rules in the order of their manifest", "", "rules: [first, second]", "db/second db/first", ""},
		{"skills in the order of the list", "", "skills: [db/lint, backup]", "db/lint db/backup", ""},
		{"each piece once", "skills: backup", "skills: [BACKUP, acme/db/backup, ./db/skills/backup]", "db/backup", ""},
		{"a path outside the sources", "", "rules: ./docs/style.md", "project/docs/style", ""},
		{"exclude reaches into always", "tiles: web", "exclude: {rules: css}", "web/lint", ""},
		{"on_demand wins over tiles", "", "tiles: web, on_demand: web/*", "web/css", "web/lint"},
		{"on_demand wins over a star", "", "skills: db/*, on_demand: backup", "db/lint", "db/backup"},
		{"a single skill wins over on_demand", "on_demand: db/*", "skills: backup", "db/backup", "db/lint"},
		{"so does one under always", "skills: backup", "on_demand: db/*", "db/backup", "db/lint"},
		{"exclude wins over on_demand", "", "on_demand: db/*, exclude: {skills: backup}", "", "db/lint"},
		{"a prompt alone", "", "prompt: Work.", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			resolved, problems := plan(t, c.always, c.agent)
			if len(problems) > 0 {
				t.Fatal(problems[0])
			}
			agent := resolved.Agents[0]
			if got := pieceIDs(agent.Sections); got != c.inPrompt {
				t.Errorf("in the prompt: got %q, want %q", got, c.inPrompt)
			}
			if got := pieceIDs(agent.OnDemand); got != c.onDemand {
				t.Errorf("on demand: got %q, want %q", got, c.onDemand)
			}
		})
	}
}

func TestEachMistakeGivesOneProblemWithItsRemedy(t *testing.T) {
	for _, c := range []struct{ agent, code, remedy string }{
		{"skills: lint", diag.Name, "write one of acme/db/lint, acme/web/lint"},
		{"skills: backpu", diag.Name, "did you mean acme/db/backup?"},
		{"skills: css", diag.Name, "list it under `rules`"},
		{"skills: web", diag.Name, "write web/*"},
		{"rules: docs/style.md", diag.Name, "write ./docs/style.md"},
		{"tiles: acme/webb", diag.Name, "did you mean acme/web?"},
		{"skills: backup, exclude: {skills: backup}", diag.Name, "give it `tiles`"},
		{"tiles: web, exclude: {skills: backup}", diag.UnusedExclude, "remove it from `exclude`"},
		{"on_demand: backup, tools: [search]", diag.Config, "add `read`"},
		{"tiles: db, budget: 10", diag.Budget, "raise the budget"},
	} {
		t.Run(c.agent, func(t *testing.T) {
			_, problems := plan(t, "", c.agent)
			if len(problems) != 1 {
				t.Fatalf("got %d problems, want 1: %v", len(problems), problems)
			}
			got := problems[0]
			if got.Code != c.code || !strings.Contains(got.Remedy, c.remedy) {
				t.Errorf("got %q [%s], want %q [%s]", got.Remedy, got.Code, c.remedy, c.code)
			}
		})
	}
}
