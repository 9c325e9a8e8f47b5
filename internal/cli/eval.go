package cli

import (
	"errors"

	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/explain"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/value"
)

type evalCommand struct {
	Args []string `arg:"" name:"[pack] expr" help:"A folder or a built-in pack, and the expression."`
	JSON bool     `help:"Print the value as a bundle would hold it."`
	variantFlag
}

func (evalCommand) Help() string {
	return `Examples:

  gearc eval charge "oza.capacity" --variant tight
  gearc eval charge "chance(r >= 4 for r in 2d6kh1)"
  gearc eval charge oza --json`
}

func (c *evalCommand) Run(s *session) error {
	pack, expression, err := packAnd(c.Args, "expression")
	if err != nil {
		return err
	}
	build, err := s.open(pack, c.variantFlag)
	if err != nil {
		return err
	}
	v, t, found := build.Eval(expressionFile(expression))
	if err := errors.Join(s.ctx.Err(), s.refuse(found)); err != nil {
		return err
	}
	if !c.JSON {
		s.out.printf("%s\n", report.Printable(value.Source(v, t, build.Program().Root().Units)))
		if roll, isDice := v.(dice.Dice); isDice {
			s.out.printf("%s", explain.Odds(roll))
		}
		return nil
	}
	// A record is written in full, so all of it must be sound.
	if r, isRecord := v.(value.Record); isRecord {
		if err := s.refuse(build.Inspect(r)); err != nil {
			return err
		}
	}
	return build.EncodeValue(s.out, v)
}

// packAnd splits the arguments `[PACK] WHAT`.
func packAnd(args []string, what string) (pack, last string, err error) {
	switch len(args) {
	case 1:
		return ".", args[0], nil
	case 2:
		return args[0], args[1], nil
	}
	return "", "", errors.New("expected a pack and one " + what + "; put the " + what + " in quotes if it has spaces")
}
