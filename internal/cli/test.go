package cli

import (
	"errors"

	"github.com/fatih/color"

	"github.com/gearc-dev/gearc/internal/report"
)

type testCommand struct {
	packArguments
	Verbose bool `short:"v" help:"List the tests that pass too."`
	variantFlag
	watchFlag
}

func (testCommand) Help() string {
	return `A pack must have no errors for its tests to run. Variants named here apply to every test, beside the test's own.

Examples:

  gearc test
  gearc test charge --verbose`
}

func (c *testCommand) Run(s *session) error {
	names, err := s.packs(c.packArguments)
	if err != nil {
		return err
	}
	var outcome error
	for _, name := range names {
		if err := c.runPack(s, name); errors.Is(err, errFindings) {
			outcome = err
		} else if err != nil {
			return err
		}
	}
	return outcome
}

func (c *testCommand) runPack(s *session, name string) error {
	build, err := s.buildPack(name, c.variantFlag)
	if err != nil {
		return err
	}
	tests, failed := build.Program().Tests, 0
	for _, test := range tests {
		failures, title := build.Test(test), report.Printable(test.Decl.Title)
		switch {
		case s.ctx.Err() != nil:
			return s.ctx.Err()
		case len(failures) > 0:
			failed++
			s.out.printf("%s %s\n", s.out.paint("FAIL", color.FgRed, color.Bold), title)
			report.Text(s.out, failures, s.out.colored)
		case c.Verbose:
			s.out.printf("%s %s\n", s.out.paint("ok  ", color.FgGreen), title)
		}
	}
	s.out.printf("%s: %d passed, %d failed\n", report.Printable(name), len(tests)-failed, failed)
	if failed > 0 {
		return errFindings
	}
	return nil
}
