package prove

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/batch"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/words"
)

const (
	// A page stays below what any client returns from one call.
	bytesPerPage = 12_000
	linesPerPage = 500
	// bytesPerSpawn stays below the size at which a client shortens a conversation.
	bytesPerSpawn = 100_000
)

// mask is what the Copilot CLI puts in the place of a secret in a tool's result.
const mask = "******"

// page is some lines of a file, and what the read tool made of them.
type page struct {
	file  *File
	first int // The number of its first line.
	lines []string
	call  mock.Call

	answered bool
	result   string
}

// reader has one agent open its files, page by page, in as many spawns as it takes.
type reader struct {
	tool   *generators.ReadTool
	dir    string
	files  []File
	pages  []*page
	spawns []*Spawn // There is at least one.
}

func newReader(tool *generators.ReadTool, dir string, a Agent) (*reader, error) {
	r := &reader{tool: tool, dir: dir, files: slices.Clone(a.Files)}
	for i := range r.files {
		if err := r.addPages(&r.files[i]); err != nil {
			return nil, err
		}
	}
	for _, pages := range batch.Split(r.pages, (*page).size, len(r.pages), bytesPerSpawn) {
		r.spawns = append(r.spawns, &Spawn{Agent: a.Name, Work: readPages(pages)})
	}
	if r.spawns == nil {
		r.spawns = Spawns(cmp.Or(a.call, a.Name))
	}
	return r, nil
}

func (r *reader) addPages(file *File) error {
	if r.tool == nil || file.State != Present {
		return nil
	}
	name := filepath.Join(r.dir, filepath.FromSlash(file.Path))
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(strings.TrimPrefix(string(data), charset.BOM)))
	first := 1
	for _, chunk := range batch.Split(lines, func(line string) int { return len(line) }, linesPerPage, bytesPerPage) {
		last := first + len(chunk) - 1
		r.pages = append(r.pages, &page{file: file, first: first, lines: chunk, call: r.tool.Call(name, first, last)})
		first = last + 1
	}
	return nil
}

func (p *page) size() int { return len(strings.Join(p.lines, "")) }

// readPages returns the work of an agent that asks for all pages in its first
// turn, if it has the tool, and notes the results in its second.
func readPages(pages []*page) func(*mock.Request) []mock.Call {
	var calls []mock.Call
	return func(request *mock.Request) []mock.Call {
		if calls == nil && slices.Contains(request.Tools, pages[0].call.Tool) {
			for _, p := range pages {
				calls = append(calls, p.call)
			}
			return calls
		}
		for i := range calls {
			pages[i].answered, pages[i].result = true, request.Result(&calls[i])
		}
		return nil
	}
}

// judge returns the files, each in the state of its first page that failed.
func (r *reader) judge() []File {
	sent := r.spawns[0].Sent
	if sent == nil {
		return r.files
	}
	for _, p := range r.pages {
		switch {
		case p.file.Failed():
		case p.answered:
			r.judgeResult(p)
		case p.file.OnDemand:
			r.judgeUnread(p, sent.Tools)
		}
	}
	return r.files
}

// judgeUnread is for a skill on demand that the read tool did not return.
func (r *reader) judgeUnread(p *page, tools []string) {
	isShell := func(tool string) bool { return slices.Contains(r.tool.Shells, tool) }
	switch {
	case slices.Contains(tools, p.call.Tool):
		p.fail(Refused, "the client ended the agent before it got the text", "give the agent more turns, or take the skill out of `on_demand`")
	case !slices.ContainsFunc(tools, isShell):
		p.fail(Refused, "it does not have the tool "+p.call.Tool, "give the agent that tool, or take the skill out of `on_demand`")
	}
}

func (r *reader) judgeResult(p *page) {
	got := regexp.MustCompile(`(?m)^(?:`+r.tool.LineNumber+`)`).ReplaceAllString(p.result, "")
	got = charset.LF(got) + "\n"
	arrived := func(lines []string) bool { return strings.Contains(got, charset.LF(strings.Join(lines, ""))) }
	if arrived(p.lines) {
		p.file.State = Read
		return
	}
	whole := 0
	for arrived(p.lines[:whole+1]) {
		whole++
	}
	lost := p.lines[whole]
	if p.first == 1 && whole == 0 && !strings.Contains(got, lost[:min(len(lost), 40)]) {
		said := strings.ReplaceAll(p.result, r.dir+string(filepath.Separator), "")
		p.fail(Refused, fmt.Sprintf("the client says: %.200s", words.OneLine(said)), "set `bundle` to a folder that is not ignored, and let the agent read it")
		return
	}
	p.file.Pos.Line, p.file.Pos.Col = p.first+whole, 1
	if strings.Count(got, mask) > strings.Count(strings.Join(p.lines, ""), mask) {
		why := fmt.Sprintf("the tool %s hides a part of line %d, which it takes for a secret", p.call.Tool, p.first+whole)
		p.fail(Altered, why, "reword the line, so that it does not look like a password or a token")
		return
	}
	why := fmt.Sprintf("the tool %s does not return line %d whole (%s)", p.call.Tool, p.first+whole, words.Count(len(lost), "byte"))
	p.fail(Altered, why, "break the line, or take the skill out of `on_demand`")
}

func (p *page) fail(state State, why, remedy string) {
	p.file.State, p.file.Why, p.file.Remedy = state, why, remedy
}
