// Package cli is the gearc command. Each subcommand is a struct in a file of its
// own, whose tags are its flags and whose Run method gets the session.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/report"
	"github.com/gearc-dev/gearc/internal/watch"
)

// The exit statuses.
const (
	statusClean       = 0
	statusFindings    = 1
	statusFailure     = 2 // wrong usage too
	statusInterrupted = 130
)

// errFindings ends a command that has already printed what is wrong with the content.
var errFindings = errors.New("findings")

type commandLine struct {
	Color   string           `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"Colour the output: auto, always or never."`
	Version kong.VersionFlag `help:"Print the version."`

	Init initCommand `cmd:"" help:"Write a small pack to start from."`

	Check checkCommand `cmd:"" help:"Report the errors in packs."`

	Lint lintCommand `cmd:"" help:"Report the errors and the likely mistakes in packs."`

	Test testCommand `cmd:"" help:"Run the test blocks of packs."`

	Fmt fmtCommand `cmd:"" help:"Put .gear and .cue files in the standard style."`

	Build buildCommand `cmd:"" help:"Write a pack's JSON bundle."`

	Eval evalCommand `cmd:"" help:"Print the value of an expression."`

	Diff diffCommand `cmd:"" help:"Show what differs between two packs, bundles, revisions or variants."`

	Import importCommand `cmd:"" help:"Print the rows of a table as gear records."`

	Export exportCommand `cmd:"" help:"Write a pack in another format."`

	Explain explainCommand `cmd:"" help:"Show where a value came from, or what a diagnostic means."`

	Schema schemaCommand `cmd:"" help:"Print a pack's schema as plain CUE."`

	LSP lspCommand `cmd:"" name:"lsp" help:"Serve an editor: errors, completion and values as one types."`
}

const description = `gearc compiles and lints the gear rules of tabletop games.

A PACK is a folder with a gearc.cue or, where there is no folder of that name, a built-in pack. It defaults to the current folder. eval, explain and export also take a bundle that build wrote.

Examples:

  gearc init mygear --extends charge
  gearc check mygear
  gearc build charge --variant tight -o tight.json
  gearc eval charge "oza.slots_used"

Exit status: 0 if all is well, 1 for mistakes in the content, 2 for wrong usage or a failure of gearc.`

// exit is the panic by which kong's help and version flags end the parsing.
type exit int

// onlyCommand leaves the other commands out of the grammar if word names one.
// Reading all their tags would be a tenth of the time that a small pack takes.
func onlyCommand(word string) kong.Option {
	var others []string
	named := false
	for field := range reflect.TypeFor[commandLine]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand && strings.ToLower(field.Name) == word {
			named = true
		} else if isCommand {
			others = append(others, field.Name)
		}
	}
	if !named {
		return kong.IgnoreFields()
	}
	return kong.IgnoreFields(`^commandLine\.(` + strings.Join(others, "|") + `)$`)
}

// usageError points to the help of the command that was got wrong, and lists its subcommands if it has any.
func usageError(err error) error {
	parse, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parse.Context == nil || parse.Context.Selected() == nil {
		return fmt.Errorf("%w (see `gearc --help`)", err)
	}
	command := parse.Context.Selected()
	var names []string
	for _, child := range command.Children {
		names = append(names, child.Name)
	}
	if len(names) > 0 && strings.HasPrefix(err.Error(), "unexpected argument") {
		err = fmt.Errorf("%w: it must be %s", err, diag.OneOf(names))
	}
	return fmt.Errorf("%w (see `%s --help`)", err, command.FullPath())
}

// Main runs the command with the process's arguments, and returns its exit status.
func Main() (status int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case exit:
			status = int(reason)
		default:
			status = fail(fmt.Errorf("this is a bug in gearc, not in your pack: %v", reason))
			if os.Getenv("GEARC_TRACE") != "" {
				debug.PrintStack()
			}
		}
	}()

	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var line commandLine
	parser := kong.Must(&line, onlyCommand(args[0]), kong.Name("gearc"), kong.Description(description), kong.Vars{"version": "gearc " + version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}), kong.Exit(func(code int) { panic(exit(code)) }))
	command, err := parser.Parse(args)
	if err != nil {
		return fail(usageError(err))
	}
	reads, watched := watch.OpenLog()
	s := newSession(ctx, line.Color, reads)
	if w, ok := command.Selected().Target.Interface().(watcher); ok && w.watching() && !watched {
		return s.watch(args)
	}
	switch err = command.Run(s); {
	case err == nil:
		return statusClean
	case errors.Is(err, errFindings):
		return statusFindings
	case ctx.Err() != nil:
		return statusInterrupted
	}
	return fail(err)
}

func fail(err error) int {
	fmt.Fprintln(os.Stderr, "gearc:", report.Printable(err.Error()))
	return statusFailure
}

// version returns the module's version, which `go install` records in the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
