// Bench times gearc against `cue export` and against Node with ajv on one
// catalog, times it alone as a pack grows tenfold, and times its language server.
//
// Every figure is of a whole process. The programs being compared take turns,
// so that a busy moment slows all of them, and the median of the turns is
// printed. What each program writes is checked before any figure is.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gearc-dev/gearc/internal/bench/workload"
)

type bench struct {
	sizes       []int
	scale, runs int
	compare     []string
	gearc       string // the program under test
	dir         string // where workloads and outputs go
}

var comparisons = []string{"cue", "ajv", "scaling", "editor"}

func main() {
	run := runBench
	if len(os.Args) > 1 && os.Args[1] == launchCommand {
		run = func() error { return launch(os.Args[2], os.Args[3:]) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runBench() error {
	b := bench{sizes: []int{1000, 10_000, 100_000}, compare: comparisons}
	flag.Func("sizes", "`numbers` of items to compare the programs at (default 1000,10000,100000)", b.setSizes)
	flag.Func("compare", "the `comparisons` to make (default "+strings.Join(comparisons, ",")+")", b.setCompare)
	flag.IntVar(&b.scale, "scale", 10_000, "the scaling table compares this many `items` with ten times as many; the editor's pack has this many")
	flag.IntVar(&b.runs, "runs", 5, "how many times to run each program")
	flag.StringVar(&b.gearc, "gearc", "", "the `program` to time, in place of a build of this checkout")
	flag.StringVar(&b.dir, "write", "", "only write the workloads of each size into this `folder`, for profiling")
	flag.Parse()
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flag.Arg(0))
	case b.runs < 1:
		return errors.New("-runs must be at least 1")
	case b.scale < 4 || b.scale%4 != 0:
		return errors.New("-scale must be a positive multiple of 4")
	case b.dir != "":
		return b.writeWorkloads()
	}
	return b.measure()
}

func (b *bench) setSizes(list string) error {
	b.sizes = nil
	for word := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 {
			return fmt.Errorf("%q is not a number of items", word)
		}
		b.sizes = append(b.sizes, n)
	}
	return nil
}

func (b *bench) setCompare(list string) error {
	b.compare = strings.Split(list, ",")
	for _, name := range b.compare {
		if !slices.Contains(comparisons, name) {
			return fmt.Errorf("%q is none of %s", name, strings.Join(comparisons, ", "))
		}
	}
	return nil
}

func (b *bench) writeWorkloads() error {
	for _, n := range b.sizes {
		items := workload.Items(n)
		folders := map[string]workload.Files{"cue": workload.CUE(items), "json": workload.JSON(items)}
		for _, shape := range workload.Shapes() {
			folders[shape.Name] = shape.Pack(n)
		}
		for name, files := range folders {
			if err := workload.Save(filepath.Join(b.dir, strconv.Itoa(n), name), files); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) measure() (err error) {
	if b.dir, err = os.MkdirTemp("", "gearc-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.gearc == "" {
		b.gearc, err = buildGearc(b.dir)
	} else {
		b.gearc, err = filepath.Abs(b.gearc)
	}
	if err != nil {
		return err
	}
	fmt.Printf("Medians of %d interleaved runs, on %s/%s with %d cores.\n", b.runs, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	err = b.againstPeers()
	if err == nil && slices.Contains(b.compare, "scaling") {
		err = b.scaling()
	}
	if err == nil && slices.Contains(b.compare, "editor") {
		err = b.editor()
	}
	return err
}
