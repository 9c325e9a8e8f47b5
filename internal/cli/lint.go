package cli

import (
	"fmt"

	"github.com/fatih/color"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/lint"
)

type lintCommand struct {
	Packs         []string `arg:"" optional:"" name:"pack" help:"Folders or built-in packs."`
	Strict        bool     `help:"Exit with 1 for warnings too."`
	Fix           bool     `xor:"fix" help:"Apply the fixes that keep the meaning, and report what is left."`
	Diff          bool     `xor:"fix,baseline" help:"Print what --fix would change, and change nothing."`
	WriteBaseline bool     `xor:"baseline" help:"Accept today's findings, by writing each pack's lint-baseline.json."`
	NoBaseline    bool     `xor:"baseline" help:"Also report the findings that a baseline has."`
	variantFlag
}

func (lintCommand) Help() string {
	return `A pack sets each lint's level in its gearc.cue, and silences one finding with a comment: // gearc:allow NAME reason

Examples:

  gearc lint
  gearc lint mygear --strict
  gearc lint --fix
  gearc explain dominated-item`
}

func (c *lintCommand) Run(s *session) error {
	if c.Diff {
		return s.previewFixes(orHere(c.Packs))
	}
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
	if c.Fix {
		if err := s.fix(name); err != nil {
			return nil, err
		}
	}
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
	switch {
	case c.NoBaseline:
		return result.WithoutBaseline(), nil
	case c.WriteBaseline && result.Complete:
		text, findings := result.Baseline()
		return result.Errors(), s.saveBaseline(name, text, findings)
	case c.WriteBaseline:
		s.note([]string{fmt.Sprintf("no baseline is written for `%s`, since it does not compile", name)})
	case result.Stale > 0:
		s.note([]string{fmt.Sprintf("the baseline of `%s` has %s that the pack no longer does; `--write-baseline` brings it up to date", name, diag.Plural(result.Stale, "finding"))})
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
