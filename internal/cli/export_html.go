package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/export/html"
	"github.com/gearc-dev/gearc/internal/model"
)

type exportHTMLCommand struct{ textExport }

func (exportHTMLCommand) Help() string {
	return `The page needs no other file and no network. It has a switch for each of the pack's variants, applied on top of those given with --variant.

Example:

  gearc export html sohl -o catalog.html`
}

func (c *exportHTMLCommand) Run(s *session) error {
	pack, err := s.load(c.Pack)
	if err != nil {
		return err
	}
	base, err := s.buildLoaded(pack, c.variantFlag)
	if err != nil {
		return err
	}
	page, problems := html.New(base)
	if err := errors.Join(s.ctx.Err(), s.refuse(problems)); err != nil {
		return err
	}
	for _, variant := range pack.Program().Variants {
		if slices.Contains(base.Variants(), variant) {
			continue
		}
		mistakes, err := c.addVariant(s, page, pack, variant.ID)
		if err != nil {
			return err
		}
		if mistakes.HasErrors() {
			page.Notes = append(page.Notes, fmt.Sprintf("the variant `%s` is left out of the switch: %s", variant.ID, mistakes.Errors()[0].Message))
		}
	}
	text, err := page.Bytes()
	if err != nil {
		return err
	}
	return c.deliver(s, text, page.Notes)
}

// addVariant returns why a variant cannot be shown. A check that fires is no
// reason: that a loadout becomes illegal is just what a reader wants to see.
func (c *exportHTMLCommand) addVariant(s *session, page *html.Page, pack model.Pack, id string) (diag.List, error) {
	build, _, err := s.verify(pack, append(c.ids(), id))
	if err != nil {
		return nil, err
	}
	mistakes := build.Inspect(build.Globals())
	if !mistakes.HasErrors() {
		mistakes = page.AddVariant(id, build)
	}
	return mistakes, s.ctx.Err()
}
