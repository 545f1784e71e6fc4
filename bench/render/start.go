package main

import (
	"fmt"
	"path/filepath"
)

// start shows how much of a one-Workload run is the start alone, which is all that `swell version` does.
func (b *bench) start() {
	fmt.Println("| cached in pages of | `helm template` | `swell render` | times faster | `swell version` | times faster |\n|---|---|---|---|---|---|")
	file := filepath.Join(b.app(oneFile, 1, "1.0"), fileName(0))
	for _, pageSize := range []int{smallPages, largePages} {
		copies := *b
		copies.programs = b.install(b.programs, pageSize)
		// Each run of swell follows one of Helm, so that neither finds warmer caches.
		helm := copies.helmTemplate(0, 1)
		costs := b.medians(201, helm, copies.command("render", file), helm, copies.command("version"))
		fmt.Printf("| %d KiB | %s | %s | %.1f | %s | %.1f |\n", pageSize>>10, costs[0], costs[1], costs[0].times(costs[1]), costs[3], costs[2].times(costs[3]))
	}
}
