package project

// CacheDirIn is CacheDir for a project of which only the settings are read. If they cannot be, it is the usual folder.
func CacheDirIn(dir string) string {
	p := &Project{Dir: dir}
	_ = p.readSettings()
	return p.CacheDir(p.Major())
}

// CacheDir is the folder in which an engine of this major version keeps what it has learnt of the project.
func (p *Project) CacheDir(major int) string {
	name := "godot"
	if major == 3 {
		name = "import"
	}
	if p.Settings.Get("application/config/use_hidden_project_data_directory").Value == "false" {
		return name
	}
	return "." + name
}

// ImportedDir is the folder for what that engine makes of the assets.
func (p *Project) ImportedDir(major int) string {
	if major == 3 {
		return p.CacheDir(major)
	}
	return p.CacheDir(major) + "/imported"
}
