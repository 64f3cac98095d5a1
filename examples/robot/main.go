// Robot shows the Go side of a repository whose sub-agents run on several
// platforms: it hands each agent its prompt, and checks the reply.
package main

//go:generate go run github.com/skillgen/skillgen/cmd/skillgen

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/skillgen/skillgen/examples/robot/internal/handoff"
)

// model stands in for a call to a real one. It echoes the receipts it was sent.
func model(systemPrompt string) string {
	var receipts []string
	for _, match := range regexp.MustCompile(`(?m)^Receipt: (\S+)$`).FindAllStringSubmatch(systemPrompt, -1) {
		receipts = append(receipts, match[1])
	}
	return "SKILLS_ECHO: " + strings.Join(receipts, ", ")
}

func run(agent handoff.Agent, prompt string) {
	if err := agent.Verify(model(prompt)); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s: handoff verified\n", agent.Name)
}

func main() {
	for _, agent := range handoff.Agents {
		run(agent, agent.SystemPrompt)
	}
	// A prompt that is cut short on its way does not pass.
	prompt := handoff.Vision.SystemPrompt
	run(handoff.Vision, prompt[:len(prompt)-100])
}
