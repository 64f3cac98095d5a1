package markdown

import (
	"math/rand/v2"
	"testing"
)

func TestPassAgreesWithIn(t *testing.T) {
	lines := []string{"```", "````", "``` go", "~~~", "- ```", "  ```", "text", "  text", "a ``` b", ""}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var byLine, atOnce Fence
		var text string
		for range random.IntN(7) {
			line := lines[random.IntN(len(lines))] + "\n"
			byLine.In(line)
			text += line
		}
		if atOnce.Pass(text); atOnce != byLine {
			t.Fatalf("after %q: %+v, want %+v", text, atOnce, byLine)
		}
	}
}
