package echo

import (
	"regexp"
	"strings"
	"sync"
)

const (
	echoMarker  = `skills\\*_?echo`
	echoIDChars = `abcdefghijklmnopqrstuvwxyz0123456789._/\-`
)

var (
	// A marker, the quote that makes it a JSON key, and the words that follow it in the prompt.
	echoMarkerPattern = echoPattern(echoMarker + `(\\*["']|)(\W*id@hash\W+id@hash\W+if you lack)?`)
	echoHashPattern   = echoPattern(`@([0-9a-f]{8})(?:[^a-z0-9]|$)`)
	// A marker or a list's number, with no space before the ID.
	echoGluePattern = echoPattern(`^(?:.*` + echoMarker + `|[0-9]+\.)`)
	// What may dress a list of receipts, or else the start of a word.
	echoDressPattern = echoPattern("```[a-z]*" + `|\([^()\n]*\)|\|[^\n]*\||[0-9]{1,4}[.)]|and|(?:receipt|section|rule|skill)s?|([\pL\pN])`)
	// A line with no receipt, or the end of a JSON value.
	echoBreakPattern = echoPattern(`\n[^\n]*\n|\]|":`)
)

// echoPattern compiles a pattern on first use.
func echoPattern(pattern string) func() *regexp.Regexp {
	var once sync.Once
	var compiled *regexp.Regexp
	return func() *regexp.Regexp {
		once.Do(func() { compiled = regexp.MustCompile(pattern) })
		return compiled
	}
}

// flattenEcho returns the reply in lower case, with white space for JSON's
// escapes. Every offset stays the same.
func flattenEcho(reply string) string {
	var flat strings.Builder
	flat.Grow(len(reply))
	for i := 0; i < len(reply); i++ {
		c := reply[i]
		escape := -1
		if c == '\\' && i+1 < len(reply) {
			escape = strings.IndexByte("nrt", reply[i+1])
		}
		switch {
		case escape >= 0:
			flat.WriteString([]string{" \n", "  ", "  "}[escape])
			i++
		case c == ' ' && i >= 6 && i+5 <= len(reply) && strings.EqualFold(reply[i-6:i+5], "skills echo"):
			flat.WriteByte('_')
		case 'A' <= c && c <= 'Z':
			flat.WriteByte(c - 'A' + 'a')
		default:
			flat.WriteByte(c)
		}
	}
	return flat.String()
}

// echoKey is how IDs are compared. Punctuation that opens one cannot be told
// from Markdown around it.
func echoKey(id string) string {
	return strings.TrimLeft(strings.ReplaceAll(id, `\`, ""), "._/-")
}

// echoHashes returns the hashes of receipts, by key.
func echoHashes(receipts []string) map[string]string {
	hashes := map[string]string{}
	for _, receipt := range receipts {
		id, hash, _ := strings.Cut(receipt, "@")
		hashes[echoKey(id)] = hash
	}
	return hashes
}

// echoItem is something in a reply that has the form of a receipt.
type echoItem struct {
	key, hash  string
	start, end int
	gap        string // The text since the item before.
	rest       string // The text after it, up to the next item or the end of the line.
}

// scanEcho calls visit for each item of a flattened reply, until it returns false.
func scanEcho(text string, own map[string]string, visit func(echoItem) bool) {
	item, found := nextEchoItem(text, 0, own)
	for found {
		var next echoItem
		next, found = nextEchoItem(text, item.end, own)
		item.rest, _, _ = strings.Cut(next.gap, "\n")
		if !visit(item) {
			return
		}
		item = next
	}
}

func nextEchoItem(text string, from int, own map[string]string) (echoItem, bool) {
	for at := from; ; {
		match := echoHashPattern().FindStringSubmatchIndex(text[at:])
		if match == nil {
			return echoItem{gap: text[from:]}, false
		}
		sign, end := at+match[0], at+match[3]
		start := at + len(strings.TrimRight(text[at:sign], echoIDChars))
		if _, ok := own[echoKey(text[start:sign])]; !ok {
			glue := len(echoGluePattern().FindString(text[start:sign]))
			if _, ok := own[echoKey(text[start+glue:sign])]; ok {
				start += glue
			}
		}
		if key := echoKey(text[start:sign]); key != "" {
			return echoItem{key: key, hash: text[sign+1 : end], start: start, end: end, gap: text[from:start]}, true
		}
		at = end
	}
}

// lastEchoMarker returns the place and the quote of the last marker in gap. The
// one in a copy of the prompt does not count. Without a marker, start is -1.
func lastEchoMarker(gap string) (start, end int, quote string) {
	start = -1
	for at := 0; ; {
		match := echoMarkerPattern().FindStringSubmatchIndex(gap[at:])
		if match == nil {
			return start, end, quote
		}
		if match[4] < 0 {
			start, end, quote = at+match[0], at+match[1], gap[at+match[2]:at+match[3]]
		}
		at += match[1]
	}
}

// isEchoDress reports whether text has no word of a report.
func isEchoDress(text string) bool {
	for {
		match := echoDressPattern().FindStringSubmatchIndex(text)
		if match == nil || match[2] >= 0 {
			return match == nil
		}
		text = text[match[1]:]
	}
}

// opensSentence reports whether the item is the first word of a sentence.
func (item echoItem) opensSentence() bool {
	return strings.ContainsAny(item.gap, "\n.—") && !isEchoDress(item.rest)
}

// extendsList reports whether the item is one more in a list of receipts.
func (item echoItem) extendsList() bool {
	if strings.Contains(item.gap, "\n") && !strings.Contains(item.key, "/") {
		return false // A commit such as main@1a2b3c4d opens the report.
	}
	return isEchoDress(item.gap) && !echoBreakPattern().MatchString(item.gap) && !item.opensSentence()
}
