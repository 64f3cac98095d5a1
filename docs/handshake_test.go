package docs

import (
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/cli"
)

func TestHandshakePageShowsARealRun(t *testing.T) {
	session := regexp.MustCompile(`(?s)^\$ skillgen prompt vision\n(.*)\$ echo '(.*)' \| skillgen verify vision\n(.*)$`)
	shown := session.FindStringSubmatch(blocks(t, "handshake.md", "console")[0])
	if shown == nil {
		t.Fatal("the page shows other commands than this test runs")
	}
	var prompt, verdict strings.Builder
	cli.Main([]string{"prompt", "vision", "-C", "../examples/robot"}, nil, &prompt, &prompt)
	contains(t, prompt.String(), strings.Split(shown[1], "...\n")...)
	cli.Main([]string{"verify", "vision", "-C", "../examples/robot"}, strings.NewReader(shown[2]), &verdict, &verdict)
	if verdict.String() != shown[3] {
		t.Errorf("verify prints:\n%s", &verdict)
	}
}
