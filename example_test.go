package skillgen_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/skillgen/skillgen"
)

// newProject writes a project with one rule for one agent.
func newProject() (dir string) {
	dir, err := os.MkdirTemp("", "example")
	if err == nil {
		err = os.CopyFS(dir, fstest.MapFS{
			"docs/style.md": {Data: []byte("Use tabs.\n")},
			"skillgen.yaml": {Data: []byte("targets: [claude]\nagents:\n  reviewer: {description: Reviews., rules: [./docs/style.md]}\n")},
		})
	}
	if err != nil {
		log.Fatal(err)
	}
	return dir
}

func ExampleGenerate() {
	dir := newProject()
	defer os.RemoveAll(dir)

	done, err := skillgen.Generate(dir)
	fmt.Println(done.Created, err)
	// Output: [.claude/agents/reviewer.md skillgen.lock] <nil>
}

func ExampleGenerate_badInput() {
	dir := newProject()
	defer os.RemoveAll(dir)
	os.Remove(filepath.Join(dir, "docs", "style.md"))

	_, err := skillgen.Generate(dir)
	fmt.Println(err)
	// Output:
	// skillgen.yaml:3:45: docs/style.md does not exist
	//     correct the path, or restore the file
}

func ExampleCheck() {
	dir := newProject()
	defer os.RemoveAll(dir)

	found, err := skillgen.Check(dir)
	if errors.Is(err, skillgen.ErrDrift) {
		fmt.Println("run skillgen to fix", found.Drift[0].Path)
	}
	// Output: run skillgen to fix .claude/agents/reviewer.md
}

func ExampleAudit() {
	found, err := skillgen.Audit("examples/team")
	if errors.Is(err, skillgen.ErrLoss) {
		fmt.Println(found.Losses[0].Pos, found.Losses[0].Code)
		fmt.Println(found.Agents[0].Name, found.Agents[0].Skills)
	}
	// Output:
	// .claude/agents/migrator.md:7:5 claude-skill-nested
	// migrator map[house-style:delivered safe-migrations:lost]
}

func ExampleOptions() {
	dir := newProject()
	defer os.RemoveAll(dir)

	planned, err := skillgen.Options{DryRun: true, Strict: true}.Generate(dir)
	fmt.Println(planned.Created, err)

	found, _ := skillgen.Options{NoTiles: true}.Check(dir)
	fmt.Println(found.Drift[0].Reason)

	_, err = skillgen.Options{Targets: []string{"cluade"}}.Check(dir)
	fmt.Println(err)
	// Output:
	// [.claude/agents/reviewer.md skillgen.lock] <nil>
	// missing: without it, nothing can be checked
	// unknown target "cluade"
	//     did you mean claude?
}
