package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLessOften spends some memory on speed, unless GOGC is set. By default
// the collector takes a third of a render, most of it while the heap is small.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		collectAt(gcPercent(0))
	}
}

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
	const garbage, least, most = 104 << 20, 70, 400
	return int(min(max(100*garbage/(live+1), least), most))
}
