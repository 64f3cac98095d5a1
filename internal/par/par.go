// Package par spreads independent work over all cores.
package par

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every item, concurrently, and returns when all are done.
func Each[T any](items []T, do func(i int, item T)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			do(i, items[i])
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
