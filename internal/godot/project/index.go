package project

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// parsed is what one file holds, if it is of a kind that is read.
type parsed struct {
	name     string
	script   *Script
	resource *Resource
	uid      string
	err      error
}

// index reads the files side by side, and enters them in order, so that the same one wins every clash.
func (p *Project) index() error {
	var files []parsed
	for _, file := range p.Files {
		if slices.Contains([]string{".gd", ".tscn", ".tres", ".uid"}, Ext(file.Path)) || IsBinaryScene(file.Path) {
			files = append(files, parsed{name: file.Path})
		}
	}
	defer putOffCollector()()
	var workers sync.WaitGroup
	for part := range slices.Chunk(files, 1+len(files)/runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := range part {
				p.parse(&part[i])
			}
		})
	}
	workers.Wait()
	for _, file := range files {
		switch {
		case file.err != nil:
			return file.err
		case file.script != nil:
			p.Scripts[file.name], p.Classes[file.script.ClassName] = file.script, file.script
		case file.resource != nil:
			p.Resources[file.name], p.uids[file.resource.UID] = file.resource, file.name
		case file.uid != "":
			uid, holder := strings.TrimSpace(file.uid), strings.TrimSuffix(file.name, ".uid")
			p.uids[uid], p.stated[holder] = holder, uid
		}
	}
	delete(p.Classes, "")
	p.derive()
	return nil
}

// collector is held while its setting is changed, since that is one for the whole process.
var collector sync.Mutex

// putOffCollector makes garbage collections rare until resume. They would free nothing while the trees grow, and take a third of the time.
func putOffCollector() (resume func()) {
	const percent = 400
	collector.Lock()
	usual := debug.SetGCPercent(percent)
	return func() {
		debug.SetGCPercent(usual)
		collector.Unlock()
	}
}

func (p *Project) parse(file *parsed) {
	switch Ext(file.name) {
	case ".gd":
		file.script, file.err = p.readScript(file.name)
	case ".uid":
		file.uid, file.err = p.Read(file.name)
	case ".tscn", ".tres":
		file.resource, file.err = p.readResource(file.name)
	case ".scn":
		file.uid = BinaryUID(p.Abs(file.name))
	default:
		file.uid = p.importedUID(file.name)
	}
}
