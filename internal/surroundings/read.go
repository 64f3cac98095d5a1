package surroundings

import (
	"path"
	"strings"
	"unique"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/output"
)

// Why a file is left out.
const (
	ignored   = "git ignores it"
	personal  = "it is personal"
	installed = "Tessl installs it; name its tile in the configuration"
	ours      = "skillgen wrote it"
	outside   = "it is outside the repository"
	notText   = "it cannot be read as text"
	missing   = "it is imported, but does not exist"
	tooDeep   = "the chain of imports is too long"
	withheld  = "the settings of the original's client turn it off"
)

// document is a file with its front matter.
type document struct {
	File
	fields frontmatter.Fields
}

type documentKey string

// read returns nil if no file has exactly that name. It reads a file once in a run.
func read(d *disk.FS, name string) *document {
	return disk.Once(d, documentKey(name), func() *document {
		if d.Lacks(name) {
			return nil
		}
		doc := &document{File: File{Path: name}}
		if doc.LeftOut = doc.load(d); doc.LeftOut != "" && d.IsDir(name) {
			return nil
		}
		doc.Content = unique.Make(doc.Text)
		return doc
	})
}

// load returns why the file is left out, if it is.
func (doc *document) load(d *disk.FS) string {
	var err error
	doc.Real, err = d.Real(doc.Path)
	if err != nil {
		return outside
	}
	if why := private(d, doc.Path, doc.Real); why != "" {
		return why
	}
	in, err := d.ReadTextOnce(doc.Path)
	if err == nil && checkout.Placeholder(d, in.Real, in.Text) != nil {
		// A checkout without links must give the same result as one with them.
		if meant, _ := checkout.StandIn(d, in.Real); meant != "" {
			if why := private(d, meant); why != "" {
				return why
			}
			in, err = d.ReadText(meant)
			doc.Real = in.Real
		}
	}
	if err != nil {
		return notText
	}
	own := output.UsersText(in.Name, in.Text)
	if own == in.Text && generated.In(d).Has(in.Name, in.Text) {
		return ours
	}
	in.Text = own
	if checkout.Refuse(d, in) != nil {
		doc.Unfit = "it has a merge conflict, or git has not checked it out"
	}
	doc.Text, doc.Line = markdown.Trim(own), 1
	if layout.IsMarkdown(doc.Real) {
		parts := frontmatter.Split(in.Name, own)
		doc.Text, doc.Line = parts.Text, parts.Line
		doc.fields, _ = parts.Fields() // A client does not complain either.
	}
	return ""
}

// private says why nothing of a file with these names may be copied, or returns "".
func private(d *disk.FS, names ...string) string {
	for _, name := range names {
		base := strings.ToLower(path.Base(name))
		switch {
		case layout.IsThroughTessl(name):
			return installed
		case d.LeftOutBy(name) != "", strings.Contains("/"+name, "/.git/"):
			return ignored
		case strings.HasSuffix(base, ".local.md"), strings.HasSuffix(base, ".local.json"), base == ".env", base == ".env.local":
			return personal
		}
	}
	return ""
}
