package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

var errAmbiguous = errors.New("several names differ only in letter case")

// Hide takes a folder out of its parent's listing, so that no search finds what is
// in it. It can still be named. Hide must not run beside any other call.
func (d *FS) Hide(dir string) { d.hidden, _ = d.Real(dir) }

// Hidden reports whether a name without links is, or is in, the hidden folder.
func (d *FS) Hidden(resolved string) bool { return Within(d.hidden, resolved) }

// Within reports whether the clean name is dir, or is below it.
func Within(dir, name string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return found && dir != "" && (rest == "" || rest[0] == '/')
}

// List returns a folder's entries, sorted by name. It leaves out the folder of
// [FS.Hide], and what operating systems leave behind.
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

// listing is a folder's entries.
type listing struct {
	real    string // The folder's name without links.
	entries []fs.DirEntry
	folded  func() map[string][]string // The names of the entries, by [Fold].
}

func (d *FS) listAll(name string) ([]fs.DirEntry, error) {
	l, err := d.listing(name)
	if err != nil {
		return nil, err
	}
	return l.entries, nil
}

func (d *FS) listing(name string) (*listing, error) {
	if known, ok := d.listings.Load(name); ok {
		return known.(*listing), nil
	}
	d.trace(name, true)
	resolved, err := d.Real(name)
	if err != nil {
		return nil, err
	}
	d.trace(resolved, true)
	entries, err := d.readDir(resolved)
	if err != nil {
		return nil, err
	}
	l := &listing{real: resolved, entries: composeNames(slices.DeleteFunc(entries, isLitter))}
	l.folded = sync.OnceValue(l.fold)
	d.listings.Store(name, l)
	return l, nil
}

func (l *listing) fold() map[string][]string {
	folded := make(map[string][]string, len(l.entries))
	for _, entry := range l.entries {
		key := Fold(entry.Name())
		folded[key] = append(folded[key], entry.Name())
	}
	return folded
}

// realByListing is [FS.Real] with no system call, for what an earlier listing shows to be no link.
func (d *FS) realByListing(name string) (resolved string, ok bool) {
	dir, base := ".", name
	if i := strings.LastIndexByte(name, '/'); i >= 0 {
		dir, base = name[:i], name[i+1:]
	}
	known, ok := d.listings.Load(dir)
	if !ok {
		return "", false
	}
	l := known.(*listing)
	i, found := search(l.entries, base)
	switch {
	case !found || IsLink(l.entries[i]) || Escapes(l.real):
		return "", false
	case l.real == dir && !strings.HasPrefix(name, "./"):
		return name, true
	}
	return path.Join(l.real, base), true
}

// isLitter reports whether an operating system left the file beside a user's.
func isLitter(entry fs.DirEntry) bool {
	name := entry.Name()
	return strings.HasPrefix(name, "._") || name == ".DS_Store" ||
		strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini") ||
		strings.HasSuffix(name, ":Zone.Identifier") || strings.HasSuffix(name, "\uf03aZone.Identifier") // Windows shows the colon so.
}

// entry returns what a folder has under exactly that name, or nil.
func (d *FS) entry(dir, base string) fs.DirEntry {
	entries, _ := d.listAll(dir)
	if i, found := search(entries, base); found {
		return entries[i]
	}
	return nil
}

// Holds reports whether the listing of dir has exactly that name.
func (d *FS) Holds(dir, base string) bool { return d.entry(dir, base) != nil }

// IsFolder reports whether name is a folder, and no link to one.
func (d *FS) IsFolder(name string) bool {
	entry := d.entry(path.Dir(name), path.Base(name))
	return entry != nil && entry.IsDir()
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
	l, err := d.listing(dir)
	if err != nil {
		return name, err
	}
	if _, exact := search(l.entries, base); exact {
		return path.Join(dir, base), nil
	}
	matches := l.folded()[Fold(base)]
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
	if _, listed := d.realByListing(name); listed {
		return false
	}
	_, err := os.Lstat(d.stored(d.Abs(name)))
	return Missing(err)
}
