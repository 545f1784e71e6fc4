package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// A start takes most of a small render, and one new import can slow it unnoticed.
func TestTheProgramStartsLean(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "swell")
	// Without a compiler flag of its own, Go's cache would replay the linker's dump to the next `make build`.
	build := exec.Command("go", "build", "-gcflags=-dwarf=false", "-ldflags=-dumpdep", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as released: with cgo, kustomize's Go plugins keep every method
	edges, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, edges)
	}
	for edge := range strings.Lines(string(edges)) {
		if strings.Contains(edge, "<ReflectMethod>") {
			t.Fatalf("a method is looked up by name, as text/template does, so the linker keeps all of them: %s", edge)
		}
	}

	version := exec.Command(binary, "version")
	version.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := version.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, trace)
	}
	if heavy := regexp.MustCompile(`(?m)^init (k8s.io/client-go|runtime/metrics)\S*`).Find(trace); heavy != nil {
		t.Errorf("every run pays for %s", heavy)
	}
	first := regexp.MustCompile(`(?m)^init \S*(/prefault|k8s\.io/|protobuf)`).Find(trace)
	if runtime.GOOS == "linux" && !strings.HasSuffix(string(first), "/prefault") {
		t.Errorf("%s comes before the package prefault", first)
	}
}
