// Package parallel spreads independent work over the available cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns f of each item, in the order of the items.
func Map[In, Out any](items []In, f func(In) Out) []Out {
	results := make([]Out, len(items))
	spread(len(items), func(i int) { results[i] = f(items[i]) })
	return results
}

// Each calls f for each item.
func Each[In any](items []In, f func(In)) {
	spread(len(items), func(i int) { f(items[i]) })
}

func spread(count int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1) - 1); i < count; i = int(next.Add(1) - 1) {
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
