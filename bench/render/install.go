package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Linux caches a file in pages as large as the writes that made it, and a program
// in large pages starts a tenth sooner. So the benchmark measures only copies of its own.
const (
	// smallPages is the slowest case. A program that was read from disk has them too.
	smallPages = 4 << 10
	// largePages is the buffer with which containerd unpacks an image.
	largePages = 32 << 10
)

// programs are the two that are compared, both cached in the same way.
type programs struct{ swell, helm string }

func (b *bench) install(from programs, pageSize int) programs {
	return programs{swell: b.copyOf(from.swell, pageSize), helm: b.copyOf(from.helm, pageSize)}
}

func (b *bench) copyOf(program string, pageSize int) string {
	path, err := exec.LookPath(program)
	check(err)
	data, err := os.ReadFile(path)
	check(err)
	file, err := os.OpenFile(filepath.Join(b.folder(), filepath.Base(path)), os.O_CREATE|os.O_WRONLY, 0o755)
	check(err)
	for page := range slices.Chunk(data, pageSize) {
		_, err := file.Write(page)
		check(err)
	}
	check(file.Sync()) // or it would be written out during a measurement
	check(file.Close())
	return file.Name()
}
