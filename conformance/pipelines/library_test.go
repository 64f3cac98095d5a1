//go:build conformance

package pipelines

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// TestOwnPlatform builds the example of an extra target in a module of its own,
// from which no internal package can be reached.
func TestOwnPlatform(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	testkit.Must(t, err)
	main, err := os.ReadFile(filepath.Join(checkout, "examples", "platform", "main.go"))
	testkit.Must(t, err)
	tree := tiles(t, robot)
	tree["main.go"] = string(main)
	tree["skillgen.yaml"] = "targets:\n  claude:\n  prompts: {dir: first}\n"

	s := repository(t, tree)
	s.run(0, "go mod init example.com/team && cp "+checkout+"/go.sum . && go mod edit -require "+module+"@v0.0.0 -replace "+module+"="+checkout)
	s.run(0, "go build -mod=mod -o own .")
	s.prints(0, "./own help", "A prompt file for each agent")
	s.prints(0, "./own schema", "The folder to write to.")
	s.prints(0, "./own generate && cat first/vision.md", "Drop the first five frames")
	s.prints(0, "./own check", "up to date")
	s.prints(1, "echo More. >> .tessl/plugins/acme/vision/rules/warm-up.md && ./own check", "first/vision.md:1:1: the tile acme/vision changed")
	s.prints(2, "sed -i s/dir:/dri:/ skillgen.yaml && ./own", "did you mean dir?")
	s.run(0, "sed -i 's/dri: first/dir: second/' skillgen.yaml && ./own && test ! -e first && test -e second/vision.md")
	s.run(0, "sed -i /prompts/d skillgen.yaml && ./own && test ! -e second")
}
