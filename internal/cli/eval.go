package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/explain"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

type evalCommand struct {
	Pack    *string  `arg:"" optional:"" help:"A folder, a built-in pack or a bundle. It may be left out."`
	Expr    []string `arg:"" optional:"" help:"The expression."`
	Loadout string   `placeholder:"FILE" help:"Check the loadout in this JSON file (- for standard input), and call it \"it\". The expression may then be left out."`
	JSON    bool     `help:"Print the value as a bundle would hold it."`
	variantFlag
}

func (evalCommand) Help() string {
	return `Examples:

  gearc eval charge "oza.capacity" --variant tight
  gearc eval charge "chance(r >= 4 for r in 2d6kh1)"
  gearc eval charge oza --json
  gearc eval charge.json --loadout thief.json
  gearc eval charge.json "it.capacity - it.slots_used" --loadout - --json`
}

func (c *evalCommand) Run(s *session) error {
	var args []string // they are two fields only so that flags may stand between them
	if c.Pack != nil {
		args = append([]string{*c.Pack}, c.Expr...)
	}
	if c.Loadout != "" {
		return c.runLoadout(s, args)
	}
	if len(args) == 1 && s.isBundle(args[0]) && strings.HasSuffix(args[0], ".json") {
		return fmt.Errorf("`%s` needs an expression after it, or `--loadout FILE`", args[0])
	}
	pack, expression, err := packAnd(args, "expression")
	if err != nil {
		return err
	}
	build, err := s.open(pack, c.variantFlag)
	if err != nil {
		return err
	}
	v, t, found := c.evaluate(build, expression)
	if err := errors.Join(s.ctx.Err(), s.refuse(found)); err != nil {
		return err
	}
	if c.JSON {
		return build.EncodeValue(s.out, v)
	}
	s.printValue(build, v, t)
	return nil
}

func (c *evalCommand) evaluate(build model.Build, expression string) (value.Value, types.Type, diag.List) {
	v, t, found := build.Eval(expressionFile(expression))
	// In JSON a record is written in full, so all of it must be sound.
	if r, isRecord := v.(value.Record); isRecord && c.JSON {
		found = append(found, build.Inspect(r)...)
	}
	return v, t, found.Errors()
}

func (s *session) printValue(build model.Build, v value.Value, t types.Type) {
	s.out.printf("%s\n", report.Printable(value.Source(v, t, build.Program().Root().Units)))
	if roll, isDice := v.(dice.Dice); isDice {
		s.out.printf("%s", explain.Odds(roll))
	}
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
