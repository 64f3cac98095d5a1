// Package windows runs the same commands with the Linux build and, under Wine, the
// Windows build, and compares their status, output and files. It also runs the
// documented commands and the hook entries in PowerShell.
//
// The comparison includes two clones of one commit with different git settings, and
// each build checks what the other wrote. Where the Windows build calls git, a
// stand-in passes the call to Linux's git.
//
// The tests need the build tag "conformance". Start them with the script run, which
// installs what they need. SKILLGEN_CORPUS may name a Tessl project to try as well.
package windows
