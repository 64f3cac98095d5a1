package fix_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/fix"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/testkit"
)

const agentFile = ".claude/agents/dev.md"

type failer interface {
	Fatalf(format string, args ...any)
}

// fixed runs --fix on a project with one agent, twice. It returns the file, and whether a
// client runs it now that did not before.
func fixed(t failer, dir, text string) (after string, starts, runs bool) {
	if err := os.WriteFile(filepath.Join(dir, agentFile), []byte(text), 0o600); err != nil {
		t.Fatalf("%v", err)
	}
	options := audit.Options{Platforms: platforms.All}
	running := func(r *audit.Report) (targets []string) {
		for _, agent := range r.Agents {
			if agent.Loss == nil {
				targets = append(targets, agent.Target)
			}
		}
		return targets
	}
	d := disk.Open(dir)
	defer d.Close()
	before, plan := running(audit.Run(d, options)), fix.Make(d, options)
	if problem := output.ChangeUsersFiles(d, plan.Changes); problem != nil {
		t.Fatalf("%v", problem)
	}
	written := disk.Open(dir)
	defer written.Close()
	second := fix.Make(written, options)
	data, _ := fs.ReadFile(written, agentFile)
	now := running(second.Result)
	switch {
	case len(second.Changes.Texts)+len(second.Changes.Moves) > 0:
		t.Fatalf("a second run turns %q into %q", data, second.Changes.Texts[agentFile])
	case !slices.Equal(now, running(plan.Result)):
		t.Fatalf("the preview of %q is not what was written", data)
	case slices.ContainsFunc(before, func(target string) bool { return !slices.Contains(now, target) }):
		t.Fatalf("it ran on %v, and %q runs on %v", before, data, now)
	}
	return string(data), len(now) > len(before), len(now) > 0
}

func project(t testing.TB) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	testkit.Must(t, err)
	return testkit.Tree{
		"AGENTS.md": "Be kind.\n", ".github/prompts/x.md": "", agentFile: "",
		".claude/skills/style/SKILL.md": "---\nname: style\ndescription: D\n---\nSteps.\n",
	}.Write(t, dir)
}

var frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\z)`)

// read parts a file with none of skillgen's code. fields is nil unless it has valid YAML.
func read(text string) (fields map[string]any, prompt string) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	match := frontMatter.FindStringSubmatch(text)
	if match == nil || yaml.Unmarshal([]byte(match[1]), &fields) != nil {
		fields = nil
	}
	return fields, frontMatter.ReplaceAllString(text, "")
}

var word = regexp.MustCompile(`[\pL\pN*]+`)

// toolsOf returns the words of `tools` in lower case, or "*" if there is no such field.
func toolsOf(fields map[string]any) []string {
	value, limited := fields["tools"]
	if !limited {
		return []string{"*"}
	}
	data, _ := yaml.Marshal(value)
	return word.FindAllString(strings.ToLower(string(data)), -1)
}

// The parts of an agent's file, each as it is written and with what it means.
var (
	openings = map[string]string{"": "", "\n": "", " \n\n": "", "<!-- mine -->\n": "<!-- mine -->", "# Title\n\n": "# Title"}
	names    = []string{"", "name: dev\n", "Name: dev\n", "name: 7\n", "name: dev\nname: dev\n"}

	descriptions = map[string]string{
		"Works.": "Works.", "Use when: it's \"late\"": "Use when: it's \"late\"", "[new] Builds": "[new] Builds", "`x` é": "`x` é",
		`"Says "hi" first"`: `Says "hi" first`, "'It's'": "It's", "a --- b": "a --- b", "\"One\ntwo\"": "One two", "|\n  One\ntwo <b>": "One two <b>",
		"See:\n\n<example>\nContext: x # y\nuser: \"hi\" now\n</example>": "See: <example> Context: x # y user: \"hi\" now </example>",
	}
	limits = map[string]string{
		"": "*", "tools: Read\n": "read", "tools: read, GREP\n": "read grep", "tools:\n\t- read\n": "read", "Tools: [Read]\n": "read",
		"tools: None\n": "none", "tools: All tools\n": "* all tools", "tools:\n": "null", "tools: [Read\n": "read", "tools:Read\n": "read",
		"allowed-tools: Read\n": "read", " tools: Read\n": "read", "tools : read\n": "read", "tool: bash(git:*)\n": "bash git *",
		"tools: Read\ntools: Read\n": "read", "<<: {tools: Read}\n": "read", "tools: []\n": "",
		"tools: read_file, run_command\n": "read file run command",
	}
	extras = []string{
		"", "# note\n", "<!-- note -->\n", "hooks: []\n", "model:\n", "skills: Style, style\n", "skill: [style]\n", "user-invocable: 'no'\n",
		"mcp-servers:\n- db\n", "related:\n  hooks: [x]\n", "handoffs:\n  - agent: a: b\n",
	}
	prompts = []string{"Work.\n", "One.\n\n---\n\ndescription: two\n", "```\nread: a: b\n```\n", "é\n\n"}
)

func drawKey(r *rapid.T, from map[string]string, label string) (written, meant string) {
	written = rapid.SampledFrom(slices.Sorted(maps.Keys(from))).Draw(r, label)
	return written, from[written]
}

func TestAFixKeepsWhatTheAuthorMeant(t *testing.T) {
	dir, started := project(t), 0
	testkit.CheckSeeded(t, "1500", func(r *rapid.T) {
		opening, above := drawKey(r, openings, "opening")
		description, said := drawKey(r, descriptions, "description")
		limit, named := drawKey(r, limits, "limit")
		prompt := rapid.SampledFrom(prompts).Draw(r, "prompt")
		entries := []string{rapid.SampledFrom(names).Draw(r, "name"), "description: " + description + "\n", limit, rapid.SampledFrom(extras).Draw(r, "extra")}
		text := opening + "---\n" + strings.Join(rapid.Permutation(entries).Draw(r, "order"), "") + "---\n" + prompt
		windows := rapid.Bool().Draw(r, "windows")
		if windows {
			text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
		}

		after, starts, _ := fixed(r, dir, text)
		if windows != strings.HasPrefix(after, "\uFEFF") || windows && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
			r.Fatalf("%q has other line ends, or another mark, than %q", after, text)
		}
		fields, rest := read(after)
		if !strings.HasSuffix(rest, prompt) || fields != nil && strings.TrimSpace(strings.TrimSuffix(rest, prompt)) != above {
			r.Fatalf("%q has another prompt than %q", after, text)
		}
		if !starts || fields == nil {
			return
		}
		started++
		// A limit that is no field may be read as more of the description, and then none is applied.
		if got, _ := fields["description"].(string); strings.Join(strings.Fields(got), " ") != said && !strings.HasPrefix(limit, " ") {
			r.Fatalf("%q has another description than %q", after, text)
		}
		for _, tool := range toolsOf(fields) {
			if !slices.Contains(strings.Fields(named), tool) {
				r.Fatalf("%q has the tool %s, which %q does not name", after, tool, text)
			}
		}
	})
	if started < 100 {
		t.Errorf("only %d agents were made to run", started)
	}
}

func FuzzFix(f *testing.F) {
	for limit := range limits {
		f.Add("\n---\nname: dev\ndescription: a: b\n" + limit + "---\nWork.\n")
	}
	for description := range descriptions {
		f.Add("---\ndescription: " + description + "\ntools: read\n---\nWork.\n")
	}
	dir := project(f)
	f.Fuzz(func(t *testing.T, text string) {
		after, _, runs := fixed(t, dir, text)
		if after == text {
			return
		}
		old, prompt := read(text)
		fields, rest := read(after)
		if frontMatter.MatchString(text) && rest != prompt {
			t.Fatalf("%q has another prompt than %q", after, text)
		}
		if said, isText := old["description"].(string); isText && fields != nil && old["user"] == nil && fields["description"] != said {
			t.Fatalf("%q has another description than %q", after, text)
		}
		if fields == nil || !runs {
			return
		}
		letters := strings.Join(word.FindAllString(strings.ToLower(text), -1), "")
		hadList := old["tools"] != nil
		for _, tool := range toolsOf(fields) {
			meansAll := tool == "*" && (!hadList || strings.Contains(letters, "all") || strings.Contains(letters, "inherit"))
			if !meansAll && !strings.Contains(letters, tool) && tool != "null" {
				t.Fatalf("%q has the tool %s, which %q does not name", after, tool, text)
			}
		}
	})
}
