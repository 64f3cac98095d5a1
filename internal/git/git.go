// Package git asks git which paths it ignores.
package git

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/skillgen/skillgen/internal/disk"
)

// Ignored returns, for each of names that git ignores, the rule that does it as
// "file:line". Without git or a repository, nothing is ignored.
func Ignored(d *disk.FS, names []string) map[string]string {
	if d.Repo == "" || len(names) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	// A repository's own configuration could have git start a monitor program.
	cmd := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=false", "check-ignore", "--stdin", "-z", "--verbose")
	cmd.Dir = d.Root
	cmd.Stdin = strings.NewReader(strings.Join(names, "\x00") + "\x00")
	out, _ := cmd.Output() // It exits 1 when nothing is ignored.
	ignored := map[string]string{}
	for fields := strings.Split(string(out), "\x00"); len(fields) > 4; fields = fields[4:] {
		file, line, pattern, name := fields[0], fields[1], fields[2], fields[3]
		if !strings.HasPrefix(pattern, "!") {
			ignored[name] = file + ":" + line
		}
	}
	return ignored
}
