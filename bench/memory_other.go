//go:build !linux

package main

import "os"

// peakMemory is measured on Linux alone.
func peakMemory(*os.ProcessState) int { return 0 }
