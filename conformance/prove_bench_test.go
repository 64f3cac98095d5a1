//go:build conformance

package conformance

import (
	"flag"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/testkit"
)

var baseline = flag.String("baseline", "", "the absolute `path` of another skillgen, for BenchmarkProve to compare with")

// BenchmarkProve times `skillgen prove` for the corpus on the default targets:
//
//	conformance/run -test.run '^$' -test.bench Prove -test.benchtime 5x -baseline /path/to/skillgen
//
// The two programs take turns, each on files that it generated itself.
func BenchmarkProve(b *testing.B) {
	if os.Getenv("CORPUS") == "" {
		b.Fatal("set SKILLGEN_CORPUS to the project to prove")
	}
	programs := []*timedProof{{name: "prove", path: pinned("skillgen")}}
	if *baseline != "" {
		programs = append(programs, &timedProof{name: "baseline", path: *baseline})
	}
	for _, p := range programs {
		p.dir = testkit.Read(b, os.Getenv("CORPUS")).Write(b, b.TempDir())
		p.run(b, "generate")
	}
	programs[0].run(b, "prove") // A client may unpack itself on its first run.
	for b.Loop() {
		for _, p := range programs {
			start := time.Now()
			p.run(b, "prove")
			p.total += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op") // That would be the sum of both.
	for _, p := range programs {
		b.ReportMetric(p.total.Seconds()/float64(b.N), p.name+"-s/op")
	}
	if *baseline != "" {
		b.ReportMetric(float64(programs[0].total)/float64(programs[1].total), "ratio")
	}
}

type timedProof struct {
	name, path, dir string
	total           time.Duration
}

func (p *timedProof) run(b *testing.B, command string) {
	b.Helper()
	if out, err := exec.Command(p.path, "-C", p.dir, command).CombinedOutput(); err != nil {
		b.Fatalf("%s %s: %v\n%s", p.name, command, err, out)
	}
}
