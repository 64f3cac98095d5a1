package echo

import (
	"sort"
	"strings"
)

// echoLimit bounds how many foreign IDs a verdict names, and so its memory.
const echoLimit = 1000

var (
	echoBlankPattern = echoPattern(`\n[ \t\r]*\n`)
	// The key skills_missing, its quote, and a value that is a list, a string or an ID.
	echoMissingPattern = echoPattern(`skills\\*_?missing(\\*["']|)[ *]*[:=][ \t*` + "`" + `]*(?:\r?\n[ \t]*- )?` +
		`(\[[^\]]*|\\*["'][^"'\n]*|[a-z0-9._-]+/[^\n]*)`)
	echoNamePattern    = echoPattern(`[\pL\pN][\pL\pN ._/\\@-]*`)
	echoNothingPattern = echoPattern(`^(?:none|null|nil|nothing|no|n/a|false)(?:[ .]|$)`)
)

// echoVerdict is what is wrong with an echo. It has IDs and never hashes.
type echoVerdict struct {
	NoEcho                     bool
	Missing, Stale, Unexpected []string
	Faults                     []string // All of the above in words. A right echo has none.
}

func (v *echoVerdict) add(list *[]string, kind, id string) {
	*list = append(*list, id)
	v.Faults = append(v.Faults, kind+" "+id)
}

// checkEcho judges a reply. With no receipts, every reply passes.
func checkEcho(receipts []string, reply string) (v echoVerdict) {
	if len(receipts) == 0 {
		return v
	}
	text, own := flattenEcho(reply), echoHashes(receipts)
	echo := readEcho(text, own)
	lacking := readEchoMissing(reply, text, echo)
	if len(echo.right) == 0 {
		v.NoEcho = true
		v.Faults = []string{"no echo of receipts"}
	}
	for _, receipt := range receipts {
		id, _, _ := strings.Cut(receipt, "@")
		right, echoed := echo.right[echoKey(id)]
		if !echoed || lacking[echoKey(id)] {
			v.add(&v.Missing, "missing", id)
		} else if !right {
			v.add(&v.Stale, "stale", id)
		}
	}
	for _, key := range foreignEchoKeys(lacking, own) {
		v.add(&v.Missing, "missing", key)
	}
	for _, key := range foreignEchoKeys(echo.right, own) {
		v.add(&v.Unexpected, "unexpected", key)
	}
	return v
}

func foreignEchoKeys(found map[string]bool, own map[string]string) (keys []string) {
	for key := range found {
		if _, ok := own[key]; !ok {
			keys = append(keys, key)
		}
	}
	sort.Strings(keys)
	return keys
}

// echoReading is what a reply echoes.
type echoReading struct {
	right map[string]bool // By key: whether it always came with the agent's hash.
	quote string          // What follows the marker of a JSON key.
	end   int
}

// readEcho returns the first echo that is right, or else all echoes as one.
//
// An echo starts at a marker, and takes any text until it has each of the
// agent's IDs. After that it goes on only as far as its list does. A marker
// after a wrong receipt starts a new echo.
func readEcho(text string, own map[string]string) echoReading {
	echo := echoReading{right: map[string]bool{}}
	seen := map[string]bool{}
	open, wrong, lastGap := false, false, ""
	scanEcho(text, own, func(item echoItem) bool {
		complete := len(seen) == len(own)
		switch {
		case !open || item.gap == lastGap:
		case complete:
			open = item.extendsList()
		default:
			open = !echoBlankPattern().MatchString(item.gap)
		}
		if complete && !wrong && !open {
			return false
		}
		hash, ours := own[item.key]
		if marker, _, quote := lastEchoMarker(item.gap); marker >= 0 {
			if wrong {
				seen, wrong = map[string]bool{}, false
			}
			open, echo.quote = true, quote
		} else if ours && !complete && echo.end > 0 {
			open = true
		}
		if !open {
			return true
		}
		if ours {
			seen[item.key] = true
		}
		if item.hash != hash {
			wrong = true
		}
		right, again := echo.right[item.key]
		if ours || len(echo.right) < echoLimit {
			echo.right[item.key] = item.hash == hash && (right || !again)
		}
		lastGap, echo.end = item.gap, item.end
		return true
	})
	if len(seen) == len(own) && !wrong {
		echo.right = seen
	}
	return echo
}

// readEchoMissing returns what skills_missing names. It counts right after the
// echo, or as a key of the marker's kind. Elsewhere the report only talks about it.
func readEchoMissing(reply, text string, echo echoReading) map[string]bool {
	names := map[string]bool{}
	for at := 0; ; {
		match := echoMissingPattern().FindStringSubmatchIndex(text[at:])
		if match == nil {
			return names
		}
		start, quote, value := at+match[0], text[at+match[2]:at+match[3]], text[at+match[4]:at+match[5]]
		before := strings.TrimRight(reply[:start], " \t#*_-")
		isKey := quote == echo.quote && (quote != "" || before == "" || strings.HasSuffix(before, "\n"))
		follows := at <= echo.end && echo.end <= start && isEchoDress(text[echo.end:start])
		at += match[1]
		if isKey || follows {
			addEchoNames(names, value)
		}
	}
}

func addEchoNames(names map[string]bool, value string) {
	for len(names) < echoLimit {
		match := echoNamePattern().FindStringIndex(value)
		if match == nil {
			return
		}
		name, _, _ := strings.Cut(value[match[0]:match[1]], "@")
		name = strings.TrimRight(echoKey(name), " ")
		if echoNothingPattern().MatchString(name) {
			return
		}
		names[name] = true
		value = value[match[1]:]
	}
}
