package cursor

import "github.com/skillgen/skillgen/internal/diag"

var codes = diag.Platform("cursor")

// Warnings.
var codeTools = codes.Add(diag.Warning, "cursor-tools", "Cursor cannot take some tools from the agent.")
