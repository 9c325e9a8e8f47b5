package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/watch"
)

// session is what every command runs in.
type session struct {
	ctx      context.Context
	disk     fs.StatFS
	opened   *sync.Map // the paths that were read from it
	stdin    io.Reader
	out, err stream
}

// stream is standard output or standard error.
type stream struct {
	io.Writer
	colored bool
}

func newSession(ctx context.Context, when string, reads watch.Log) *session {
	opened := &sync.Map{}
	return &session{ctx, disk{reads, opened}, opened, os.Stdin, newStream(os.Stdout, color.Output, when), newStream(os.Stderr, color.Error, when)}
}

// newStream decides on colour: the flag wins, then NO_COLOR, then FORCE_COLOR,
// then whether the file is a terminal. Colour goes through a writer that old
// Windows consoles understand.
func newStream(file *os.File, colorable io.Writer, when string) stream {
	switch {
	case when == "never", when == "auto" && os.Getenv("NO_COLOR") != "":
	case when == "always", os.Getenv("FORCE_COLOR") != "", isatty.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb":
		return stream{colorable, true}
	}
	return stream{file, false}
}

// printf writes a message for people. Nothing can be done if that fails.
func (s stream) printf(format string, args ...any) { _, _ = fmt.Fprintf(s, format, args...) }

// paint returns text in a style, if the stream has colour.
func (s stream) paint(text string, style ...color.Attribute) string {
	if !s.colored {
		return text
	}
	painter := color.New(style...)
	painter.EnableColor()
	return painter.Sprint(text)
}

// refuse prints the errors among diagnostics, if there are any, and then returns errFindings.
func (s *session) refuse(found diag.List) error {
	errors := found.Errors().Sorted()
	if len(errors) == 0 {
		return nil
	}
	report.Text(s.err, errors, s.err.colored)
	s.err.printf("%s\n", s.err.paint(report.Summary(errors), color.Bold))
	return errFindings
}
