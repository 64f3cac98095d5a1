package cli

import (
	"strings"

	"github.com/spf13/pflag"
)

// helpCommand is a function because it refers to the list that holds it.
func helpCommand() command {
	return command{
		name:     "help",
		operand:  "[COMMAND]",
		summary:  "Show help for skillgen or for a command",
		examples: []string{"skillgen help", "skillgen help check"},
		run: func(r *run) outcome {
			r.format = formatText
			if r.operand == "" {
				return outcome{result: overview{}}
			}
			c, problem := r.find(r.operand)
			if problem != nil {
				return refuse(problem)
			}
			return outcome{result: c}
		},
	}
}

func (c command) usage() string { return strings.TrimSpace("skillgen " + c.name + " " + c.operand) }

// print shows the command's help.
func (c command) print(r *run) {
	r.stdout.printf("%s\n\n%s.\n", r.stdout.paint(bold, "Usage: "+c.usage()+" [flags]"), c.summary)
	if c.about != "" {
		r.stdout.printf("\n%s\n", c.about)
	}
	printExamples(r.stdout, c.examples...)
	r.printFlags("Flags:", r.flagsOf(c))
	r.printFlags("Common flags:", commonFlags)
}

type overview struct{}

func (overview) print(r *run) {
	out := r.stdout
	out.printf("skillgen hands rules and skills to AI sub-agents, and proves that they arrive.\n\n%s\n",
		out.paint(bold, "Usage: skillgen [COMMAND] [flags]"))
	var rows [][]cell
	for _, c := range r.commands() {
		rows = append(rows, cells(plain, c.name+" "+c.operand, c.summary))
	}
	printSection(out, "Commands:", rows)
	rows = nil
	for _, target := range r.allTargets() {
		rows = append(rows, cells(plain, target.Name, target.Summary))
	}
	printSection(out, "Targets:", rows)
	printExamples(out, "skillgen audit", "skillgen init", "skillgen", "skillgen check", "skillgen help prove")
	r.printFlags("Common flags:", commonFlags)
	out.printf("\nExit status: 0 fine; 1 drift, a lost skill, a wrong echo or a failed proof; 2 any other error.\n")
}

func printSection(out *console, title string, rows [][]cell) {
	if rows != nil {
		out.printf("\n%s\n", out.paint(bold, title))
		out.table("  ", rows)
	}
}

func printExamples(out *console, examples ...string) {
	var rows [][]cell
	for _, example := range examples {
		rows = append(rows, cells(plain, example))
	}
	printSection(out, "Examples:", rows)
}

func (r *run) printFlags(title string, names []string) {
	var rows [][]cell
	set := new(flags).define(r.clients())
	for _, name := range names {
		flag := set.Lookup(name)
		value, usage := pflag.UnquoteUsage(flag)
		short := "    "
		if flag.Shorthand != "" {
			short = "-" + flag.Shorthand + ", "
		}
		rows = append(rows, cells(plain, short+"--"+name+" "+value, usage))
	}
	printSection(r.stdout, title, rows)
}
