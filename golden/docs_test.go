package golden

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/gearc-dev/gearc/lang"
)

// TestDocs runs the examples of each page, top to bottom, in a folder of its own.
// A fenced block whose language is followed by a name is written to that file. In
// a console block each `$` line is run and must print what follows it, where a
// line of `…` stands for any lines. Other gear blocks must parse.
func TestDocs(t *testing.T) {
	pages := []string{"../README.md"}
	must(t, filepath.WalkDir("../docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			pages = append(pages, name)
		}
		return err
	}))
	for _, name := range pages {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(name)
			must(t, err)
			root := t.TempDir()
			p := &page{T: t, name: name, source: source, root: root, dir: root}
			must(t, ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), p.visit))
		})
	}
}

type page struct {
	*testing.T
	name      string
	source    []byte
	root, dir string
}

func (p *page) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		if entering && node.Info != nil {
			p.block(strings.Fields(string(node.Info.Segment.Value(p.source))), node.Lines().Value(p.source))
		}
	case *ast.Link:
		p.link(string(node.Destination))
	case *ast.Image:
		p.link(string(node.Destination))
	}
	return ast.WalkContinue, nil
}

func (p *page) link(destination string) {
	file, _, _ := strings.Cut(destination, "#")
	if _, err := os.Stat(filepath.Join(filepath.Dir(p.name), file)); err != nil && !strings.Contains(file, "://") {
		p.Errorf("the link to %s leads nowhere", destination)
	}
}

func (p *page) block(info []string, body []byte) {
	switch {
	case len(info) > 1:
		name := filepath.Join(p.root, info[1])
		must(p, os.MkdirAll(filepath.Dir(name), 0o777))
		must(p, os.WriteFile(name, body, 0o666))
	case info[0] == "gear":
		if _, err := lang.Format("example.gear", body); err != nil {
			p.Errorf("%v in\n%s", err, body)
		}
	case info[0] == "console":
		for _, run := range strings.Split("\n"+string(body), "\n$ ")[1:] {
			command, want, _ := strings.Cut(run, "\n")
			if got := p.run(command); !matches(got, want) {
				p.Errorf("$ %s\nprints:\n%s\nbut the page says:\n%s", command, got, want)
			}
		}
	}
}

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// run runs the few shell commands that the pages use, without a shell.
func (p *page) run(command string) string {
	words := shellWord.FindAllString(command, -1)
	for i, word := range words {
		if word[0] == '"' || word[0] == '\'' {
			words[i] = word[1 : len(word)-1]
		}
	}
	switch words[0] {
	case "cd":
		p.dir = filepath.Join(p.dir, words[1])
		return ""
	case "cat":
		data, err := os.ReadFile(filepath.Join(p.dir, words[1]))
		must(p, err)
		return string(data)
	case "gearc":
	default:
		p.Fatalf("a console block cannot run %s; put it in an sh block", command)
	}
	var stdout, both bytes.Buffer
	gearc := exec.CommandContext(p.Context(), "gearc", words[1:]...)
	gearc.Dir, gearc.Env, gearc.Stdout, gearc.Stderr = p.dir, append(os.Environ(), "NO_COLOR=1"), &both, &both
	if last := len(words) - 1; last > 1 && words[last-1] == ">" {
		gearc.Args, gearc.Stdout = gearc.Args[:last-1], &stdout
		defer func() { must(p, os.WriteFile(filepath.Join(p.dir, words[last]), stdout.Bytes(), 0o666)) }()
	}
	_ = gearc.Run() // pages show failures too, and the output tells which it was
	return both.String()
}

func matches(got, want string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimSpace(want) + "\n") {
		if strings.TrimSpace(line) == "…" {
			pattern.WriteString(`(?s:.*\n)?`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(strings.TrimRight(line, " \n")) + ` *\n`)
		}
	}
	return regexp.MustCompile(`^` + pattern.String() + `$`).MatchString(strings.TrimSpace(got) + "\n")
}

func TestAPageMustShowWhatIsPrinted(t *testing.T) {
	for want, ok := range map[string]bool{"a\nb\nc": true, "a\n…": true, "…\nc": true, "a\n…\nc": true, "a\nc": false, "a\nb": false, "": false} {
		if matches("a\nb\nc\n", want) != ok {
			t.Errorf("matching %q: want %v", want, ok)
		}
	}
}
