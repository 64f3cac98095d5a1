// Skillgen hands rules and skills to AI sub-agents, and proves that they arrive.
//
// A sub-agent starts with fresh context, every platform hands skills over in its
// own way, and all stay silent when that fails. Skillgen reads Tessl tiles and
// one declaration of who gets what, in skillgen.yaml:
//
//	agents:
//	  vision:
//	    description: Recognises faces in camera frames.
//	    tiles: [acme/vision]
//	targets: [claude, copilot, koog]
//
// From it, `skillgen` writes each platform's own files, `skillgen check` fails
// when they have drifted, and `skillgen prove` shows what the real clients send.
// In a Go module, it runs from any package's folder:
//
//	//go:generate go tool skillgen
//
// Run `skillgen help` for the commands.
package main

import "github.com/skillgen/skillgen"

func main() { skillgen.Main() }
