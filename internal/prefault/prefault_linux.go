package prefault

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	// ahead is how far the heap grows until one Workload is rendered.
	ahead = 1200 << 10
	// chunk is how much the runtime maps at a time. The heap starts anywhere within one.
	chunk = 4 << 20
	// populateWrite is MADV_POPULATE_WRITE.
	populateWrite = 23
)

func init() {
	growStack(0)
	if runtime.GOMAXPROCS(0) == 1 {
		return
	}
	end := endAfter(0)
	if left := chunk - end%chunk; left < ahead {
		end = endAfter(left) // only what is mapped can be populated
	}
	go populate(end, ahead)
}

// gap is never touched, and so takes no memory.
var gap []byte

// endAfter leaves a gap in the heap, and returns where the heap then ends.
func endAfter(size uintptr) uintptr {
	const ownPages = 8 << 10 // what is smaller may go to an older page
	gap = make([]byte, size+ownPages)
	return uintptr(unsafe.Pointer(&gap[len(gap)-1]))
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
