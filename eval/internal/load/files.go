package load

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/parallel"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/syntax"
	"github.com/gearc-dev/gearc/lang"
)

// job is one source file on its way in.
type job struct {
	pack *loaded
	name string // within the pack
	parsed
	diags diag.List
}

// parsed is the text of a file, if it could be read, and its tree if it is gear.
type parsed struct {
	text *source.File
	tree *syntax.File
}

func (l *loader) readSources() {
	var jobs []*job
	for _, p := range l.packs {
		for _, name := range l.sourcesIn(p.folder, ".") {
			jobs = append(jobs, &job{pack: p, name: name})
		}
	}
	parallel.Each(len(jobs), func(i int) {
		if j := jobs[i]; l.ctx.Err() == nil {
			j.parsed, j.diags = kept(l.root, j.pack.folder, j.name, nil, j.run)
		}
	})
	for _, j := range jobs {
		l.diags = append(l.diags, j.diags...)
		if j.tree != nil {
			j.pack.Files = append(j.pack.Files, j.tree)
		} else if j.name == manifest.BaselineName {
			j.pack.Baseline = j.text
		} else if j.text != nil {
			j.pack.Schema = append(j.pack.Schema, j.text)
		} else {
			l.lostFile = true
		}
	}
}

func (j *job) run() (file parsed, diags diag.List) {
	if file.text = read(j.pack.folder, j.name, &diags); file.text != nil && extension(j.name) == ".gear" {
		file.tree, diags = lang.Parse(file.text)
	}
	return file, diags
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// sourcesIn lists the .gear and .cue files below a folder of a pack, and its baseline,
// leaving out hidden files, editors' lock files and other packs.
func (l *loader) sourcesIn(pack Folder, dir string) []string {
	entries, err := fs.ReadDir(pack.FS, path.Join(pack.Dir, dir))
	if err != nil {
		unreadable(&l.diags, pack, dir, "this folder cannot be read: %v", cause(err))
	}
	if dir != "." && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifest.FileName }) {
		return nil
	}
	var names []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case manifest.Hidden(entry.Name()), name == manifest.FileName:
		case entry.IsDir():
			names = append(names, l.sourcesIn(pack, name)...)
		case extension(name) == ".gear" || extension(name) == ".cue" || name == manifest.BaselineName:
			names = append(names, name)
		case entry.Type()&fs.ModeSymlink != 0:
			if target, err := fs.Stat(pack.FS, path.Join(pack.Dir, name)); err == nil && target.IsDir() {
				unreadable(&l.diags, pack, name, "this is a link to a folder, so nothing in it is part of the pack").Severity = diag.Warning
			}
		}
	}
	return names
}

// read returns the text of a file of a pack, or nil after reporting why not.
func read(pack Folder, name string, diags *diag.List) *source.File {
	data, ok := readBytes(pack, name, diags)
	if !ok {
		return nil
	}
	file, found := diag.Decode(pack.display(name), data)
	if *diags = append(*diags, found...); file == nil {
		return nil
	}
	file.Builtin = pack.Builtin
	return file
}

func readBytes(pack Folder, name string, diags *diag.List) (data []byte, ok bool) {
	full := path.Join(pack.Dir, name)
	info, err := fs.Lstat(pack.FS, full)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		// A link could lead out of the pack, and a device or a pipe may never end.
		unreadable(diags, pack, name, "this is a link or a device, and a pack reads only files of its own").
			Hintf("copy the file into the pack, or share it through `extends`")
		return nil, false
	case info.Size() > limit.SourceBytes:
		diags.Add(diag.TooLarge(pack.display(name), int(info.Size())))
		return nil, false
	default:
		if data, err = fs.ReadFile(pack.FS, full); err == nil {
			return data, true
		}
	}
	unreadable(diags, pack, name, "this file cannot be read: %v", cause(err))
	return nil, false
}

// unreadable reports a file whose text is not to be had.
func unreadable(diags *diag.List, pack Folder, name, format string, args ...any) *diag.Diagnostic {
	return diags.Errorf(diag.UnreadableFile, diag.Whole(pack.display(name)), format, args...)
}

// cause strips the operation and the path, which the diagnostic already shows.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
