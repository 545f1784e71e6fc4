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
	growStack(0)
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

// growStack has the runtime enlarge the main stack while it holds few frames. Later,
// each doubling would walk many, and page in the tables that describe them.
//
//go:noinline
func growStack(index int) byte {
	if index == 0 {
		return 0 // the frame has been reserved by now, and need not be touched
	}
	var frame [40 << 10]byte
	frame[index] = 1
	return frame[index/2]
}
