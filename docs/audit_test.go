package docs

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/cli"
)

func TestAuditPageShowsARealRun(t *testing.T) {
	var printed strings.Builder
	status := cli.Main([]string{"audit", "-C", "../examples/team"}, nil, &printed, &printed)
	if want := "$ skillgen audit\n" + printed.String(); status != 1 || blocks(t, "audit.md", "console")[0] != want {
		t.Errorf("the example exits with %d, and prints:\n%s", status, want)
	}
}
