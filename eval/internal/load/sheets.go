package load

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/content"
	"github.com/gearc-dev/gearc/eval/internal/check"
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/parallel"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/sheet"
	"github.com/gearc-dev/gearc/internal/table"
	"github.com/gearc-dev/gearc/internal/types"
)

// Sheets adds to each pack's files the records of the sheets that its manifest
// lists. That takes the schema, and so is a step of its own. It is not ok if a
// sheet is lost, since whatever that declares would be reported as unknown.
func Sheets(root Folder, schema *types.Schema, packs []*program.Pack) (diags diag.List, ok bool) {
	if !slices.ContainsFunc(packs, func(p *program.Pack) bool { return len(p.Manifest.Sheets) > 0 }) {
		return nil, true
	}
	check.Units(packs)
	ok = true
	for _, p := range packs {
		folder := Folder{root.FS, p.Dir, p.Builtin}
		if p.Builtin {
			folder.FS = content.FS()
		}
		sheets, found := make([]sheet.Sheet, len(p.Manifest.Sheets)), make([]diag.List, len(p.Manifest.Sheets))
		parallel.Each(len(sheets), func(i int) { sheets[i], found[i] = openSheet(root, folder, &p.Manifest.Sheets[i]) })
		read := sheet.Read(sheet.Against(schema, p), sheets...)
		for _, file := range read.Files {
			if file.Source.Builtin != p.Builtin { // a kept file is shared, and so is left alone
				file.Source.Builtin = p.Builtin
			}
		}
		p.Files = append(p.Files, read.Files...)
		diags, ok = slices.Concat(diags, slices.Concat(found...), read.Diags), ok && !read.Lost
	}
	return diags, ok
}

func openSheet(root, pack Folder, listed *manifest.Sheet) (_ sheet.Sheet, diags diag.List) {
	name, at := path.Clean(strings.ReplaceAll(listed.File.Value, `\`, "/")), listed.File.Span
	if !fs.ValidPath(name) || throughLink(pack, name) {
		diags.Errorf(diag.UnreadableFile, at, "`%s` is outside the pack, which reads only files of its own", listed.File.Value).
			Hintf("move it into the pack's folder")
		return sheet.Sheet{}, diags
	}
	if _, err := fs.Lstat(pack.FS, path.Join(pack.Dir, name)); errors.Is(err, fs.ErrNotExist) {
		d := diags.Errorf(diag.UnreadableFile, at, "the pack has no file `%s`", name).Hintf("the path starts from the folder of %s", manifest.FileName)
		neighbours, _ := fs.ReadDir(pack.FS, path.Join(pack.Dir, path.Dir(name))) // without them there is no suggestion
		var names []string
		for _, entry := range neighbours {
			names = append(names, path.Join(path.Dir(name), entry.Name()))
		}
		if closest, ok := diag.Closest(name, slices.Values(names)); ok {
			d.Hintf("did you mean `%s`?", closest)
		}
		return sheet.Sheet{}, diags
	}
	return kept(root, pack, name, listed, func() (_ sheet.Sheet, diags diag.List) {
		data, ok := readBytes(pack, name, &diags)
		if !ok {
			return sheet.Sheet{}, diags
		}
		return sheet.Open(pack.display(name), data, *listed, table.InManifest)
	})
}

// throughLink reports whether the way to a file leads through a link to a folder.
func throughLink(pack Folder, name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := fs.Lstat(pack.FS, path.Join(pack.Dir, dir)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}
