package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// DelayGC puts the first garbage collection off until the heap has 64 MiB, and
// leaves later ones alone. Most runs end before that, and nearly all that they
// allocate stays in use, so collecting would only cost time.
func DelayGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(1600) // The first collection is due at 4 MiB for each 100.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
