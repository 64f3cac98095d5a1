package docs

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/testkit"
)

func TestAuditPageShowsARealRun(t *testing.T) {
	var printed strings.Builder
	status := cli.Main([]string{"audit", "-C", "../examples/team"}, nil, &printed, &printed)
	if want := "$ skillgen audit\n" + printed.String(); status != 1 || blocks(t, "audit.md", "console")[0] != want {
		t.Errorf("the example exits with %d, and prints:\n%s", status, want)
	}
}

func TestAuditNamesThePinnedClients(t *testing.T) {
	var printed strings.Builder
	cli.Main([]string{"audit", "-C", "../examples/team", "--target", "claude,copilot"}, nil, &printed, &printed)
	pins, err := os.ReadFile("../conformance/tools/node/package.json")
	testkit.Must(t, err)
	versions := regexp.MustCompile(`(?:claude-code|github/copilot)": "(.*)"`).FindAllStringSubmatch(string(pins), -1)
	for _, pinned := range versions {
		if !strings.Contains(printed.String(), " "+pinned[1]) {
			t.Errorf("audit does not name %s:\n%s", pinned[0], &printed)
		}
	}
	if len(versions) != 2 {
		t.Error("the two clients are not pinned")
	}
}
