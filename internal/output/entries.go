package output

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/seal"
)

// Claim is what tells skillgen's entries in a Merge file from the user's.
type Claim struct {
	generators.Entries
	Program string // How the configuration calls skillgen.
	Locked  string // How the entries call it, if the lock says that any were written.
	NoLock  bool   // The project has no lock to say so.
}

// entry is an object with a command, in a list of a JSON file.
type entry struct {
	place   string // The keys and labels that lead to its list.
	wrapper string // What the user has put before skillgen's command.
	command string
	value   hujson.Value // A copy, which shares its members with the file's tree.
}

// entries returns all that a file has, whoever wrote them.
func (c Claim) entries(root *hujson.Value) (found []entry) {
	for key, value := range jsonc.Members(root) {
		if key == c.Section {
			found = append(found, c.entriesIn(value, placeOf(root, key, value))...)
		}
	}
	return found
}

func (c Claim) entriesIn(v *hujson.Value, place string) (found []entry) {
	for key, value := range jsonc.Members(v) {
		found = append(found, c.entriesIn(value, place+placeOf(v, key, value))...)
	}
	if !jsonc.IsArray(v) {
		return found
	}
	for _, item := range jsonc.Items(v) {
		itemPlace := place + "[" + jsonc.String(jsonc.Member(item, c.Label)) + "]"
		if command := jsonc.Member(item, c.Key); command != nil {
			found = append(found, entry{place: itemPlace, command: jsonc.String(command), value: *item})
		} else if group := jsonc.Member(item, c.Section); group != nil {
			found = append(found, c.entriesIn(group, itemPlace+"."+c.Section)...)
		}
	}
	return found
}

// placeOf names a member. One that a later, equal key hides from the client gets
// a place in which no entry is wanted.
func placeOf(object *hujson.Value, key string, value *hujson.Value) string {
	if jsonc.Member(object, key) != value {
		return " hidden." + key
	}
	return "." + key
}

// ours returns the entries of a file that are skillgen's. wanted says whether the
// file should have any. When in doubt, an entry is the user's.
func (c Claim) ours(root *hujson.Value, wanted bool) []entry {
	found := c.entries(root)
	var programs []string
	if c.Locked != "" {
		programs = append(programs, c.Locked)
	}
	lockFits := len(c.calling(found, programs)) > 0
	if c.NoLock || c.Locked != "" && !lockFits {
		programs = append(programs, c.lostPrograms(found, wanted)...)
	}
	if wanted {
		programs = append(programs, c.Program)
	}
	ours := c.calling(found, programs)
	neverWritten := !c.NoLock && c.Locked == "" && len(ours) == 0
	if neverWritten {
		return nil
	}
	for _, place := range c.places(c.RenderAll, c.Program+c.Endings[0]) {
		if !slices.ContainsFunc(ours, at(place)) {
			ours = append(ours, c.wrapped(found, place, programs)...)
		}
	}
	return ours
}

func at(place string) func(entry) bool {
	return func(e entry) bool { return e.place == place }
}

// places returns where render puts entries with a command. It may be nil.
func (c Claim) places(render func(string) string, command string) (places []string) {
	if render == nil {
		return nil
	}
	doc, problem := jsonc.Parse("", render(command))
	if problem != nil {
		return nil // The same content is reported where it is merged.
	}
	for _, e := range c.entries(doc.Root) {
		places = append(places, e.place)
	}
	return places
}

// program returns what comes before one of the target's endings, or "".
func (c Claim) program(command string) string {
	for _, ending := range c.Endings {
		if program, ok := strings.CutSuffix(command, ending); ok {
			return program
		}
	}
	return ""
}

// calling returns the entries whose whole command is skillgen's, with one of programs.
func (c Claim) calling(found []entry, programs []string) (calls []entry) {
	for _, e := range found {
		if slices.Contains(programs, c.program(e.command)) {
			calls = append(calls, e)
		}
	}
	return calls
}

// wrapped returns the first entry in a place that has words, such as a time
// limit, before skillgen's command.
func (c Claim) wrapped(found []entry, place string, programs []string) []entry {
	for _, e := range found {
		for _, program := range programs {
			words, ok := strings.CutSuffix(c.program(e.command), " "+program)
			if ok && e.place == place {
				e.wrapper = words + " "
				e.command = strings.TrimPrefix(e.command, e.wrapper)
				return []entry{e}
			}
		}
	}
	return nil
}

// lostPrograms returns the ways to call skillgen that a lost or outdated lock would
// have named. Only a whole set of entries, one in each place, shows such a one.
func (c Claim) lostPrograms(found []entry, wanted bool) (programs []string) {
	for _, e := range found {
		program := c.program(e.command)
		if program == "" {
			continue
		}
		places := c.places(c.Render, e.command)
		if c.mayHaveWritten(e.command, len(places), wanted) && c.hasOneInEachPlace(found, places, program) {
			programs = append(programs, program)
		}
	}
	return programs
}

func (c Claim) mayHaveWritten(command string, places int, wanted bool) bool {
	program := c.program(command)
	switch {
	case program == c.Program:
		return true
	case places < 2:
		return false // A set of one shows nothing.
	case strings.HasPrefix(program, "timeout "):
		return false // A user added that, far more likely than configured it.
	case c.Locked != "" && strings.HasSuffix(program, " "+c.Locked):
		return false // These are wrapped.
	}
	// Entries that are to go must also have today's form, which few would write by hand.
	return wanted || strings.HasSuffix(command, c.Endings[0])
}

func (c Claim) hasOneInEachPlace(found []entry, places []string, program string) bool {
	calls := c.calling(found, []string{program})
	for _, place := range places {
		if !slices.ContainsFunc(calls, at(place)) {
			return false
		}
	}
	return true
}

// digestOf sums up where entries are and what they run, less what the user added.
func digestOf(entries []entry) string {
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = e.place + " " + e.command
	}
	slices.Sort(lines)
	return seal.Sum(lines...)
}

// remove deletes entries, and the containers that only they filled.
func (c Claim) remove(root *hujson.Value, entries []entry) {
	doomed := map[hujson.ValueTrimmed]bool{}
	for _, e := range entries {
		doomed[e.value.Value] = true
	}
	var emptied func(v *hujson.Value) bool
	emptied = func(v *hujson.Value) bool {
		if jsonc.IsObject(v) {
			return jsonc.DeleteMembers(v, func(_ string, value *hujson.Value) bool { return emptied(value) })
		}
		return jsonc.DeleteItems(v, func(item *hujson.Value) bool {
			if !jsonc.IsObject(item) {
				return false
			}
			group := jsonc.Member(item, c.Section)
			return doomed[item.Value] || group != nil && emptied(group)
		})
	}
	jsonc.DeleteMembers(root, func(key string, value *hujson.Value) bool { return key == c.Section && emptied(value) })
}
