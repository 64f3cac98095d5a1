// Driver drives a generated package: `COMMAND FOLDER`. It replaces each file
// AGENT.N in the folder with the command's answer to what the file holds.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"driver/internal/handoff"
)

func main() {
	for _, agent := range handoff.Agents {
		files, _ := filepath.Glob(filepath.Join(os.Args[2], agent.Name+".*"))
		for _, file := range files {
			input, err := os.ReadFile(file)
			if err != nil {
				log.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(answer(os.Args[1], agent, string(input))), 0o666); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func answer(command string, agent handoff.Agent, input string) string {
	switch command {
	case "verify":
		err := agent.Verify(input)
		var failure *handoff.HandoffError
		if err != nil && !(errors.As(err, &failure) && reflect.DeepEqual(failure.HandoffCheck, agent.CheckHandoff(input))) {
			log.Fatal("the error differs from the check: ", err)
		}
		return message(err)
	case "check":
		c := agent.CheckHandoff(input)
		join := func(ids []string) string { return strings.Join(ids, ",") }
		return fmt.Sprintf("%t\n%s\n%s\n%s\n%s", c.OK, join(c.Missing), join(c.Stale), join(c.Unexpected), agent.StripEcho(input))
	case "receipts":
		return message(agent.VerifyReceipts(strings.Split(input, "\n")))
	case "delegate":
		replies, sent := strings.Split(input, "\f"), ""
		report, err := agent.Delegate("Count.", func(prompt string) (string, error) {
			reply := replies[0]
			replies = replies[1:]
			sent += prompt + "\f"
			return reply, nil
		})
		return sent + report + message(err)
	case "retries":
		replies, sent := strings.Split(input, "\f"), ""
		retries, _ := strconv.Atoi(replies[0])
		report, err := agent.DelegateWithRetries("Count.", retries, func(prompt string) (string, error) {
			replies = replies[1:]
			sent += prompt + "\f"
			return replies[0], nil
		})
		var failure *handoff.HandoffError
		if errors.As(err, &failure) {
			report = "refused: " + failure.Reply
		} else if err != nil {
			report = "invalid"
		}
		return sent + report
	case "read":
		data, err := agent.ReadFile(input)
		if errors.Is(err, fs.ErrNotExist) {
			return "refused"
		}
		return string(data) + message(err)
	case "refusal":
		return readFileTool(agent, input)
	case "parts":
		parts := []string{agent.SystemPrompt, agent.Handshake, agent.Context}
		for _, skill := range agent.SkillInfos {
			parts = append(parts, skill.ID+"|"+skill.Description+"|"+skill.Folder)
		}
		return strings.Join(parts, "\f")
	case "prompt":
		return agent.SystemPrompt
	}
	panic(command)
}

func readFileTool(agent handoff.Agent, path string) string {
	data, err := agent.ReadFile(path)
	if err != nil {
		return err.Error() // The model reads it, and can try again.
	}
	return string(data)
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
