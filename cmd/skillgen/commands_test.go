package main

import "testing"

func TestCommands(t *testing.T) { runScripts(t, "commands", nil) }
