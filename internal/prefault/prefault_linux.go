package prefault

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	// ahead is how far the heap grows until one Workload is rendered.
	ahead = 1400 << 10
	// populateWrite is MADV_POPULATE_WRITE.
	populateWrite = 23
)

// frontier is large enough to get pages of its own, at the end of the heap so far.
var frontier []byte

func init() {
	if runtime.GOMAXPROCS(0) > 1 {
		frontier = make([]byte, 8<<10)
		go populate(uintptr(unsafe.Pointer(&frontier[0])), ahead)
	}
}

// populate has the kernel back a range with memory, and changes no byte of it.
// It fails, with no harm, where the range is not mapped and before Linux 5.14.
func populate(address, size uintptr) {
	page := uintptr(syscall.Getpagesize())
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, address&^(page-1), size, populateWrite)
}
