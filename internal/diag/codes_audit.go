package diag

// The codes of the warnings that only `audit` gives, on any platform.
var (
	Reference     = warning("reference")
	UnlistedSkill = warning("unlisted-skill")
	MissingFile   = warning("missing-file")
	IgnoredFile   = warning("ignored-file")
	NotEmbedded   = warning("not-embedded")
	MissingTool   = warning("missing-tool")
	Altered       = warning("altered")
)
