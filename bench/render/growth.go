package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func (b *bench) growth() {
	fmt.Println("| input | command | 1,000 Workloads | 10,000 Workloads | time | memory |\n|---|---|---|---|---|---|")
	for _, s := range shapes {
		small, large := b.commands(s, 1000), b.commands(s, 10000)
		for i := range small {
			name, runs := small[i].Args[1], 7
			if name != "render" && name != "check" {
				runs = 3 // a large one takes many seconds
			}
			// Both sizes run about equally long, or a fast spell of the machine would favour the small one.
			small[i].Repeats = 10
			costs := b.medians(runs, small[i], large[i])
			time, memory := costs[1].times(costs[0]), costs[1].Peak/costs[0].Peak
			fmt.Printf("| %s | `%s` | %s | %s | %.1f× | %.1f× |\n", s.name, name, costs[0], costs[1], time, memory)
			b.target(time <= 12 && memory <= 10, fmt.Sprintf("growth of %s on %s", name, s.name))
		}
	}
}

// commands gives each command its input in that shape.
func (b *bench) commands(s shape, count int) []command {
	app, manifests := b.app(s, count, "1.0"), b.folder()
	s.write(manifests, strings.Split(string(b.command("render", app).output()), "---\n"))
	commands := []command{
		b.command("render", app), b.command("check", app), b.command("diff", app, b.app(s, count, "1.1")), b.command("import", manifests),
	}
	if s.manyFiles {
		return commands // a function's input is always one document
	}
	fn := b.command("fn")
	fn.Stdin = filepath.Join(b.folder(), "list.yaml")
	write(fn.Stdin, resourceList(s.documents(count, "1.0")))
	return append(commands, fn)
}
