package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gearc-dev/gearc/internal/bench/workload"
	"github.com/gearc-dev/gearc/internal/limit"
)

// peer is another program that does the same job. Its targets say, by number of
// items, how many times gearc's cost it should at least have.
type peer struct {
	name         string
	install      func() (command []string, _ error)
	write        func([]workload.Item) workload.Files
	time, memory map[int]float64
}

var peers = []peer{
	{"cue", installCUE, workload.CUE, map[int]float64{1000: 10, 10_000: 15, 100_000: 25}, map[int]float64{100_000: 10}},
	{"ajv", installAjv, workload.JSON, map[int]float64{1000: 4, 10_000: 1, 100_000: 1 / 1.5}, nil},
}

// mostGrowth is what ten times the items may cost, in time and in memory.
const mostGrowth = 12

func (b *bench) build(variants ...string) []string {
	command := []string{b.gearc, "build", "--compact"}
	if len(variants) > 0 {
		command = append(command, "--variant", strings.Join(variants, ","))
	}
	return command
}

func (b *bench) againstPeers() error {
	chosen := slices.DeleteFunc(slices.Clone(peers), func(p peer) bool { return !slices.Contains(b.compare, p.name) })
	if len(chosen) == 0 {
		return nil
	}
	out := newTable("items", "program", "time", "memory", "time / gearc's", "memory / gearc's")
	defer out.print()
	for _, n := range b.sizes {
		items := workload.Items(n)
		entrants := []entrant{{"gearc", b.build(), workload.Pack(items), func(o []byte) error { return workload.VerifyBundle(o, items) }}}
		for _, p := range chosen {
			command, err := p.install()
			if err != nil {
				return err
			}
			entrants = append(entrants, entrant{p.name, command, p.write(items), func(o []byte) error { return workload.Verify(o, items) }})
		}
		fmt.Fprintf(os.Stderr, "timing %s items\n", limit.Count(n))
		costs, err := b.race(entrants...)
		if err != nil {
			return err
		}
		ours := costs[0]
		out.row(limit.Count(n), "gearc", ours.time(), ours.memory(), "", "")
		for i, theirs := range costs[1:] {
			p := chosen[i]
			out.row("", p.name, theirs.time(), theirs.memory(),
				atLeast(theirs.Seconds/ours.Seconds, p.time[n]), atLeast(theirs.Bytes/ours.Bytes, p.memory[n]))
		}
	}
	return nil
}

func (b *bench) scaling() error {
	out := newTable("pack", limit.Count(b.scale)+" items", limit.Count(10*b.scale)+" items", "growth in time", "growth in memory")
	defer out.print()
	for _, shape := range workload.Shapes() {
		sized := func(n int) entrant {
			name := shape.Name + "-" + strconv.Itoa(n)
			return entrant{name, b.build(shape.Variants...), shape.Pack(n), func(o []byte) error { return workload.VerifyCount(o, n) }}
		}
		fmt.Fprintf(os.Stderr, "timing the %s pack\n", shape.Name)
		costs, err := b.race(sized(b.scale), sized(10*b.scale))
		if err != nil {
			return err
		}
		small, large := costs[0], costs[1]
		out.row(shape.Name, small.time()+", "+small.memory(), large.time()+", "+large.memory(),
			atMost(large.Seconds/small.Seconds, mostGrowth), atMost(large.Bytes/small.Bytes, mostGrowth))
	}
	return nil
}

func (c cost) time() string { return fmt.Sprintf("%.3f s", c.Seconds) }

func (c cost) memory() string {
	if c.Bytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.0f MB", c.Bytes/1e6)
}

func atLeast(ratio, target float64) string {
	return against(ratio, "at least", target, ratio >= target)
}
func atMost(ratio, target float64) string { return against(ratio, "at most", target, ratio <= target) }

// against writes a ratio beside its target, where 0 is no target.
func against(ratio float64, bound string, target float64, met bool) string {
	verdict := "MISSED"
	switch {
	case math.IsNaN(ratio):
		return "unknown"
	case target == 0:
		return fmt.Sprintf("%.2f", ratio)
	case met:
		verdict = "met"
	}
	return fmt.Sprintf("%.2f (%s %.2g: %s)", ratio, bound, target, verdict)
}

type table struct{ rows []string }

func newTable(headings ...string) *table { return &table{[]string{strings.Join(headings, "\t")}} }

func (t *table) row(cells ...string) { t.rows = append(t.rows, strings.Join(cells, "\t")) }

// print writes the rows there are, so that a late failure does not lose them.
func (t *table) print() {
	if len(t.rows) > 1 {
		w := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
		fmt.Fprintf(w, "\n%s\n\n", strings.Join(t.rows, "\n"))
		w.Flush()
	}
}
