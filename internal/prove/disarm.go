package prove

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/generators"
)

// disarmer renames the front-matter keys that a client must not act on.
//
// It works on the text, because the clients load much that is not YAML, and
// because all else must stay as it is, byte for byte.
type disarmer struct {
	keys      []generators.Key
	spellings []*regexp.Regexp // Of each key.

	front, language, colon, noMap, indirect *regexp.Regexp
}

func newDisarmer(keys []generators.Key) *disarmer {
	d := &disarmer{
		keys:     keys,
		front:    regexp.MustCompile(`(?s)\A(?:\x{FEFF}|\s|<!--.*?-->)*---(.*?)(?:\n---[ \t\r]*(?:\n|\z)|\z)`),
		language: regexp.MustCompile(`(?i)\A[ \t]*(?:js|javascript|coffee|coffeescript|cson)\s`),
		colon:    regexp.MustCompile(`\A(?:[\s"'\]]|#.*)*:`),
		// A list, a line with no colon, or nothing before the next key.
		noMap: regexp.MustCompile(`\A["']?[ \t]*:(?:\s+(?:\[|- )|[ \t]+[\w"'][^:\n]*(?:\n|\z)|[ \t\r]*(?:\n\w|\z))`),
		// After "?", or through an alias, a key need not stand before its colon.
		indirect: regexp.MustCompile(`(?:^|[\r\n{,])\s*(?:\?\s|\[?\*\S+\s*:)`),
	}
	for _, key := range keys {
		d.spellings = append(d.spellings, spellings(key.Name))
	}
	return d
}

// spellings matches a word with any of the escapes of a double-quoted string.
func spellings(word string) *regexp.Regexp {
	var letters []string
	for _, r := range word {
		letters = append(letters, fmt.Sprintf(`(?:%s|\\[xu]0*%x)`, regexp.QuoteMeta(string(r)), r))
	}
	return regexp.MustCompile("(?i)" + strings.Join(letters, `(?:\\[\r\n]\s*)*`))
}

// disarm returns text with the keys renamed, or an error if that is not enough.
func (d *disarmer) disarm(text string) (string, error) {
	match := d.front.FindStringSubmatchIndex(text)
	if match == nil {
		return text, nil
	}
	start, end := match[2], match[3]
	front := text[start:end]
	if d.language.MatchString(front) {
		return "", errors.New("its front matter is a program")
	}
	for i, key := range d.keys {
		front = d.rename(front, key, d.spellings[i])
	}
	if key := d.armed(front); key != "" {
		return "", fmt.Errorf("its front matter spells %s in a way that cannot be turned off", key)
	}
	return text[:start] + front + text[end:], nil
}

func (d *disarmer) rename(front string, key generators.Key, spelling *regexp.Regexp) string {
	everywhere := d.indirect.MatchString(front)
	for _, at := range slices.Backward(spelling.FindAllStringIndex(front, -1)) {
		before, after := front[:at[0]], front[at[1]:]
		switch {
		case endsInWord(before), startsInWord(after):
		case key.OnlyMap && d.noMap.MatchString(after):
		case everywhere || d.colon.MatchString(after):
			front = before + cmp.Or(key.As, "x-"+front[at[0]:at[1]]) + after
		}
	}
	return front
}

const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

func startsInWord(s string) bool { return s != "" && strings.IndexByte(wordCharacters, s[0]) >= 0 }

// endsInWord also holds for the name of an anchor or alias, which is no key.
func endsInWord(s string) bool {
	return s != "" && strings.IndexByte(wordCharacters+"&*", s[len(s)-1]) >= 0
}

// armed returns a key that a YAML parser still finds in front, or "".
func (d *disarmer) armed(front string) string {
	var fields map[string]any
	_ = yaml.Unmarshal([]byte(front), &fields) // It keeps what it could decode.
	for _, key := range d.keys {
		value := fields[key.Name]
		isMap := reflect.ValueOf(value).Kind() == reflect.Map
		if isMap || value != nil && !key.OnlyMap {
			return key.Name
		}
	}
	return ""
}
