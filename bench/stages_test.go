package main

import (
	"io"
	"testing"

	"github.com/skillgen/skillgen"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/claude"
	"github.com/skillgen/skillgen/generators/copilot"
	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/testkit"
)

// BenchmarkBundle times a check at 500 tiles with a bundle.
func BenchmarkBundle(b *testing.B) {
	w, dir := standard(500), b.TempDir()
	w.bundle = true
	testkit.Must(b, layOut(dir, w.forSkillgen))
	_, err := skillgen.Generate(dir)
	testkit.Must(b, err)
	for b.Loop() {
		_, err := skillgen.Check(dir)
		testkit.Must(b, err)
	}
}

// BenchmarkStages times the stages of a check at 500 tiles, and whole commands.
func BenchmarkStages(b *testing.B) {
	dir, err := disk.Locate(b.TempDir())
	testkit.Must(b, err)
	testkit.Must(b, layOut(dir, standard(500).forSkillgen))
	command := func(b *testing.B, args ...string) {
		if status := cli.Main(append(args, "-C", dir), nil, io.Discard, io.Discard); status != 0 {
			b.Fatalf("%q: exit status %d", args, status)
		}
	}
	command(b, "generate")
	open := func(b *testing.B) *project.Project {
		p, problems := project.Open(disk.Open(dir), project.Options{Generators: []generators.Generator{claude.Generator{}, copilot.Generator{}}})
		if p == nil {
			b.Fatal(problems)
		}
		return p
	}
	p := open(b)
	defer p.Disk.Close()
	plan, _ := p.Plan("")

	for _, stage := range []struct {
		name string
		run  func(*testing.B)
	}{
		{"Open", func(b *testing.B) { open(b).Disk.Close() }},
		{"OpenAndPlan", func(b *testing.B) { p := open(b); p.Plan(""); p.Disk.Close() }},
		{"Render", func(*testing.B) { p.Render(plan) }},
		{"RenderAndCompare", func(b *testing.B) {
			if result, _ := p.Changes(plan, nil); len(result.Changes) > 0 {
				b.Fatal(result.Changes[0].Path, "differs")
			}
		}},
		{"Check", func(b *testing.B) { command(b, "check") }},
		{"Prompt", func(b *testing.B) { command(b, "prompt", "agent0050") }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				stage.run(b)
			}
		})
	}
}
