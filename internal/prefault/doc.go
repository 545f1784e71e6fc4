// Package prefault shortens the start of a program that imports it, on Linux.
//
// The Kubernetes and kustomize packages fill a megabyte of heap as they
// initialise, and each new page of it stops the program for a page fault. An
// idle core can take those faults first, which saves a tenth of a small render.
// The package imports next to nothing, so that Go initialises it before them.
package prefault
