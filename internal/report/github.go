package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// annotate prints GitHub Actions workflow commands, whose paths start at the
// top of the repository.
func (out *Printer) annotate(problems diag.List, level func(*diag.Problem) string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	below := ""
	if out.Root != "" {
		below, _ = disk.Rel(cmp.Or(disk.Repo(out.Root), out.Root), out.Root)
	}
	for _, p := range problems {
		place := ""
		if p.Pos.File != "" {
			file := property.Replace(path.Join(below, p.Pos.File))
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", file, max(p.Pos.Line, 1), max(p.Pos.Col, 1))
		}
		if detail, ok := p.Detail(); ok {
			place += fmt.Sprintf("endLine=%d,endColumn=%d,", detail.End.Line, detail.End.Col)
		}
		message := strings.TrimSpace(p.Message+"\n"+p.Remedy) + codeSuffix(p)
		out.stdout.printf("::%s %stitle=skillgen::%s\n", level(p), place, data.Replace(message))
	}
}
