#!/usr/bin/env node
// Runs the program from the package for this platform.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { name, optionalDependencies } = require("./package.json");

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`skillgen: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function findProgram() {
  const own = `${name}-${process.platform}-${process.arch}`;
  if (!(own in optionalDependencies)) {
    fail(`there is no program for ${process.platform} on ${process.arch}.\n    Build it from its source: go install ./cmd/skillgen`);
  }
  try {
    return require.resolve(`${own}/${process.platform === "win32" ? "skillgen.exe" : "skillgen"}`);
  } catch {
    fail(`the package ${own}, which has the program, is not installed.\n    Install it beside ${name}. It is an optional dependency, which --omit=optional leaves out.`);
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start the program: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : (status ?? 2)));

// The program decides when to end, so that --watch and prove can clean up.
process.on("SIGINT", () => child.kill("SIGINT"));
process.on("SIGTERM", () => child.kill("SIGTERM"));
