// Package git knows which paths git ignores, and what its index says of a file.
//
// It reads ignore files itself, because git cannot say what the .gitignore inside
// an ignored folder covers. Only settings and the index come from the program.
package git

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Repository asks git each question once, on first use. Paths start at its top,
// and their accents are composed. Where git cannot answer, the settings are the
// defaults and nothing is tracked. It is safe for concurrent use.
type Repository struct {
	dir      string
	settings func() map[string]string
	tracked  func() []string // Sorted.
	modes    func() map[string]string
}

// Open returns the repository whose top is the folder dir. "" stands for none.
func Open(dir string) *Repository {
	r := &Repository{dir: dir}
	r.settings = sync.OnceValue(r.readSettings)
	r.tracked = sync.OnceValue(r.readTracked)
	r.modes = sync.OnceValue(r.readModes)
	return r
}

// Tracks reports whether the index has the file name, or a file in the folder name.
func (r *Repository) Tracks(name string) bool {
	files := r.tracked()
	_, isFile := slices.BinarySearch(files, name)
	next, _ := slices.BinarySearch(files, name+"/")
	return isFile || next < len(files) && strings.HasPrefix(files[next], name+"/")
}

// Executable returns the executable bit that the index has for a file.
func (r *Repository) Executable(name string) (executable, tracked bool) {
	mode, tracked := r.modes()[name]
	return mode == "100755", tracked
}

// TrustsModes reports whether git goes by the file system's executable bits.
func (r *Repository) TrustsModes() bool { return r.isOn("core.filemode", true) }

// IgnoresCase reports whether git takes the file system to ignore letter case.
func (r *Repository) IgnoresCase() bool { return r.isOn("core.ignorecase", false) }

// isOn reads a boolean setting, in each of git's spellings.
func (r *Repository) isOn(key string, byDefault bool) bool {
	value, set := r.settings()[key]
	if !set {
		return byDefault
	}
	return !slices.Contains([]string{"false", "no", "off", "0", ""}, strings.ToLower(value))
}

// ExcludeFiles returns the user's and the clone's own ignore files, as absolute
// paths. A later one beats an earlier one.
func (r *Repository) ExcludeFiles() []string {
	if r.dir == "" {
		return nil
	}
	return []string{r.abs(r.usersExcludeFile()), r.OwnExcludeFile()}
}

// OwnExcludeFile returns the absolute path of the clone's info/exclude.
func (r *Repository) OwnExcludeFile() string {
	if info, err := os.Stat(r.abs(".git")); err == nil && !info.IsDir() { // A further work tree, or a submodule.
		return r.abs(strings.TrimSpace(r.run("rev-parse", "--git-path", "info/exclude")))
	}
	return r.abs(".git/info/exclude")
}

func (r *Repository) usersExcludeFile() string {
	if r.settings()["core.excludesfile"] != "" {
		return strings.TrimSpace(r.run("config", "--type=path", "core.excludesfile")) // This expands a "~".
	}
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", "ignore")
	}
	home, _ := os.UserHomeDir() // With no home there is no such file.
	return filepath.Join(home, ".config", "git", "ignore")
}

func (r *Repository) abs(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.dir, name)
}

func (r *Repository) readSettings() map[string]string {
	settings := map[string]string{}
	for _, record := range r.records("config", "-z", "--get-regexp", `^core\.(excludesfile|filemode|ignorecase)$`) {
		key, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		settings[key] = value
	}
	return settings
}

func (r *Repository) readTracked() []string {
	files := r.records("ls-files", "-z", "--recurse-submodules")
	for i, name := range files {
		files[i] = norm.NFC.String(name)
	}
	slices.Sort(files)
	return files
}

func (r *Repository) readModes() map[string]string {
	modes := map[string]string{}
	for _, record := range r.records("ls-files", "-z", "--stage") {
		mode, _, _ := strings.Cut(record, " ")
		_, name, _ := strings.Cut(record, "\t")
		modes[norm.NFC.String(name)] = mode
	}
	return modes
}

// records returns the output of a command that ends each record with a NUL.
func (r *Repository) records(args ...string) []string {
	return slices.DeleteFunc(strings.Split(r.run(args...), "\x00"), func(record string) bool { return record == "" })
}

func (r *Repository) run(args ...string) string {
	if r.dir == "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	// A repository's own configuration could have git start a monitor program.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = r.dir
	out, _ := cmd.Output() // It exits 1 when no setting matches.
	return string(out)
}
