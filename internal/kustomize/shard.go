package kustomize

import (
	"math"
	"slices"

	"github.com/swell/swell/internal/tree"
)

// shard is a share of the Workloads. kustomize compares every object with
// every other at each step, so many small builds are far quicker than one large.
// They give the same, unless a replacement or a reference carries something from a
// Workload to another object. The zero shard has everything.
type shard struct {
	index  int
	byName map[string]int
	// unmistakable is nil unless the build is predictable.
	unmistakable map[string]bool
}

// workloadName returns the name of a Workload or of a patch for one, and "" for all else.
func workloadName(n *tree.Node) string {
	if !isWorkload(n) {
		return ""
	}
	return n.Str("metadata", "name")
}

// holds reports whether what has that workloadName is in the shard.
func (s shard) holds(name string) bool {
	index, assigned := s.byName[name]
	return !assigned || index == s.index
}

// lacks reports whether an entry with that name can match nothing in the shard.
func (s shard) lacks(name string) bool { return s.unmistakable[name] && s.byName[name] != s.index }

// What a build spends on a layer, on a patch, and on trying an entry of `images` on one object, in comparisons of two objects.
const (
	layerCost = 2000
	patchCost = 100
	imageCost = 10
)

func shardsOf(top *layer) []shard {
	c := censusOf(top)
	if size := c.bestSize(top); !c.linked && len(c.workloads) >= 2*size {
		return c.split(size)
	}
	return []shard{{}}
}

// census is what decides on the shards of a build.
type census struct {
	// workloads and others are the names of the objects in its files.
	workloads, others []string
	// linked says that a step may carry something from a Workload to another object.
	linked       bool
	unmistakable map[string]bool
}

func censusOf(top *layer) (c census) {
	top.each(func(l *layer) {
		c.linked = c.linked || l.copiesValues() || l.refersToWorkloads
		for _, p := range l.resources {
			for _, o := range p.objects {
				if o.workload != "" {
					c.workloads = append(c.workloads, o.workload)
				} else {
					c.others = append(c.others, o.Str("metadata", "name"))
				}
			}
		}
	})
	if isPredictable(top) {
		c.unmistakable = unmistakable(top, c.workloads, c.others)
	}
	return c
}

// bestSize is that at which the work within a shard costs as much as what every shard repeats.
func (c census) bestSize(top *layer) int {
	repeated, others, images := 0, len(c.others), 0
	top.each(func(l *layer) {
		repeated += layerCost
		others += len(l.spec.ConfigMapGenerator) + len(l.spec.SecretGenerator)
		for _, p := range l.patches {
			if !c.unmistakable[p.addressee()] {
				repeated += patchCost
			}
		}
		if c.unmistakable != nil {
			images += len(l.spec.Images)
		}
	})
	pairCost := 1 + imageCost*images/max(len(c.workloads), 1)
	return max(1, int(math.Sqrt(float64((repeated+others*others)/pairCost))))
}

// split keeps Workloads of one name together, so that kustomize still sees them clash.
func (c census) split(size int) []shard {
	byName := map[string]int{}
	var shards []shard
	slices.Sort(c.workloads)
	for chunk := range slices.Chunk(slices.Compact(c.workloads), size) {
		for _, name := range chunk {
			byName[name] = len(shards)
		}
		shards = append(shards, shard{index: len(shards), byName: byName, unmistakable: c.unmistakable})
	}
	return shards
}

func (l *layer) copiesValues() bool {
	return len(l.spec.Replacements)+len(l.spec.Vars) > 0 ||
		slices.ContainsFunc(l.transformers, func(p plugin) bool { return p.builtIn.Str("kind") == "ReplacementTransformer" })
}
