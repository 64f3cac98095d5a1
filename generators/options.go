package generators

import "maps"

// Option is one key under a target in skillgen.yaml.
type Option struct {
	Name    string
	Help    string
	Default any                // A bool, a string or a []string, which sets the option's type.
	Ext     []string           // If set, the option is an output path with one of these endings.
	Check   func(string) error // If set, it checks a string value.
	// Choices, if set, are the only values that a list may have.
	Choices []string
	// Tiles marks a list of tile names. The generator gets them as full names,
	// and those tiles are among the plan's, whether or not an agent uses them.
	Tiles bool
	// Files marks the boolean that asks for the files of every piece. A target
	// that has such an option always gets the files of skills on demand.
	Files bool
}

// Options are the values of a target's options, by name.
type Options map[string]any

// WithDefaults returns options with the default of each one that it lacks.
func (t Target) WithDefaults(options Options) Options {
	filled := Options{}
	for _, option := range t.Options {
		filled[option.Name] = option.Default
	}
	maps.Copy(filled, options)
	return filled
}

// Bool returns the value of a boolean option.
func (o Options) Bool(name string) bool {
	value, _ := o[name].(bool)
	return value
}

// String returns the value of a string option.
func (o Options) String(name string) string {
	value, _ := o[name].(string)
	return value
}

// List returns the value of a list option.
func (o Options) List(name string) []string {
	value, _ := o[name].([]string)
	return value
}
