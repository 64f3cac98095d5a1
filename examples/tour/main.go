// Tour shows skillgen at work on a copy of examples/team. Run it from the root
// of the repository:
//
//	go run ./examples/tour
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillgen/skillgen/internal/cli"
)

func main() {
	log.SetFlags(0)
	if err := tour(); err != nil {
		log.Fatal(err)
	}
}

func tour() error {
	dir, err := os.MkdirTemp("", "skillgen-tour-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, os.DirFS("examples/team")); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	for _, step := range []struct {
		command string
		status  int
	}{{"audit", 1}, {"init", 0}, {"generate", 0}} {
		fmt.Printf("$ skillgen %s\n", step.command)
		status := cli.Main([]string{"-C", dir, step.command}, nil, os.Stdout, os.Stdout)
		if status != step.status {
			return fmt.Errorf("skillgen %s ended with the status %d", step.command, status)
		}
		fmt.Println()
	}
	return showLastSkill(dir, ".github/agents/migrator.agent.md")
}

func showLastSkill(dir, name string) error {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	const heading = "## Skill: local/skills/safe-migrations"
	_, skill, _ := strings.Cut(string(data), heading)
	skill, _, _ = strings.Cut(skill, "\n<!--")
	fmt.Printf("$ cat %s\n...\n%s%s", name, heading, skill)
	return nil
}
