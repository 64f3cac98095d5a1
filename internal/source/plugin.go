package source

// readPlugin reads the manifest of a Claude plugin.
func (m *manifest) readPlugin() {
	t := &tesslTile{manifest: m}
	m.eachPath(m.get(m.doc.Root, "skills"), Entry{Skill: true}, t.addPath)
	m.addDefault("skills", true, t.findSkills)
}
