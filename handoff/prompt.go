package handoff

import (
	"fmt"
	"strings"
)

// SystemPrompt returns the agent's whole prompt, with every section inlined.
func (a *Agent) SystemPrompt() Text { return Join(Text{a.Preamble()}, a.Context()) }

// Context returns the agent's sections alone.
func (a *Agent) Context() Text {
	texts := make([]Text, len(a.Sections))
	for i, s := range a.Sections {
		texts[i] = s.Text()
	}
	return Join(texts...)
}

// Preamble returns what comes before the sections: the user's prompt and the
// handshake. It comes first so that an agent whose prompt was cut short can
// still say what it lacks.
func (a *Agent) Preamble() string { return Join(Text{a.Prompt}, Text{a.Handshake()}).String() }

// PreloadPreamble is [Agent.Preamble] for a prompt that lacks some sections,
// which its client is to preload from the given files. Not every client does, so
// it tells the agent to read any that it was not sent.
func (a *Agent) PreloadPreamble(files map[*Section]string) string {
	return Join(Text{a.Prompt}, Text{a.handshake(files)}).String()
}

// Handshake returns the words that list the sections and ask for the echo. It
// gives their IDs, never their hashes. An agent with no section has none.
func (a *Agent) Handshake() string { return a.handshake(nil) }

func (a *Agent) handshake(files map[*Section]string) string {
	if len(a.Sections) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("# Handoff\n\nYou are given these sections of rules and skills. Follow them.\n")
	for _, s := range a.Sections {
		b.WriteString("\n- ")
		b.WriteString(s.ID)
		if file := files[s]; file != "" {
			b.WriteString(", from `" + file + "`")
		}
	}
	lack, never := "If you lack", "Never guess a receipt or look one up."
	if len(files) > 0 {
		b.WriteString(readWhatIsMissing)
		lack, never = "If you still lack", "Never guess a receipt, or take one from a section that you have not read in full."
	}
	switch a.Echo {
	case EchoOff:
	case EchoJSON:
		fmt.Fprintf(&b, echoIntro+echoJSON, lack, never)
	default:
		fmt.Fprintf(&b, echoIntro+echoLine, lack, never)
	}
	return b.String()
}

const (
	readWhatIsMissing = `

A section that names a file should be in your first message. If it is not there, or is dropped later,
read that whole file before you do anything else.`

	echoIntro = "\n\nThe last line of each section gives its receipt, in the form ID@HASH.\n"

	echoLine = `Answer first with one line that copies those receipts, and no others:

SKILLS_ECHO: ID@HASH, ID@HASH

%s a section or its receipt, name it and stop. %s
Open your final report with that line again, because your parent sees only your last message.`

	echoJSON = `Copy those receipts, and no others, into a top-level field of your JSON answer:

"skills_echo": ["ID@HASH", "ID@HASH"]

%s a section or its receipt, name it in a field "skills_missing" and stop.
%s`
)

// Join puts a blank line between the texts that are not empty.
func Join(texts ...Text) Text {
	n := 0
	for _, t := range texts {
		n += len(t) + 1
	}
	joined := make(Text, 0, n)
	for _, t := range texts {
		if t.Len() == 0 {
			continue
		}
		if len(joined) > 0 {
			joined = append(joined, "\n\n")
		}
		joined = append(joined, t...)
	}
	return joined
}

// Receipts returns what the agent is to echo, which is nothing with EchoOff or
// with no section.
func (a *Agent) Receipts() []string {
	if a.Echo == EchoOff || len(a.Sections) == 0 {
		return nil
	}
	receipts := make([]string, len(a.Sections))
	for i, s := range a.Sections {
		receipts[i] = s.Receipt
	}
	return receipts
}
