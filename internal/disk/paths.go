package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Clean returns a path that a person wrote as a clean one with forward slashes.
// It refuses an absolute path, which would not survive a checkout elsewhere.
func Clean(written string) (string, error) {
	name := strings.ReplaceAll(strings.TrimSpace(written), `\`, "/")
	switch {
	case name == "":
		return "", errors.New("is empty")
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("holds a control character, as a backslash in double quotes can make")
	case name[0] == '/' || len(name) > 1 && name[1] == ':':
		return "", errors.New("is absolute")
	}
	return path.Clean(norm.NFC.String(name)), nil
}

// Escapes reports whether the clean, relative name leaves its base folder.
func Escapes(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

// Rel returns name as seen from the folder dir, if it is within it.
func Rel(dir, name string) (rel string, within bool) {
	if rest, ok := strings.CutPrefix(name, dir); ok && strings.HasPrefix(rest, "/") {
		return rest[1:], !Escapes(rest[1:])
	}
	if dir == "." && !filepath.IsAbs(name) {
		return name, !Escapes(name)
	}
	rel, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(name))
	rel = filepath.ToSlash(rel)
	return rel, err == nil && !Escapes(rel)
}

// Contains reports whether name is dir or is in it. Unlike [Within], it takes any
// two relative paths, or two absolute ones.
func Contains(dir, name string) bool {
	_, within := Rel(dir, name)
	return within
}

// Real returns name with every link resolved, as far as it exists. It fails
// if the result is outside the repository, or the project where there is none.
func (d *FS) Real(name string) (string, error) {
	if resolved, ok := d.realByListing(name); ok {
		return resolved, nil
	}
	resolved, err := d.resolve(d.Abs(name), 0)
	if err != nil {
		return "", err
	}
	if _, within := Rel(cmp.Or(d.Repo, d.Root), resolved); !within {
		return "", ErrOutside
	}
	rel, _ := Rel(d.Root, resolved)
	return d.asListed(rel), nil
}

// SameFile reports whether two names lead to one file, or both to none that may be read.
func (d *FS) SameFile(a, b string) bool {
	a, _ = d.Real(a)
	b, _ = d.Real(b)
	return a == b
}

// resolve differs from filepath.EvalSymlinks in that it follows a dangling
// link, since writing would, and in that it remembers folders.
func (d *FS) resolve(abs string, links int) (string, error) {
	parent, base := filepath.Split(abs)
	if abs == d.Root || base == "" {
		return abs, nil
	}
	if known, ok := d.folders.Load(abs); ok {
		return known.(string), nil
	}
	parent, err := d.resolve(filepath.Clean(parent), links)
	if err != nil {
		return "", err
	}
	resolved := filepath.Join(parent, base)
	info, err := os.Lstat(d.stored(resolved))
	switch {
	case Missing(err):
		return resolved, nil
	case err != nil:
		return "", err
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // A Windows junction is irregular.
		resolved, err = d.follow(resolved, links)
		if err != nil {
			return "", err
		}
	case !info.IsDir():
		return resolved, nil
	}
	d.folders.Store(abs, resolved)
	return resolved, nil
}

func (d *FS) follow(link string, links int) (string, error) {
	const maxLinks = 40
	if links > maxLinks {
		return "", errLoop
	}
	target, err := os.Readlink(link)
	if err != nil {
		return link, nil // An irregular file that is no link stands for itself.
	}
	at := filepath.Dir(link)
	if filepath.IsAbs(target) {
		volume := filepath.VolumeName(target)
		at, target = volume+string(filepath.Separator), target[len(volume):]
	}
	// One step at a time, because ".." applies after the links before it.
	for step := range strings.SplitSeq(filepath.ToSlash(target), "/") {
		at, err = d.resolve(filepath.Join(at, step), links+1)
		if err != nil {
			return "", err
		}
	}
	return at, nil
}
