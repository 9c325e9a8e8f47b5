package cli

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/gearc-dev/gearc/internal/atomicfile"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/report"
)

type buildCommand struct {
	Pack    string `arg:"" optional:"" default:"." help:"A folder or a built-in pack."`
	Output  string `short:"o" placeholder:"FILE" help:"Write to this file instead of standard output."`
	Check   bool   `help:"Write nothing, and fail if the output file is not up to date."`
	Compact bool   `help:"Leave out line breaks and indentation."`
	variantFlag
	watchFlag
}

func (buildCommand) Help() string {
	return `A pack with errors gives no bundle, and leaves the output file as it was.

Examples:

  gearc build charge --variant tight
  gearc build mygear -o mygear.json
  gearc build mygear -o mygear.json --check`
}

func (c *buildCommand) Run(s *session) error {
	toFile := c.Output != "" && c.Output != "-"
	if c.Check && !toFile {
		return errors.New("--check needs the file to compare with: add `-o FILE`")
	}
	build, err := s.build(c.Pack, c.variantFlag)
	switch {
	case err != nil:
		return err
	case c.Check:
		return c.compare(s, build)
	case toFile:
		return atomicfile.Write(c.Output, func(w io.Writer) error { return build.Encode(w, c.Compact) })
	}
	return build.Encode(s.out, c.Compact)
}

func (c *buildCommand) compare(s *session, build model.Build) error {
	var fresh bytes.Buffer
	if err := build.Encode(&fresh, c.Compact); err != nil {
		return err
	}
	stored, err := os.ReadFile(c.Output)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Git on Windows may have checked the file out with other line endings.
	if bytes.Equal(bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")), fresh.Bytes()) {
		return nil
	}
	state := "is out of date"
	if err != nil {
		state = "does not exist"
	}
	s.err.printf("%s %s; build it again without --check\n", report.Printable(c.Output), state)
	return errFindings
}
