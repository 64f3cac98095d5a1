package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/report"
)

const noTilesVariable = "SKILLGEN_NO_TILES"

// commonFlags go with every command.
var commonFlags = []string{"directory", "target", "format", "strict", "quiet", "no-tiles", "help"}

type flags struct {
	dir, format                string
	targets                    []string
	strict, quiet, noTiles     bool
	dryRun, force, watch, refs bool
	proveAudit, fix            bool
	programs                   map[string]*string // By target.
	timeout                    time.Duration
	help, version              bool
}

// define returns one set for all commands, so that flags may come anywhere.
func (f *flags) define(clients []prove.Client) *pflag.FlagSet {
	set := pflag.NewFlagSet("skillgen", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.SortFlags = false
	set.StringVarP(&f.dir, "directory", "C", "", "run as if started in `DIR`")
	set.StringSliceVar(&f.targets, "target", nil, "run only the targets `a,b`, and leave the others' files alone")
	set.StringVar(&f.format, "format", report.Text, "report as `FORMAT`: text, json or github")
	set.BoolVar(&f.strict, "strict", false, "treat every warning as an error")
	set.BoolVarP(&f.quiet, "quiet", "q", false, "print no warnings, progress or summary")
	set.BoolVar(&f.noTiles, "no-tiles", false, "go by the lock alone, where there are no tiles and no bundle (or set "+noTilesVariable+"=1)")
	set.BoolVarP(&f.help, "help", "h", false, "show help")
	set.BoolVar(&f.version, "version", false, "show the version")
	set.BoolVar(&f.fix, "fix", false, "repair the findings that have one right answer")
	set.BoolVar(&f.dryRun, "dry-run", false, "say what would change, and write nothing")
	set.BoolVar(&f.force, "force", false, "replace files that were edited by hand, or are not skillgen's")
	set.BoolVar(&f.watch, "watch", false, "generate again whenever an input changes")
	set.BoolVar(&f.refs, "refs", false, "print #file: lines instead of the text")
	set.BoolVar(&f.proveAudit, "prove", false, "also run the real clients, and report what they sent")
	f.programs = map[string]*string{}
	set.DurationVar(&f.timeout, "timeout", time.Minute, "give up on a client that is silent for `TIME` (default 1m)")
	for _, client := range clients {
		f.programs[client.Target] = set.String(client.Target, "", "run the program at `PATH` as "+client.Title)
	}
	return set
}

// flagsOf returns the flags that c takes, beyond the common ones.
func (r *run) flagsOf(c command) []string {
	if !c.clients {
		return c.flags
	}
	names := slices.Clone(c.flags)
	for _, client := range r.clients {
		names = append(names, client.Target)
	}
	return append(names, "timeout")
}

// flagClash returns an error for a client whose flag would be one of skillgen's own.
func flagClash(clients []prove.Client) *diag.Problem {
	own := new(flags).define(nil)
	for _, client := range clients {
		if own.Lookup(client.Target) != nil {
			return diag.Errorf(diag.Pos{}, "a generator with a client cannot be named %q, since --%[1]s is a flag already", client.Target).
				WithCode(diag.Generator).Hint("give its Target another name")
		}
	}
	return nil
}

// parse reads the command line. With a problem it still gives the command, if
// there is one, and the flags that are valid, since they say how to report it.
func (r *run) parse(args []string) (command, *diag.Problem) {
	set := r.define(r.clients)
	err := set.Parse(args)
	words := set.Args()
	if err != nil {
		words = r.parseValidFlags(set, args)
	}
	switch {
	case r.help:
		words = append([]string{"help"}, words[:min(len(words), 1)]...)
	case r.version:
		words = []string{versionCommand.name}
	case len(words) == 0:
		words = []string{generateCommand.name}
	}
	c, problem := r.find(words[0])
	if err != nil {
		return c, flagProblem(set, err)
	}
	if problem != nil {
		return c, problem
	}
	if len(words) > 1 {
		r.operand = words[1]
	}
	if problem := r.readNoTilesVariable(set); problem != nil && c.name != hookName {
		return c, problem
	}
	return c, cmp.Or(r.cleanTargets(), r.checkUsage(c, set, words[1:]))
}

// readNoTilesVariable lets the variable stand in for a flag that is not given.
func (f *flags) readNoTilesVariable(set *pflag.FlagSet) *diag.Problem {
	value := os.Getenv(noTilesVariable)
	if set.Changed("no-tiles") || value == "" {
		return nil
	}
	on, err := strconv.ParseBool(value)
	if err != nil {
		return diag.Errorf(diag.Pos{}, "%s is %q", noTilesVariable, value).Hint("set it to 1 or 0")
	}
	f.noTiles = on
	return nil
}

// parseValidFlags sets each flag that is valid by itself, and returns the words from the
// command's name on. What comes before that may be a wrong flag's value.
func (r *run) parseValidFlags(set *pflag.FlagSet, args []string) (words []string) {
	for i := 0; i < len(args); i++ {
		_, unknown := r.find(args[i])
		switch {
		case !strings.HasPrefix(args[i], "-"):
			if words != nil || unknown == nil {
				words = append(words, args[i])
			}
		case set.Parse(args[i:i+1]) == nil:
		case i+1 < len(args) && set.Parse(args[i:i+2]) == nil:
			i++
		}
	}
	return words
}

func flagProblem(set *pflag.FlagSet, err error) *diag.Problem {
	problem := diag.Errorf(diag.Pos{}, "%v", err).Hint("run `skillgen help`")
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		set.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		if near := diag.Nearest("--"+unknown.GetSpecifiedName(), names); near != "" {
			problem.Hint("did you mean %s?", near)
		}
	}
	return problem
}

// cleanTargets turns the values of --target into the targets' exact names.
func (r *run) cleanTargets() *diag.Problem {
	given := r.targets
	r.targets = nil
	for _, name := range given {
		if name = strings.ToLower(strings.TrimSpace(name)); name != "" {
			r.targets = append(r.targets, name)
		}
	}
	problem := platforms.CheckNames(r.platforms, r.targets)
	if problem != nil {
		problem.Message = "--target: " + problem.Message
	}
	return problem
}

func (r *run) checkUsage(c command, set *pflag.FlagSet, operands []string) (problem *diag.Problem) {
	wrong := func(format string, args ...any) {
		problem = diag.Errorf(diag.Pos{}, format, args...).Hint("usage: %s; see `skillgen help %s`", c.usage(), c.name)
	}
	set.Visit(func(flag *pflag.Flag) {
		taken := slices.Contains(commonFlags, flag.Name) || slices.Contains(r.flagsOf(c), flag.Name)
		if !taken && !r.help && !r.version {
			wrong("%s does not take --%s", c.name, flag.Name)
		}
	})
	allowed := min(len(c.operand), 1)
	switch {
	case !slices.Contains(report.Formats, r.format):
		return diag.Errorf(diag.Pos{}, "--format: unknown format %q", r.format).Hint("%s", diag.Choose(r.format, report.Formats))
	case len(operands) > allowed:
		wrong("unexpected argument %q", operands[allowed])
	case r.operand == "" && allowed > 0 && c.operand[0] != '[':
		wrong("%s needs %s", c.name, c.operand)
	case set.Changed("target") && len(r.targets) == 0:
		wrong("--target names no target")
	case r.timeout <= 0:
		wrong("--timeout must be above 0")
	}
	return problem
}
