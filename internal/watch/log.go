package watch

import (
	"os"
	"path/filepath"
	"strings"
)

// logVariable names the file in which a watched run lists what it reads.
const logVariable = "GEARC_WATCH_LOG"

// Log is where a run notes the paths that its outcome depends on, whether they
// exist or not. The zero Log drops them.
type Log struct{ file *os.File }

// OpenLog returns the log of this process, and whether it is a watched run.
func OpenLog() (log Log, watched bool) {
	name := os.Getenv(logVariable)
	if name == "" {
		return Log{}, false
	}
	file, _ := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0) // if that fails the watcher finds no path, and says so
	return Log{file}, true
}

// Add notes a path.
func (l Log) Add(name string) {
	if l.file != nil {
		_, _ = l.file.WriteString(name + "\x00")
	}
}

// paths is the set of absolute paths that a run looked at.
type paths map[string]bool

func readLog(name string) (paths, error) {
	data, err := os.ReadFile(name)
	read := paths{}
	for entry := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == 0 }) {
		if absolute, err := filepath.Abs(entry); err == nil {
			read[absolute] = true
		}
	}
	return read, err
}
