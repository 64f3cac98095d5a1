package drift

import (
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
)

// A client's settings are no [fileInput]: only a part of such a file counts, and skillgen
// may write its hooks into the rest.

func settingsDigests(a *config.Agent) lock.Digests {
	digests := lock.Digests{}
	if a.File != nil && a.Entry.Tools == nil {
		for name, part := range a.File.Settings {
			digests[name] = seal.Sum(part)
		}
	}
	return digests
}

func settingsCauses(old, current lock.Digests) (found []cause) {
	for _, name := range sortedKeys(old, current) {
		if old[name] != current[name] {
			found = append(found, cause{text: "what " + name + " says of tools changed"})
		}
	}
	return found
}
