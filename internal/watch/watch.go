// Package watch runs a command again whenever something that it read changes.
//
// Each run is a process of its own, since CUE that runs away cannot be stopped
// in any other way, and logs the paths it looks at. The watcher listens to their
// folders rather than to the files, because many editors save by writing a new
// file and renaming it over the old.
package watch

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/gearc-dev/gearc/internal/manifest"
)

// quiet is how long the files must rest before a run, as one save is several events.
const quiet = 100 * time.Millisecond

// Run runs a program until ctx ends, or until ran, which gets each exit status, says to stop.
func Run(ctx context.Context, program string, args []string, ran func(status int) (goOn bool)) error {
	folders, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer folders.Close()
	for {
		began := time.Now()
		status, read, err := once(ctx, program, args)
		if err == nil {
			err = read.listen(folders)
		}
		if err != nil || !ran(status) {
			return err
		}
		if len(read) == 0 {
			return errors.New("there is nothing to watch: a built-in pack never changes")
		}
		if err := wait(ctx, folders, read, read.changedSince(began)); err != nil {
			return err
		}
	}
}

func once(ctx context.Context, program string, args []string) (status int, _ paths, _ error) {
	log, err := os.CreateTemp("", "gearc-watch-")
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = os.Remove(log.Name()) }()
	if err := log.Close(); err != nil {
		return 0, nil, err
	}
	run := exec.CommandContext(ctx, program, args...)
	run.Stdout, run.Stderr, run.Env = os.Stdout, os.Stderr, append(os.Environ(), logVariable+"="+log.Name())
	run.Cancel, run.WaitDelay = func() error { return run.Process.Signal(os.Interrupt) }, 2*time.Second // time to tidy up
	if err := run.Run(); run.ProcessState == nil || ctx.Err() != nil {
		return 0, nil, errors.Join(err, ctx.Err())
	}
	read, err := readLog(log.Name())
	return run.ProcessState.ExitCode(), read, err
}

// listen watches each folder that was read, and the nearest one above each path.
func (read paths) listen(folders *fsnotify.Watcher) error {
	seen := paths{}
	for name := range read {
		for _, dir := range []string{name, filepath.Dir(name)} {
			for !isFolder(dir) && dir != filepath.Dir(dir) {
				dir = filepath.Dir(dir)
			}
			if seen[dir] {
				continue
			}
			seen[dir] = true
			if err := folders.Add(dir); err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, os.ErrPermission) {
				return err
			}
		}
	}
	return nil
}

// changedSince catches a save that came before its folder was being watched.
func (read paths) changedSince(began time.Time) bool {
	for name := range read {
		if info, err := os.Stat(name); err == nil && !info.IsDir() && info.ModTime().After(began) && info.ModTime().Before(time.Now()) {
			return true
		}
	}
	return false
}

// wait returns once something has changed and the files have come to rest.
func wait(ctx context.Context, folders *fsnotify.Watcher, read paths, changed bool) error {
	var rested <-chan time.Time
	for {
		if changed {
			rested = time.After(quiet)
		}
		select {
		case event := <-folders.Events:
			changed = event.Op != fsnotify.Chmod && read.concern(event.Name)
		case err := <-folders.Errors:
			if changed = errors.Is(err, fsnotify.ErrEventOverflow); !changed {
				return err
			}
		case <-rested:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// concern reports whether a path was read, or could be the next time. That leaves
// out what a run writes and editors' scratch files.
func (read paths) concern(name string) bool {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case read[name]:
		return true
	case manifest.Hidden(filepath.Base(name)):
		return false
	default:
		return isFolder(name) || read[filepath.Dir(name)] && (extension == ".gear" || extension == ".cue")
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
