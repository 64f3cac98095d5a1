package markdown

import (
	"maps"
	"slices"
)

// Keys returns the keys of the entries, in lower case and in the order of the file.
func (f Fields) Keys() []string {
	keys := slices.SortedFunc(maps.Keys(f.spans), func(a, b string) int { return f.spans[a].start - f.spans[b].start })
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}
