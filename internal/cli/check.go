package cli

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/report"
)

type checkCommand struct {
	packArguments
	AllVariants bool `help:"Also try each variant, and each pair of variants that may combine."`
	variantFlag
	formatFlag
	watchFlag
}

func (checkCommand) Help() string {
	return `Examples:

  gearc check
  gearc check mygear --all-variants
  gearc check ./... --format github`
}

func (c *checkCommand) Run(s *session) error {
	names, err := s.packs(c.packArguments)
	if err != nil {
		return err
	}
	var all diag.List
	for _, name := range names {
		pack, err := s.load(name)
		if err != nil {
			return err
		}
		build, found, err := s.verify(pack, c.ids())
		s.warnOfLeftOut(found)
		tried := 0
		if err == nil && c.AllVariants && !found.HasErrors() {
			found, tried, err = s.checkCombinations(pack, build.Variants())
		}
		if err != nil {
			return err
		}
		if all = append(all, c.placed(found.Errors(), name)...); !found.HasErrors() && c.forPeople() {
			s.passed(name, build, tried)
		}
	}
	if c.forPeople() {
		return s.refuse(all)
	}
	if err := c.write(s, all); err != nil || len(all) == 0 {
		return err
	}
	return errFindings
}

func (s *session) passed(name string, build model.Build, combinations int) {
	summary := diag.Plural(len(build.Records()), "record") + ", " + diag.Plural(len(build.Rules()), "rule")
	if combinations > 0 {
		summary += ", " + diag.Plural(combinations, "choice") + " of variants"
	}
	s.out.printf("%s %s: %s\n", s.out.paint("ok", color.FgGreen), report.Printable(name), summary)
}

// checkCombinations tries each variant, and each pair of those that pass alone,
// on top of the ones that are selected anyway.
func (s *session) checkCombinations(pack model.Pack, selected []*program.Variant) (all diag.List, tried int, err error) {
	try := func(added ...*program.Variant) (passed bool) {
		if err != nil || !combine(slices.Concat(selected, added)) {
			return false
		}
		var ids []string
		for _, v := range slices.Concat(selected, added) {
			ids = append(ids, v.ID)
		}
		var found diag.List
		_, found, err = s.verify(pack, ids)
		tried++
		for _, d := range found.Errors() {
			all.Add(d).Detailf("with `--variant %s`", strings.Join(ids, ","))
		}
		return !found.HasErrors()
	}
	var sound []*program.Variant
	for _, v := range pack.Program().Variants {
		if !slices.Contains(selected, v) && try(v) {
			sound = append(sound, v)
		}
	}
	for i, a := range sound {
		for _, b := range sound[i+1:] {
			if !a.Includes(b) && !b.Includes(a) {
				try(a, b)
			}
		}
	}
	return all, tried, err
}

// combine reports whether none of the variants, or of those they need, excludes another.
func combine(variants []*program.Variant) bool {
	all := slices.Clone(variants)
	for _, v := range variants {
		all = append(all, v.Needs...)
	}
	return !slices.ContainsFunc(all, func(v *program.Variant) bool {
		return slices.ContainsFunc(v.Excludes, func(excluded *program.Variant) bool { return slices.Contains(all, excluded) })
	})
}
