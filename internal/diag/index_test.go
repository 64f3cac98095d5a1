package diag

import (
	"strings"
	"testing"
)

func TestIndexAgreesWithAt(t *testing.T) {
	text := strings.Repeat("é🤖a", 200) + strings.Repeat("\nçà", 200) + "."
	x := NewIndex("f", text)
	for offset := range text + " " {
		if got, want := x.At(offset), At("f", text, offset); got != want {
			t.Fatalf("offset %d: got %v, want %v", offset, got, want)
		}
	}
}
