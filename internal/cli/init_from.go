package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gearc-dev/gearc/internal/manifest"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/sheet/infer"
)

// fromFlags are those of `gearc init --from`.
type fromFlags struct {
	From string   `placeholder:"FILE" help:"Infer the pack from a .csv, .tsv, .xlsx, .md or .json file."`
	Rate []string `placeholder:"COIN=WORTH" sep:"none" help:"What a coin is worth, such as \"gp=20 sp\". May be repeated."`
	sheetFlags
}

func (f fromFlags) anyGiven() bool {
	return f.From+f.Kind+f.Sheet+f.Encoding+f.Decimal+f.Dates != "" || len(f.Rate)+len(f.Column) > 0
}

func (c *initCommand) runFrom(s *session) error {
	switch {
	case c.From == "":
		return errors.New("these flags say how to read a table, so they need `--from FILE`")
	case c.Extends != "":
		return errors.New("--from infers a schema of its own; to read a table by another pack's, use --extends alone and then `gearc import`")
	}
	var rates []infer.Rate
	for _, text := range c.Rate {
		rate, err := infer.ParseRate(text)
		if err != nil {
			return err
		}
		rates = append(rates, rate)
	}
	opened, found, err := c.open(c.From)
	if err != nil {
		return err
	}
	if err := s.refuse(found); err != nil {
		return err
	}
	pack, more := infer.Infer(s.ctx, opened, rates)
	if err := s.refuse(more); err != nil {
		return err
	}
	blank, _ := starters.ReadFile("starter/blank/" + manifest.FileName + ".txt") // reading what is embedded cannot fail
	files := map[string][]byte{manifest.FileName: []byte(strings.ReplaceAll(string(blank), "$NAME", strconv.Quote(packName(c.Dir))))}
	for name, text := range pack.Files {
		files[name] = []byte(text)
	}
	if err := s.create(c.Dir, files); err != nil {
		return err
	}
	s.out.printf("\n")
	for line := range strings.Lines(pack.Report) {
		s.out.printf("%s\n", report.Printable(strings.TrimSuffix(line, "\n")))
	}
	s.out.printf("\n")
	s.warn(slices.Concat(found, more))
	s.out.printf("Next: gearc build %s\n", report.Printable(c.Dir))
	return nil
}
