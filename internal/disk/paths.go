package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var errAmbiguous = errors.New("several names differ only in letter case")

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
	return path.Clean(name), nil
}

// Escapes reports whether the clean, relative name leaves its base folder.
func Escapes(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

// Rel returns name as seen from the folder dir, if it lies within it.
func Rel(dir, name string) (rel string, within bool) {
	if rest, ok := strings.CutPrefix(name, dir); ok && strings.HasPrefix(rest, "/") {
		return rest[1:], !Escapes(rest[1:])
	}
	rel, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(name))
	rel = filepath.ToSlash(rel)
	return rel, err == nil && !Escapes(rel)
}

// Real returns name with every link resolved, as far as it exists. It fails
// if the result lies beyond the repository, or the project where there is none.
func (d *FS) Real(name string) (string, error) {
	resolved, err := d.resolve(d.Abs(name), 0)
	if err != nil {
		return "", err
	}
	if _, within := Rel(cmp.Or(d.Repo, d.Root), resolved); !within {
		return "", ErrOutside
	}
	rel, _ := Rel(d.Root, resolved)
	return filepath.ToSlash(rel), nil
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
	info, err := os.Lstat(resolved)
	switch {
	case Missing(err):
		return resolved, nil
	case err != nil:
		return "", err
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // A Windows junction is irregular.
		if resolved, err = d.follow(resolved, links); err != nil {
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
		if at, err = d.resolve(filepath.Join(at, step), links+1); err != nil {
			return "", err
		}
	}
	return at, nil
}

// Hide takes a folder out of its parent's listing, so that no search finds what is
// in it. It can still be named. Hide must not run beside any other call.
func (d *FS) Hide(dir string) { d.hidden, _ = d.Real(dir) }

// Hidden reports whether a name without links is, or lies in, the hidden folder.
func (d *FS) Hidden(resolved string) bool { return Within(d.hidden, resolved) }

// Within reports whether the clean name is dir, or lies below it.
func Within(dir, name string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return found && dir != "" && (rest == "" || rest[0] == '/')
}

// List returns a folder's entries, sorted by name, but for a hidden one.
func (d *FS) List(name string) ([]fs.DirEntry, error) {
	entries, err := d.listAll(name)
	if d.hidden == "" {
		return entries, err
	}
	i, found := search(entries, path.Base(d.hidden))
	if !found {
		return entries, err
	}
	if parent, _ := d.Real(name); parent != path.Dir(d.hidden) {
		return entries, err
	}
	return slices.Concat(entries[:i], entries[i+1:]), err
}

func search(entries []fs.DirEntry, name string) (index int, found bool) {
	return slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
}

func (d *FS) listAll(name string) ([]fs.DirEntry, error) {
	if known, ok := d.listings.Load(name); ok {
		return known.([]fs.DirEntry), nil
	}
	d.trace(name, true)
	resolved, err := d.Real(name)
	if err != nil {
		return nil, err
	}
	d.trace(resolved, true)
	entries, err := os.ReadDir(d.Abs(resolved))
	if err == nil {
		d.listings.Store(name, entries)
	}
	return entries, err
}

// IsDir reports whether name is a folder, or a link to one that may be read.
func (d *FS) IsDir(name string) bool {
	_, err := d.List(name)
	return err == nil
}

// Find returns name as it is spelt on disk, which may differ in letter case
// or in how accents are composed. On failure it returns name unchanged.
func (d *FS) Find(name string) (string, error) {
	dir, base := path.Dir(name), path.Base(name)
	if base == "." || base == ".." {
		return name, nil
	}
	dir, err := d.Find(dir)
	if err != nil {
		return name, err
	}
	entries, err := d.listAll(dir)
	if err != nil {
		return name, err
	}
	if _, exact := search(entries, base); exact {
		return path.Join(dir, base), nil
	}
	var matches []string
	want := Fold(base)
	for _, entry := range entries {
		if Fold(entry.Name()) == want {
			matches = append(matches, entry.Name())
		}
	}
	switch len(matches) {
	case 0:
		return name, fs.ErrNotExist
	case 1:
		return path.Join(dir, matches[0]), nil
	}
	return name, fmt.Errorf("%w (%s)", errAmbiguous, strings.Join(matches, ", "))
}

// Has reports whether name exists, in any spelling. It errs towards yes, so
// that reading the file reports what is wrong with it.
func (d *FS) Has(name string) bool {
	_, err := d.Find(name)
	return !Missing(err)
}

// Fold returns the form in which names that a file system may confuse are equal.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Lacks reports whether nothing has exactly that name. It is quicker than Has.
func (d *FS) Lacks(name string) bool {
	d.trace(name, false)
	_, err := os.Lstat(d.Abs(name))
	return Missing(err)
}
