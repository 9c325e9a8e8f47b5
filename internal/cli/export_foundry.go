package cli

import (
	"errors"

	"github.com/gearc-dev/gearc/internal/export/folder"
	"github.com/gearc-dev/gearc/internal/export/foundry"
)

type exportFoundryCommand struct {
	Pack   string `arg:"" optional:"" default:"." help:"A folder, a built-in pack or a bundle."`
	Output string `short:"o" required:"" placeholder:"FOLDER" help:"The module's folder. Only files that gearc wrote there are replaced."`
	variantFlag
}

func (exportFoundryCommand) Help() string {
	return `The pack's _foundry rules map its fields to a Foundry system. Foundry's own tool then packs the compendium, and the folder goes in Data/modules under the id that module.json gives.

Example:

  gearc export foundry osr -o osr-gear
  npx @foundryvtt/foundryvtt-cli package pack items --in osr-gear/src/items --out osr-gear/packs`
}

func (c *exportFoundryCommand) Run(s *session) error {
	if c.Output == "" || c.Output == "-" {
		return errors.New("a module is several files, so `-o` needs a folder")
	}
	build, err := s.build(c.Pack, c.variantFlag)
	if err != nil {
		return err
	}
	files, notes, problems := foundry.Export(build)
	if err := errors.Join(s.ctx.Err(), s.refuse(problems)); err != nil {
		return err
	}
	if err := s.writeFolder(c.Output, "foundry", files); err != nil {
		return err
	}
	s.note(notes)
	return nil
}

func (s *session) writeFolder(dir, format string, files folder.Files) error {
	notes, err := folder.Write(s.ctx, dir, format, files)
	s.note(notes)
	return err
}
