package main

import (
	"os"
	"syscall"
)

// peakMemory returns KiB.
func peakMemory(state *os.ProcessState) int { return int(state.SysUsage().(*syscall.Rusage).Maxrss) }
