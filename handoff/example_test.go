package handoff_test

import (
	"fmt"

	"github.com/skillgen/skillgen/handoff"
)

func ExampleVerify() {
	tile := &handoff.Tile{Name: "acme/camera", Dir: "camera"}
	skill := &handoff.Piece{ID: "acme/camera/frame-skip", Path: "camera/SKILL.md", Text: "Process every third frame."}
	agent := &handoff.Agent{Name: "vision", Sections: []*handoff.Section{handoff.NewSkill(tile, skill)}}

	receipts := agent.Receipts()
	fmt.Println(receipts)
	fmt.Println(handoff.Verify(receipts, "SKILLS_ECHO: "+receipts[0]+"\nI found two faces."))
	fmt.Println(handoff.Verify(receipts, "SKILLS_ECHO: acme/camera/frame-skip@00000000"))
	// Output:
	// [acme/camera/frame-skip@140b145f]
	// <nil>
	// stale acme/camera/frame-skip
}
