package cli

import (
	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/export/rulebook"
	"github.com/gearc-dev/gearc/internal/export/shape"
	"github.com/gearc-dev/gearc/internal/model"
)

// textExport is the flags of an export that is one text file.
type textExport struct {
	Pack   string `arg:"" optional:"" default:"." help:"A folder, a built-in pack or a bundle."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file instead of standard output."`
	variantFlag
}

func (e textExport) write(s *session, export func(model.World) (text []byte, notes []string)) error {
	build, err := s.build(e.Pack, e.variantFlag)
	if err != nil {
		return err
	}
	text, notes := export(build)
	return e.deliver(s, text, notes)
}

func (e textExport) deliver(s *session, text []byte, notes []string) error {
	s.note(notes)
	if e.Output != "" && e.Output != "-" {
		return s.saveBytes(e.Output, text)
	}
	_, err := s.out.Write(text)
	return err
}

type exportMarkdownCommand struct{ textExport }

func (exportMarkdownCommand) Help() string {
	return `Example:

  gearc export markdown osr -o equipment.md`
}

func (c *exportMarkdownCommand) Run(s *session) error {
	return c.write(s, func(world model.World) ([]byte, []string) { return rulebook.Markdown(catalog.New(world)) })
}

type exportHomebreweryCommand struct{ textExport }

func (exportHomebreweryCommand) Help() string {
	return `Paste the text into a brew that uses the V3 renderer.

Example:

  gearc export homebrewery osr -o equipment.txt`
}

func (c *exportHomebreweryCommand) Run(s *session) error {
	return c.write(s, func(world model.World) ([]byte, []string) { return rulebook.Homebrewery(catalog.New(world)) })
}

type exportJSONSchemaCommand struct{ textExport }

func (exportJSONSchemaCommand) Help() string {
	return `Give the same variants as to "gearc build", since a variant can add rules.

Example:

  gearc export jsonschema charge --variant tight -o tight.schema.json`
}

func (c *exportJSONSchemaCommand) Run(s *session) error { return c.write(s, shape.JSONSchema) }

type exportTypeScriptCommand struct{ textExport }

func (exportTypeScriptCommand) Help() string {
	return `Give the same variants as to "gearc build", since a variant can add rules.

Example:

  gearc export typescript osr -o osr.d.ts`
}

func (c *exportTypeScriptCommand) Run(s *session) error { return c.write(s, shape.TypeScript) }
