package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"
)

// collectLessOften spends some memory on speed, unless GOGC is set. By default
// the collector takes a third of a render, most of it while the heap is small.
// It is not for the commands that hold whole trees, whose heap is soon large.
func collectLessOften(*cobra.Command, []string) {
	if os.Getenv("GOGC") == "" {
		tuning.Do(func() { collectAt(gcPercent(0)) })
	}
}

var tuning sync.Once

// collectAt sets the percentage until the next collection, and then chooses anew.
func collectAt(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*int), func(struct{}) {
		var stats runtime.MemStats // runtime/metrics would add to the start of every run
		runtime.ReadMemStats(&stats)
		collectAt(gcPercent(100 * stats.NextGC / uint64(100+percent)))
	}, struct{}{})
}

// gcPercent allows about 100 MiB of garbage: less beside a small heap, and more
// beside a large one, which would else be collected all the time.
func gcPercent(live uint64) int {
	const garbage, least, most = 100 << 20, 100, 400
	return int(min(max(100*garbage/(live+1), least), most))
}
