package scaffold

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

// skipped are the folders of dependencies, build output and test data.
var skipped = []string{"node_modules", "build", "target", "dist", "out", "vendor", "venv", "site-packages", "testdata"}

// tree is the project's own files and folders, the shallowest first.
type tree struct{ files, folders []string }

func walk(d *disk.FS) tree {
	t := tree{folders: []string{"."}}
	for i := 0; i < len(t.folders); i++ {
		dir := t.folders[i]
		inSources := strings.Contains("/"+dir+"/", "/src/") // A package may be named "build".
		entries, _ := d.List(dir)
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			switch {
			case strings.HasPrefix(entry.Name(), ".") || entry.Type()&fs.ModeSymlink != 0:
			case !entry.IsDir():
				t.files = append(t.files, name)
			case entry.Name() == "node_modules":
			case inSources || !slices.Contains(skipped, entry.Name()):
				t.folders = append(t.folders, name)
			}
		}
	}
	return t
}

// textFS gives whole files as UTF-8 with LF line ends.
type textFS struct{ *disk.FS }

func (t textFS) ReadFile(name string) ([]byte, error) {
	in, err := t.ReadText(name)
	return []byte(in.Text), err
}
