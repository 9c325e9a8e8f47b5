package cli

import (
	"github.com/fatih/color"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/lint"
)

type lintCommand struct {
	Packs  []string `arg:"" optional:"" name:"pack" help:"Folders or built-in packs."`
	Strict bool     `help:"Exit with 1 for warnings too."`
	variantFlag
}

func (lintCommand) Help() string {
	return `Examples:

  gearc lint
  gearc lint mygear --strict`
}

func (c *lintCommand) Run(s *session) error {
	var all diag.List
	for _, name := range orHere(c.Packs) {
		found, err := c.lint(s, name)
		if err != nil {
			return err
		}
		all = append(all, found...)
	}
	return s.conclude(all, c.Strict)
}

func (c *lintCommand) lint(s *session, name string) (diag.List, error) {
	pack, err := s.load(name)
	if err != nil {
		return nil, err
	}
	build, _, err := s.verify(pack, c.ids())
	if err != nil {
		return nil, err
	}
	result, err := lint.Run(s.ctx, pack, build)
	if err != nil {
		return nil, err
	}
	return result.Diagnostics(), nil
}

// conclude prints errors and warnings, and returns errFindings if they fail the run.
func (s *session) conclude(found diag.List, strict bool) error {
	found = found.Sorted()
	if report.Text(s.out, found, s.out.colored); len(found) > 0 {
		s.out.printf("\n")
	}
	s.out.printf("%s\n", s.out.paint(report.Summary(found), color.Bold))
	if found.HasErrors() || strict && len(found) > 0 {
		return errFindings
	}
	return nil
}
