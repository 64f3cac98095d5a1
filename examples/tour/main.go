// Tour shows skillgen at work on a copy of examples/team. Run it from the root
// of the repository:
//
//	go run ./examples/tour
package main

import (
	"fmt"
	"log"
	"os"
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
	}{{"audit", 1}, {"audit --fix", 0}, {"init", 0}, {"generate", 0}} {
		fmt.Printf("$ skillgen %s\n", step.command)
		status := cli.Main(append(strings.Fields(step.command), "-C", dir), nil, os.Stdout, os.Stdout)
		if status != step.status {
			return fmt.Errorf("skillgen %s ended with the status %d", step.command, status)
		}
		fmt.Println()
	}
	return showRoutes(dir, "migrator")
}

// showRoutes prints the part of `explain` that says how each text reaches the agent's copy.
func showRoutes(dir, agent string) error {
	var printed strings.Builder
	if status := cli.Main([]string{"-C", dir, "explain", agent}, nil, &printed, os.Stderr); status != 0 {
		return fmt.Errorf("skillgen explain ended with the status %d", status)
	}
	_, routes, _ := strings.Cut(printed.String(), "\ncopilot\n")
	routes, _, _ = strings.Cut(routes, "\nabilities")
	fmt.Printf("$ skillgen explain %s\n...\ncopilot\n%s...\n", agent, routes)
	return nil
}
