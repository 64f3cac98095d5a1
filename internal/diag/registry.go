package diag

import (
	"maps"
	"slices"
	"strings"
)

// Code is the stable name of one kind of problem, and what it stands for.
type Code struct {
	Name    string
	Class   Class
	Meaning string // In Markdown, as the manual gives it.
	// Absent says that the problem is a file that is not there, so that generating
	// again fixes it if skillgen writes that file.
	Absent bool
	// Unlimited says that an agent may have tools which its file means to keep from it.
	Unlimited bool

	owner Owner
}

// Class says what the problems with a code do to a run.
type Class int

// The classes of codes.
const (
	Error   Class = iota // The run stops with status 2, and writes nothing.
	Finding              // check, verify or prove found a difference: status 1.
	Loss                 // audit found an agent or a skill that does not arrive: status 1.
	Warning              // `allow` accepts it.
	Advice               // A warning that only audit gives.
)

// registry holds the codes by name. It changes only while packages initialize.
var registry = map[string]Code{}

// Lookup returns a declared code. Those of outside platforms are not declared.
func Lookup(name string) (Code, bool) {
	code, ok := registry[name]
	return code, ok
}

// Codes returns all the declared codes, by name.
func Codes() []Code {
	return slices.SortedFunc(maps.Values(registry), func(a, b Code) int { return strings.Compare(a.Name, b.Name) })
}

// Owner declares codes, in the package-level variables of a file named codes.go.
// Each method that declares one returns its name.
type Owner string

// Core owns the codes that belong to no one platform.
const Core Owner = ""

// Platform returns the owner of a target's codes, and declares its members of the families.
func Platform(target string, families ...Family) Owner {
	for _, f := range families {
		Owner(target).Declare(Code{Name: f.For(target), Class: f.class, Meaning: f.meaning})
	}
	return Owner(target)
}

// Declare adds a code to the registry. It panics if the name is taken.
func (o Owner) Declare(code Code) string {
	if _, taken := registry[code.Name]; taken {
		panic("diag: the code " + code.Name + " is declared twice")
	}
	code.owner = o
	registry[code.Name] = code
	return code.Name
}

// Add declares a code that needs only a class and a meaning.
func (o Owner) Add(class Class, name, meaning string) string {
	return o.Declare(Code{Name: name, Class: class, Meaning: meaning})
}

// Warnings returns the names of the owner's codes that `allow` accepts, in order.
func (o Owner) Warnings() (names []string) {
	for name, code := range registry {
		if code.owner == o && (code.Class == Warning || code.Class == Advice) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Family is a kind of problem that a shared check reports for any platform, under
// a code of that platform's own.
type Family struct {
	suffix  string
	class   Class
	meaning string
}

// For returns the name of a target's code.
func (f Family) For(target string) string { return target + "-" + f.suffix }
