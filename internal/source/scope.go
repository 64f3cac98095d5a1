package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/platforms"
)

// condition words a rule's scope. Where a manifest lists the rule, its folder says nothing.
func (e *Entry) condition(file string, fields frontmatter.Fields) string {
	clauses := statedScope(file, fields, e.alwaysApply)
	if dir := scopeFolder(file); dir != "" && e.Tile.Manifest == "" && e.Tile.Origin != Installed {
		clauses = slices.Insert(clauses, 0, "it applies only within "+dir+"/")
	}
	return strings.Join(clauses, "; ")
}

// statedScope returns the clauses for a rule's front matter, which beats the manifest's alwaysApply.
func statedScope(file string, fields frontmatter.Fields, alwaysApply string) (clauses []string) {
	scopes := fileScopes(fields)
	if scopes != nil {
		clauses = append(clauses, "it applies to "+strings.Join(scopes, ", "))
	}
	always, description := cmp.Or(fields.Get("alwaysapply"), alwaysApply), fields.Get("description")
	isCursorRule := hasCursorRuleKeys(file, fields)
	switch {
	case isTrue(always), always == "" && !isCursorRule:
	case isCursorRule && scopes != nil: // Cursor attaches it to those files, whatever the task.
	case description != "":
		clauses = append(clauses, "it applies only where this fits the task: "+description)
	case isCursorRule:
		clauses = append(clauses, "it applies only when the task asks for the rule @"+strings.TrimSuffix(path.Base(file), path.Ext(file)))
	}
	return clauses
}

// fileScopes returns the patterns of the files that a rule is for. The key globs is
// Cursor's, which ignores it in a rule that always applies.
func fileScopes(fields frontmatter.Fields) (scopes []string) {
	for _, key := range []string{"applyto", "globs", "paths"} {
		ignored := key == "globs" && isTrue(fields.Get("alwaysapply"))
		if scope := fields.Get(key); scope != "" && !ignored && !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// hasCursorRuleKeys is false for a file with none of Cursor's keys, whose author has said
// nothing of when it applies.
func hasCursorRuleKeys(file string, fields frontmatter.Fields) bool {
	if !strings.EqualFold(path.Ext(file), ".mdc") && !strings.Contains("/"+file, "/"+platforms.CursorRules+"/") {
		return false
	}
	return slices.ContainsFunc(fields.Keys(), func(key string) bool {
		return slices.Contains([]string{"alwaysapply", "globs", "description"}, strings.ToLower(key))
	})
}

// scopeFolder returns the subfolder of the project to which a client confines a file, or "".
func scopeFolder(file string) string {
	if disk.Escapes(file) {
		return ""
	}
	file = "/" + file
	for _, rules := range platforms.FolderRules {
		if dir, _, found := strings.Cut(file, "/"+rules+"/"); found {
			return strings.TrimPrefix(dir, "/")
		}
	}
	for _, name := range platforms.FolderFiles {
		if dir, found := strings.CutSuffix(file, "/"+name); found {
			return strings.TrimPrefix(dir, "/")
		}
	}
	return ""
}
