// Package gitfs shows the disk as a git revision has it, through the git command.
package gitfs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// Revision is the files of one commit, by the paths that they have on the disk:
// absolute, or from the current folder. It reads each when it is opened.
type Revision struct {
	ctx    context.Context
	dir    string       // some folder of the work tree, as an absolute path
	prefix string       // that folder's path from the top of the repository
	index  fstest.MapFS // with each file's object id in Sys, and no data
}

// Open returns a revision of the repository that a path is in, or would be.
func Open(ctx context.Context, near, revision string) (*Revision, error) {
	dir, err := filepath.Abs(near)
	if err != nil {
		return nil, err
	}
	for info, err := os.Stat(dir); (err != nil || !info.IsDir()) && dir != filepath.Dir(dir); info, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	r := &Revision{ctx: ctx, dir: dir, index: fstest.MapFS{}}
	prefix, err := r.git("rev-parse", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("git cannot read the history of `%s`: %w", near, err)
	}
	r.prefix = strings.TrimSuffix(string(prefix), "\n")
	listing, err := r.git("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", revision)
	if err != nil {
		return nil, fmt.Errorf("git has no revision `%s` here; a CI job may have to fetch it first (%w)", revision, err)
	}
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		head, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && fields[1] == "blob" { // mode, type, id
			r.index[name] = &fstest.MapFile{Sys: fields[2]}
			if fields[0] == "120000" {
				r.index[name].Mode = fs.ModeSymlink
			}
		}
	}
	return r, nil
}

func (r *Revision) git(args ...string) ([]byte, error) {
	out, err := exec.CommandContext(r.ctx, "git", append([]string{"-C", r.dir}, args...)...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failure.Stderr)))
	}
	return out, err
}

// inRepository returns a path from the top of the repository. One that is outside it is no valid path.
func (r *Revision) inRepository(name string) string {
	absolute, _ := filepath.Abs(name)
	relative, err := filepath.Rel(r.dir, absolute)
	if err != nil {
		return ".."
	}
	return path.Join(r.prefix, filepath.ToSlash(relative))
}

// Open implements fs.FS.
func (r *Revision) Open(name string) (fs.File, error) {
	name = r.inRepository(name)
	file := r.index[name]
	if file == nil || !file.Mode.IsRegular() {
		return r.index.Open(name)
	}
	data, err := r.git("cat-file", "blob", file.Sys.(string))
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: data}}.Open(name)
}

// Stat implements fs.StatFS.
func (r *Revision) Stat(name string) (fs.FileInfo, error) { return r.Lstat(name) }

// Lstat implements fs.ReadLinkFS. It gives no size.
func (r *Revision) Lstat(name string) (fs.FileInfo, error) {
	return r.index.Lstat(r.inRepository(name))
}

// ReadLink implements fs.ReadLinkFS. A pack follows no link, so it reads none.
func (r *Revision) ReadLink(string) (string, error) { return "", errors.ErrUnsupported }
