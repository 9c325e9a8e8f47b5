package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	pack, base, err := c.open(s)
	if err != nil {
		return err
	}
	page, problems := html.New(base)
	if err := errors.Join(s.ctx.Err(), s.refuse(problems)); err != nil {
		return err
	}
	if pack == nil {
		page.Notes = append(page.Notes, "a bundle's variants were chosen when it was built, so the page has no switch for others")
	} else if err := c.addVariants(s, page, pack, base); err != nil {
		return err
	}
	text, err := page.Bytes()
	if err != nil {
		return err
	}
	return c.deliver(s, text, page.Notes)
}

// open returns the build that the page starts from and, unless that is a bundle's, its pack.
func (c *exportHTMLCommand) open(s *session) (model.Pack, model.Build, error) {
	if s.isBundle(c.Pack) {
		base, err := s.build(c.Pack, c.variantFlag)
		return nil, base, err
	}
	pack, err := s.load(c.Pack)
	if err != nil {
		return nil, nil, err
	}
	base, err := s.buildLoaded(pack, c.variantFlag)
	return pack, base, err
}

// addVariants leaves out a variant that has mistakes. A check that fires is
// none: that a loadout becomes illegal is just what a reader wants to see.
func (c *exportHTMLCommand) addVariants(s *session, page *html.Page, pack model.Pack, base model.Build) error {
	for _, variant := range pack.Program().Variants {
		if slices.Contains(base.Variants(), variant) {
			continue
		}
		selected := append(c.ids(), variant.ID)
		build, _, err := s.verify(pack, selected)
		if err != nil {
			return err
		}
		mistakes := slices.Concat(build.Problems(), build.Inspect(build.Globals())).Errors()
		if len(mistakes) == 0 {
			mistakes = page.AddVariant(variant.ID, build)
		}
		if len(mistakes) > 0 {
			page.Notes = append(page.Notes, fmt.Sprintf("the variant `%s` is left out of the switch: %s; see `gearc check --variant %s`",
				variant.ID, mistakes[0].Message, strings.Join(selected, ",")))
		}
	}
	return s.ctx.Err()
}
