package main

import (
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/swell/swell/schemas"
)

func (b *bench) againstHelm() {
	fmt.Println("| Workloads | `helm template` | `swell render` | times faster |\n|---|---|---|---|")
	var points []point
	for _, size := range []struct {
		count, runs int
		target      float64 // none for the sizes that only fill the plot
	}{{1, 201, 10}, {10, 51, 0}, {100, 21, 0}, {1000, 11, 6}, {10000, 5, 6}} {
		helm, swell := b.helmTemplate(0, size.count), b.command("render", filepath.Join(b.app(oneFile, size.count, "1.0"), fileName(0)))
		sameObjects(helm, swell)
		costs := b.medians(size.runs, helm, swell)
		fmt.Printf("| %d | %s | %s | %.1f |\n", size.count, costs[0], costs[1], costs[0].times(costs[1]))
		b.target(costs[0].times(costs[1]) >= size.target && costs[1].Peak <= costs[0].Peak, fmt.Sprintf("%d Workloads against Helm", size.count))
		points = append(points, point{size.count, costs[0], costs[1]})
	}
	if b.plot != "" {
		write(b.plot, plot(points))
	}
}

func (b *bench) app(s shape, count int, tag string) string {
	dir := b.folder()
	s.write(dir, s.documents(count, tag))
	return dir
}

func (b *bench) helmTemplate(first, count int) command {
	file := filepath.Join(b.folder(), "values.yaml")
	write(file, values(first, count))
	return command{Args: []string{b.helm, "template", b.chart, "--values", file}}
}

const peerHeader = "| case | peer | Swell | times faster |\n|---|---|---|---|"

func (b *bench) againstKustomize() {
	kustomization := "resources: [" + fileName(0) + "]\n"
	workloads, objects := b.app(oneFile, 1000, "1.0"), b.folder()
	write(filepath.Join(objects, fileName(0)), string(b.command("render", workloads).output()))
	write(filepath.Join(objects, "kustomization.yaml"), kustomization)
	write(filepath.Join(workloads, "kustomization.yaml"), kustomization)
	// One run is enough for a peer that takes a minute.
	built := filepath.Join(b.folder(), "built.yaml")
	peer := b.medians(1, command{Args: []string{"kustomize", "build", objects, "--output", built}})[0]
	fmt.Println(peerHeader)
	for _, row := range [][2]string{
		{"a kustomization of 1,000 Workloads, against `kustomize build` of their objects", workloads},
		{"the same, with an `images` entry and a patch for each Workload", b.overlay(1000)},
	} {
		name, render := row[0], b.command("render", row[1])
		sameObjects(command{Args: []string{"cat", built}}, render)
		swell := b.medians(5, render)[0]
		fmt.Printf("| %s | %s | %s | %.0f |\n", name, peer, swell, peer.times(swell))
		b.target(peer.times(swell) >= 10, name)
	}
}

// overlay gives the objects of oneFile from Workloads with another tag and another port.
func (b *bench) overlay(count int) string {
	dir := b.folder()
	write(filepath.Join(dir, fileName(0)), strings.ReplaceAll(strings.Join(oneFile.documents(count, "0.1"), "---\n"), "8080", "80"))
	write(filepath.Join(dir, "configurations.yaml"), string(schemas.KustomizeConfigurations()))
	write(filepath.Join(dir, "openapi.yaml"), string(schemas.KustomizeOpenAPI()))
	var images, patches strings.Builder
	for i := range count {
		fmt.Fprintf(&images, imagesEntry, i)
		fmt.Fprintf(&patches, patchesEntry, i)
	}
	write(filepath.Join(dir, "kustomization.yaml"), fmt.Sprintf(overlay, fileName(0), &images, &patches))
	return dir
}

func (b *bench) golden() {
	dir := b.folder()
	write(filepath.Join(dir, "swell.yaml"), "apiVersion: swell.gitops/v1\nkind: Project\nspec:\n  apps: [{path: apps/*}]\n")
	var charts []command
	for i, document := range oneFile.documents(1000, "1.0") {
		write(filepath.Join(dir, "apps", fmt.Sprint(i), "workload.yaml"), document)
		charts = append(charts, b.helmTemplate(i, 1))
	}
	var loop cost
	for _, took := range b.medians(1, charts...) {
		loop = cost{loop.Time + took.Time, max(loop.Peak, took.Peak)}
	}
	command{Args: []string{b.swell, "golden", "update"}, Dir: dir}.output()
	swell := b.medians(5, command{Args: []string{b.swell, "golden", "check"}, Dir: dir})[0]
	fmt.Printf("%s\n| `swell golden check` of 1,000 apps, against a loop of `helm template` | %s | %s | %.0f |\n", peerHeader, loop, swell, loop.times(swell))
	b.target(loop.times(swell) >= 50, "golden check")
}

func sameObjects(peer, swell command) {
	want, got := objectsOf(peer), objectsOf(swell)
	if len(got) == 0 || !slices.Equal(want, got) {
		log.Panicf("%v gives %d objects, and %v gives %d that are not the same", peer.Args, len(want), swell.Args, len(got))
	}
}

// objectsOf returns a command's output as sorted JSON texts.
func objectsOf(c command) (objects []string) {
	for document := range strings.SplitSeq(string(c.output()), "---\n") {
		text, err := yaml.YAMLToJSON([]byte(document))
		if check(err); string(text) != "null" {
			objects = append(objects, string(text))
		}
	}
	slices.Sort(objects)
	return objects
}
