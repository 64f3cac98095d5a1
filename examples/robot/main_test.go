package main

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/cli"
)

func TestOutputsAreCurrent(t *testing.T) {
	var out strings.Builder
	if status := cli.Main([]string{"check", "--strict"}, nil, &out, &out); status != 0 {
		t.Errorf("exit status %d; run `go generate ./examples/...`\n%s", status, &out)
	}
}

func Example() {
	main()
	// Output:
	// vision: handoff verified
	// lighting: handoff verified
	// skillgen: handoff failed for agent "vision": missing acme/vision/frame-skip-policy
}
