package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gearc-dev/gearc/internal/watch"
)

// disk is the machine's files by the paths that the user types. Unlike os.DirFS
// it lets them be absolute or climb with "..", so that diagnostics print them so.
type disk struct{ reads watch.Log }

func (d disk) Open(name string) (fs.File, error)      { return os.Open(d.path(name)) }
func (d disk) Stat(name string) (fs.FileInfo, error)  { return os.Stat(d.path(name)) }
func (d disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.path(name)) }
func (d disk) ReadLink(name string) (string, error)   { return os.Readlink(d.path(name)) }

func (d disk) path(name string) string {
	name = filepath.FromSlash(name)
	d.reads.Add(name)
	return name
}
