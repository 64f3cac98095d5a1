// Driver drives a generated package: `prompts FOLDER` or `verify FOLDER`.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

	"driver/internal/handoff"
)

func main() {
	for _, agent := range handoff.Agents {
		if os.Args[1] == "prompts" {
			if !strings.HasSuffix(agent.SystemPrompt, "\n\n"+agent.Context) {
				log.Fatal("the context does not end the prompt of ", agent.Name)
			}
			write(filepath.Join(os.Args[2], agent.Name), agent.SystemPrompt)
		}
		replies, _ := filepath.Glob(filepath.Join(os.Args[2], agent.Name+".*"))
		for _, file := range replies {
			reply, err := os.ReadFile(file)
			if err != nil {
				log.Fatal(err)
			}
			write(file, "")
			if err := agent.Verify(string(reply)); err != nil {
				write(file, err.Error())
			}
		}
	}
}

func write(file, content string) {
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		log.Fatal(err)
	}
}
