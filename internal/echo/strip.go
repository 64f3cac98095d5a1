package echo

import (
	"regexp"
	"strings"
)

const echoSpace = " \t\r\n"

var (
	echoFieldPattern        = echoJSONField(echoMarker)
	echoMissingFieldPattern = echoJSONField(`skills\\*_?missing`)

	echoOpenFencePattern  = echoPattern("```[a-z]*\r?\n$")
	echoCloseFencePattern = echoPattern("^[ \t\r\n]*```[ \t\r]*(?:\n|$)")
	echoLineEndPattern    = echoPattern(`^[ \t]*(?:[—–|-] +)?\r?\n?`)
	echoBlankLinesPattern = echoPattern(`^[ \t\r\n]*\n`)

	// What follows the last receipt and closes something that the echo opened.
	echoClosers = []struct {
		opener string
		closer func() *regexp.Regexp
	}{
		{`"`, echoPattern(`^\\?"`)},
		{"[", echoPattern(`^[ \t\r\n,]*\]`)},
		{"\n|", echoPattern(`^[^\n"]*\|`)},
		{"(", echoPattern("^[*_`]* \\((?:rule|skill)s?\\)")},
		{"", echoPattern("^[*_`')>.,;]*(?: -->)?")},
	}
)

// echoJSONField matches a JSON field, with what stands before it, its value, and
// the comma after it.
func echoJSONField(key string) func() *regexp.Regexp {
	return echoPattern(`([{,][ \t\r\n]*)["']` + key + `["'][ \t\r\n]*:[ \t\r\n]*` +
		`(\[[^\[\]]*\]|\{[^{}]*\}|"[^"]*[^"\\]"|""|null|false)(?:([ \t\r\n]*,[ \t\r\n]*)|[ \t\r\n]*\})`)
}

// stripEcho returns the trimmed reply without its echo. What may be a part of
// the report stays, such as another agent's echo, or one that is put in a sentence.
func stripEcho(receipts []string, reply string) string {
	reply = strings.Trim(reply, echoSpace)
	if len(receipts) == 0 {
		return reply
	}
	own := echoHashes(receipts)
	alone := len(echoMarkerPattern().FindAllStringIndex(flattenEcho(reply), 2)) == 1
	reply = stripEchoJSON(reply, own, alone)
	return strings.Trim(stripEchoLines(reply, own, alone), echoSpace)
}

// stripEchoJSON takes out each JSON field that has a receipt of the agent's, or
// the reply's only marker. A skills_missing that names nothing goes with it.
func stripEchoJSON(reply string, own map[string]string, alone bool) string {
	stripped := stripEchoFields(reply, echoFieldPattern(), func(value string) bool {
		ours := alone
		scanEcho(value, own, func(item echoItem) bool {
			ours = ours || own[item.key] != ""
			return !ours
		})
		return ours
	})
	if stripped == reply {
		return reply
	}
	return stripEchoFields(stripped, echoMissingFieldPattern(), func(value string) bool {
		name := echoNamePattern().FindString(value)
		return name == "" || echoNothingPattern().MatchString(name)
	})
}

// stripEchoFields takes out each field whose value is unwanted, with one comma.
func stripEchoFields(reply string, field *regexp.Regexp, unwanted func(value string) bool) string {
	var kept strings.Builder
	text, from := flattenEcho(reply), 0
	for at := 0; ; {
		match := field.FindStringSubmatchIndex(text[at:])
		if match == nil {
			return kept.String() + reply[from:]
		}
		start, end := at+match[3], at+match[1]
		if match[6] < 0 {
			start, end = at+match[0], at+match[5]
			if text[start] == '{' {
				start++
			}
		}
		if unwanted(text[at+match[4] : at+match[5]]) {
			kept.WriteString(reply[from:start])
			from = end
		}
		at += match[1]
	}
}

// echoRun is a marker and its receipts, with only dress between them.
type echoRun struct {
	start, end int
	seen       map[string]bool // The agent's own keys.
}

// takes reports whether item is the run's next receipt.
func (run *echoRun) takes(item echoItem, own map[string]string) bool {
	switch {
	case run.seen[item.key]:
		return item.extendsList() && !strings.Contains(item.gap, "\n")
	case own[item.key] != "" && len(run.seen) > 0:
		return isEchoDress(echoMarkerPattern().ReplaceAllString(item.gap, "")) && !item.opensSentence()
	default:
		return item.extendsList()
	}
}

// stripEchoLines takes out each run that has a receipt of the agent's, or the
// reply's only marker. After the first, a run must open its line.
func stripEchoLines(reply string, own map[string]string, alone bool) string {
	var kept strings.Builder
	var run *echoRun
	from := 0
	finish := func() {
		if run != nil && run.start >= from && (alone || len(run.seen) > 0) {
			start, end, ownLine := widenEcho(reply, from, run.start, run.end)
			if ownLine || from == 0 {
				kept.WriteString(reply[from:start])
				from = end
			}
		}
		run = nil
	}
	scanEcho(flattenEcho(reply), own, func(item echoItem) bool {
		if run == nil || !run.takes(item, own) {
			finish()
			start, end, quote := lastEchoMarker(item.gap)
			if start < 0 || quote != "" {
				return true
			}
			start += item.start - len(item.gap)
			item.gap = item.gap[end:]
			if !isEchoDress(item.gap) || item.opensSentence() {
				return true
			}
			run = &echoRun{start: start, seen: map[string]bool{}}
		}
		if own[item.key] != "" {
			run.seen[item.key] = true
		}
		run.end = item.end
		return true
	})
	finish()
	return kept.String() + reply[from:]
}

// widenEcho adds its dress to the run at reply[start:end], back to from at most.
func widenEcho(reply string, from, start, end int) (_, _ int, ownLine bool) {
	start = from + len(strings.TrimRight(reply[from:start], " \t#*_`>+[(<!-"))
	run := reply[start:end]
	for _, pair := range echoClosers {
		if strings.Contains(run, pair.opener) {
			end += len(pair.closer().FindString(reply[end:]))
		}
	}
	ownLine = start == 0 || reply[start-1] == '\n'
	if fence := echoCloseFencePattern().FindString(reply[end:]); strings.Contains(run, "```") {
		end += len(strings.TrimRight(fence, echoSpace))
	} else if fence != "" && ownLine {
		if opening := echoOpenFencePattern().FindString(reply[from:start]); opening != "" {
			start -= len(opening)
			end += len(strings.TrimRight(fence, echoSpace))
		}
	}
	if !ownLine {
		return start, end, false
	}
	end += len(echoLineEndPattern().FindString(reply[end:]))
	if strings.HasSuffix(reply[:start], "\n\n") || strings.HasSuffix(reply[:start], "\n\r\n") {
		end += len(echoBlankLinesPattern().FindString(reply[end:]))
	}
	return start, end, true
}
