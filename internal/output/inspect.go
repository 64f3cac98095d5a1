package output

import (
	"path"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Inspect holds an artifact's file against the digest in the lock, for when its
// content cannot be rendered. The state is "" if they agree.
func Inspect(d *disk.FS, a *Artifact) (State, *diag.Problem) {
	file, err := d.Read(a.Path, maxLeftover, nil)
	if disk.Missing(err) {
		return Missing, nil
	} else if err != nil {
		return "", disk.Problem(diag.Pos{File: a.Path}, a.Path, err)
	}
	held := file.Text()
	switch a.Kind {
	case generators.Merge:
		doc, problem := parseShared(a.Path, held)
		if problem != nil {
			return "", problem
		}
		if found := places(doc.Root, "", a.ours); found == nil {
			return Missing, nil
		} else if seal.Sum(found...) != a.Digest {
			return Outdated, nil
		}
		return "", nil
	case generators.Block:
		s, problem := findBlock(a.Path, held)
		if problem != nil || !s.found {
			return Missing, problem
		}
		held = held[s.innerFrom:s.innerTo]
		if seal.CheckParts(a.Path, held).Header == a.Digest {
			return "", nil
		}
	}
	if seal.Check(a.Path, held) == a.Digest {
		return "", nil
	}
	return (&Change{Artifact: a}).judge(held, []string{}), nil
}

// Glob returns the paths that a [generators.Place] may stand for.
func Glob(d *disk.FS, pattern string) (names []string) {
	before, after, wild := strings.Cut(pattern, "*")
	if !wild {
		return []string{pattern}
	}
	dir, prefix := path.Split(before)
	suffix, _, _ := strings.Cut(after, "/")
	entries, _ := d.List(path.Clean(dir)) // A folder that cannot be listed has no leftovers.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			names = append(names, dir+name+after[len(suffix):])
		}
	}
	return names
}
