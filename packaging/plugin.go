package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// publishPlugin has Gradle build the plugin, and add it to the Maven repository in dir.
func (r release) publishPlugin(dir string) error {
	repository, err := filepath.Abs(filepath.Join(dir, "maven"))
	if err != nil {
		return err
	}
	cmd := exec.Command("gradle", "--quiet", "--offline", "--project-dir", filepath.Join("packaging", "gradle"),
		"-Pversion="+r.semantic, "-Prepository="+repository, "validatePlugins", "publish")
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building the Gradle plugin, which needs Gradle 9 on PATH and JDK 17: %w", err)
	}
	return nil
}
