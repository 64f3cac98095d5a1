package output

// Exclusive waits until no other run uses the project at root.
//
// The mutex is a lock on something that the project already has. So runs that
// share nothing else, such as a host and a container, take turns too, a
// read-only checkout has one, and the system releases it when a process dies.
// On a file system without locks the run goes on: see [Apply] for why it may.
func Exclusive(root string) (release func()) { return acquire(root, true) }

// Shared waits until no run writes to the project at root, so that a reader
// sees a whole generation.
func Shared(root string) (release func()) { return acquire(root, false) }
