package claude

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
)

// refusal is why Claude Code loads nothing of a plugin.
type refusal struct {
	loss     *diag.Problem // Nil if it loads the plugin.
	provable bool          // The manifest that a proof writes has the same fault.
}

func refusalOf(fsys fs.FS, plugin *survey.Plugin) refusal {
	type key struct{ name, manifest string }
	return disk.Once(fsys, key{plugin.Name, plugin.Manifest()}, func() refusal {
		m := manifest{fsys: fsys, plugin: plugin, file: survey.Read(fsys, plugin.Manifest())}
		fault, provable := m.fault()
		if fault == nil {
			return refusal{}
		}
		loss := diag.Errorf(fault.Pos, "%s refuses the whole plugin %q: %s", wording, plugin.Name, fault.Message).WithCode(codePlugin).Hint("%s", fault.Remedy)
		return refusal{diag.Attach(loss, diag.FixOf(fault)), provable}
	})
}

// manifest is a plugin's plugin.json.
type manifest struct {
	fsys   fs.FS
	plugin *survey.Plugin
	file   survey.File
	doc    *jsonc.Doc
}

func (m manifest) fault() (fault *survey.Fault, provable bool) {
	if disk.Missing(m.file.Err) {
		return nil, false
	}
	if fault := survey.Unreadable(m.file, codePlugin); fault != nil {
		return fault, false
	}
	if fault := jsonc.Strict(m.file.Path, m.file.Text); fault != nil {
		return diag.Attach(fault, m.file.Repair(nil).TrailingCommas()), false
	}
	if m.doc, fault = jsonc.Parse(m.file.Path, m.file.Text); fault != nil {
		return fault, false
	}
	for _, key := range []string{"agents", "skills", "commands", "hooks", "mcpServers"} {
		if fault := m.checkPaths(key); fault != nil {
			return fault, key == "agents" && isTexts(jsonc.Member(m.doc.Root, key))
		}
	}
	return m.checkFields(), false
}

func (m manifest) faultAt(v *hujson.Value, format string, args ...any) *survey.Fault {
	return diag.Errorf(m.doc.Pos(cmp.Or(v, m.doc.Root)), format, args...)
}

func (m manifest) checkFields() *survey.Fault {
	name, version := jsonc.Member(m.doc.Root, "name"), jsonc.Member(m.doc.Root, "version")
	needs := jsonc.Member(m.doc.Root, "dependencies")
	switch {
	case !isText(name) || jsonc.String(name) == "":
		return m.faultAt(name, "its manifest has no `name`").Hint(`add "name": %q`, m.plugin.Name)
	case strings.Contains(jsonc.String(name), " "):
		return m.faultAt(name, "its `name` has a space").Hint("write it with hyphens")
	case version != nil && !isText(version):
		return m.faultAt(version, "its `version` is not text").Hint("put it in quotes")
	case needs != nil && !jsonc.IsArray(needs):
		return m.faultAt(needs, "its `dependencies` is not a list of plugins").Hint("remove it, or list the plugins' names")
	}
	return nil
}

func isText(v *hujson.Value) bool { return v != nil && v.Value.Kind() == '"' }

func isTexts(v *hujson.Value) bool {
	return !slices.ContainsFunc(jsonc.Items(v), func(item *hujson.Value) bool { return !isText(item) })
}

// checkPaths judges a field that may have a path, or a list of them.
func (m manifest) checkPaths(key string) *survey.Fault {
	value := jsonc.Member(m.doc.Root, key)
	onlyPaths := key == "agents" || key == "skills" || key == "commands" && !jsonc.IsObject(value)
	if onlyPaths && !isTexts(value) {
		return m.faultAt(value, "its `%s` is not a path, or a list of paths", key).Hint(`write each as a text such as "./%s/NAME"`, key)
	}
	var (
		first *survey.Fault
		all   *diag.Fix
	)
	for _, item := range jsonc.Items(value) {
		fault, paths := m.checkPath(key, item)
		first = cmp.Or(first, fault)
		if fix := m.file.Repair(nil).Paths(item, item != value, paths...); fix != nil && all != nil {
			all.Summary, all.Edits = "correct the paths under `"+key+"`", append(all.Edits, fix.Edits...)
		} else if fix != nil {
			all = fix
		}
	}
	return diag.Attach(first, all)
}

// checkPath also returns the paths that were meant, if the plugin has them.
func (m manifest) checkPath(key string, item *hujson.Value) (fault *survey.Fault, meant []string) {
	written := jsonc.String(item)
	if !isText(item) || key == "skills" && written == "." {
		return nil, nil
	}
	within := path.Clean(written)
	exists := written != "" && !disk.Escapes(within) && !path.IsAbs(within) && survey.Exists(m.fsys, path.Join(m.plugin.Dir, within))
	switch {
	case key == "agents" && path.Ext(written) != ".md":
		if exists {
			meant = m.agentsIn(path.Join(m.plugin.Dir, within))
		}
		return m.faultAt(item, "%q under `agents` is not a Markdown file", written).Hint("list each file, or remove `agents` to load all in agents/"), meant
	case !strings.HasPrefix(written, "./"):
		if exists {
			meant = []string{"./" + written}
		}
		return m.faultAt(item, "the path %q does not start with ./", written).Hint("write it from the plugin's folder, with ./ in front"), meant
	}
	return nil, nil
}

// agentsIn returns the agents' files in a folder, as a manifest names them.
func (m manifest) agentsIn(dir string) (paths []string) {
	for _, name := range survey.Markdown(m.fsys, dir) {
		if within, _ := disk.Rel(m.plugin.Dir, name); readAudited(m.fsys, survey.Read(m.fsys, name), m.plugin) != nil {
			paths = append(paths, "./"+within)
		}
	}
	return paths
}
