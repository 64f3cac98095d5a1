package render

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
)

// checkedOutput returns a generator's output with clean paths, and with an error
// in place of all that breaks the contract of package generators. pos is where
// the output is configured.
func checkedOutput(target string, pos diag.Pos, out generators.Output) (checked generators.Output) {
	checked.Problems.Add(out.Problems...)
	for _, file := range out.Files {
		name, err := outputPath(file.Path)
		if err != nil {
			checked.Problems.Errorf(pos, "target %s: the path %q %v", target, file.Path, err).
				Hint("give the output a path of its own within the project root, in the target's options or in its generator")
			continue
		}
		if fault, remedy := contentFault(file); fault != "" {
			checked.Problems.Errorf(pos, "target %s: the content of %s %s", target, name, fault).Hint("in the generator, %s", remedy)
			continue
		}
		file.Path = name
		checked.Files = append(checked.Files, file)
	}
	isIncomplete := func(d generators.Delivery) bool { return d.Agent == nil || d.Section == nil }
	if slices.ContainsFunc(out.Deliveries, isIncomplete) {
		checked.Problems.Errorf(pos, "target %s: a Delivery lacks its Agent or its Section", target).
			Hint("in the generator, set both, or call Output.Deliver")
		return checked
	}
	checked.Deliveries = out.Deliveries
	return checked
}

func outputPath(written string) (string, error) {
	name, err := disk.Clean(written)
	switch {
	case err != nil:
		return "", err
	case disk.Escapes(name):
		return "", errors.New("leaves the project")
	case disk.Fold(name) == disk.Fold(lock.File):
		return "", errors.New("is that of the lock file")
	}
	return name, nil
}

// contentFault finds what would keep the next run from knowing a file for skillgen's.
func contentFault(file generators.File) (fault, remedy string) {
	if file.Kind == generators.Raw {
		return "", ""
	}
	if file.Content.Len() == 0 {
		return "is empty", "leave the file out, or give it the kind Raw"
	}
	if file.Kind == generators.Merge {
		return "", ""
	}
	hasHeader := slices.ContainsFunc(file.Content, func(part string) bool { return strings.Contains(part, seal.Blank) })
	if !hasHeader {
		return "has no header", "open it with generators.Header, or give the file the kind Raw"
	}
	if file.Kind == generators.Block && !strings.HasSuffix(file.Content.String(), "\n") {
		return "has no last line end", "end a Block with one"
	}
	return "", ""
}
