// Package load reads a pack and those it extends: their manifests first, depth
// first, and then all their files, which it parses side by side.
package load

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/content"
	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/schema"
)

// Folder is where a pack is.
type Folder struct {
	FS      fs.FS
	Dir     string
	Builtin bool
}

// Builtin returns the folder of a built-in pack.
func Builtin(name string) (Folder, bool) {
	return Folder{content.FS(), name, true}, slices.Contains(content.Names(), name)
}

// display returns the name by which diagnostics call a file of the folder.
func (f Folder) display(name string) string {
	if f.Builtin {
		return "<" + f.Dir + ">/" + name
	}
	return path.Join(f.Dir, name)
}

// loaded is a pack whose manifest has been read.
type loaded struct {
	*program.Pack
	folder Folder
	info   fs.FileInfo // of the manifest, to know the pack again by another path
}

type loader struct {
	ctx      context.Context
	root     Folder
	packs    []*loaded // each after those it extends
	trail    []*loaded // the packs that led to the one being read
	diags    diag.List
	lostFile bool
}

// Packs reads the pack in a folder and all that it extends. It returns none if a
// manifest has errors or a file cannot be read. The error says that the folder holds no pack at all.
func Packs(ctx context.Context, root Folder) ([]*program.Pack, diag.List, error) {
	l := &loader{ctx: ctx, root: root}
	root.Dir = path.Clean(root.Dir)
	if _, err := l.visit(root); err != nil {
		return nil, nil, err
	}
	if l.diags.HasErrors() {
		return nil, l.diags, nil
	}
	packs := make([]*program.Pack, len(l.packs))
	for i, p := range l.packs {
		packs[i] = p.Pack
	}
	if l.readSources(); l.lostFile {
		return nil, l.diags, ctx.Err() // whatever it declares would be reported as unknown
	}
	return packs, l.diags, ctx.Err()
}

// visit returns the pack in a folder, or nil after reporting why not.
func (l *loader) visit(folder Folder) (*loaded, error) {
	info, err := fs.Stat(folder.FS, path.Join(folder.Dir, manifest.FileName))
	if err != nil {
		return nil, err
	}
	same := func(p *loaded) bool {
		return p.folder.Builtin == folder.Builtin && p.folder.Dir == folder.Dir || os.SameFile(p.info, info)
	}
	if i := slices.IndexFunc(l.packs, same); i >= 0 {
		return l.packs[i], nil
	}
	if i := slices.IndexFunc(l.trail, same); i >= 0 {
		return nil, circle(l.trail[i:])
	}
	p := &loaded{&program.Pack{Dir: folder.Dir, Builtin: folder.Builtin}, folder, info}
	var found diag.List
	p.Manifest, found = kept(l.root, folder, manifest.FileName, nil, func() (_ *manifest.Manifest, diags diag.List) {
		if file := read(folder, manifest.FileName, &diags); file != nil {
			return schema.ReadManifest(l.ctx, file)
		}
		return nil, diags
	})
	if l.diags = append(l.diags, found...); p.Manifest == nil {
		return nil, nil
	}
	l.trail = append(l.trail, p)
	for _, name := range p.Manifest.Extends {
		l.extend(p, name)
	}
	l.trail = l.trail[:len(l.trail)-1]
	slices.SortFunc(p.Extends, func(a, b *program.Pack) int { return a.Number - b.Number })
	p.Extends = slices.Compact(p.Extends)
	l.packs = append(l.packs, p)
	p.Number = len(l.packs)
	return p, nil
}

// circle is the error of packs that extend one another.
type circle []*loaded

func (c circle) Error() string {
	var names []string
	for _, p := range c {
		names = append(names, p.Manifest.Name)
	}
	return diag.Circle(names)
}

func (l *loader) extend(p *loaded, name manifest.Text) {
	if len(l.trail) > limit.ExtendsDepth {
		l.diags.Errorf(diag.LimitExceeded, name.Span, "this makes a line of %v", limit.Exceeded("extended packs", len(l.trail), limit.ExtendsDepth))
		return
	}
	written := strings.ReplaceAll(name.Value, `\`, "/")
	folder, known := Builtin(written)
	if strings.HasPrefix(written, ".") {
		folder, known = p.folder, true
		folder.Dir = path.Join(p.folder.Dir, written)
	}
	if !known {
		l.diags.Errorf(diag.UnknownPack, name.Span, "there is no built-in pack `%s`", name.Value).
			Hintf("the built-in packs are %s; a folder's path starts with `./` or `../`", diag.AllOf(content.Names()))
		if closest, ok := diag.Closest(written, slices.Values(content.Names())); ok {
			l.diags[len(l.diags)-1].Hintf("did you mean `%s`?", closest).Replace(`"`+closest+`"`, false)
		}
		return
	}
	parent, err := l.visit(folder)
	var packs circle
	switch {
	case errors.As(err, &packs):
		l.diags.Errorf(diag.ExtendsCycle, name.Span, "the pack `%s` extends itself", packs[0].Manifest.Name).Detailf("%v", packs)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		l.diags.Errorf(diag.UnknownPack, name.Span, "there is no pack in the folder `%s`", folder.Dir).
			Hintf("a pack is a folder with a file `%s`; the path starts from this pack's folder", manifest.FileName)
	case err != nil:
		l.diags.Errorf(diag.UnreadableFile, name.Span, "the pack in `%s` cannot be read: %v", folder.Dir, cause(err))
	case parent != nil:
		p.Extends = append(append(p.Extends, parent.Extends...), parent.Pack)
	}
}
