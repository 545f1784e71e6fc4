package prefault

import (
	"bytes"
	"syscall"
	"testing"
	"unsafe"
)

func TestPopulateBacksEveryPageAndChangesNoByte(t *testing.T) {
	const pages = 16
	size := pages * syscall.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(memory) })
	want := make([]byte, size)
	memory[100], want[100] = 7, 7

	address := uintptr(unsafe.Pointer(&memory[0]))
	if err := syscall.Madvise(memory[:1], populateWrite); err != nil {
		t.Skipf("this kernel cannot populate: %v", err)
	}
	populate(address+100, uintptr(size))
	resident := make([]byte, pages)
	if _, _, err := syscall.Syscall(syscall.SYS_MINCORE, address, uintptr(size), uintptr(unsafe.Pointer(&resident[0]))); err != 0 {
		t.Fatal(err)
	}
	if bytes.Contains(resident, []byte{0}) {
		t.Errorf("the resident pages are %v, want all", resident)
	}
	if !bytes.Equal(memory, want) {
		t.Error("the memory has changed")
	}
}
