package lint

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/bench/workload"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

// Every item of a kind can be weighed against every other.
const directions = `package gear

#Item: {
	weight!:     #Mass  @better(lower)
	value!:      #Money @better(lower)
	durability!: int    @better(higher)
}
#StrikeMode: impact?: #Dice @better(higher)
#Armor: {
	protection: {} @better(higher)
	rigid: [...string] @better(higher)
}
`

// catalog is the usual workload with work for every lint: items that compete, heirs,
// a tag for each of those, and changes.
func catalog(size int) fstest.MapFS {
	items := workload.Items(size * 4 / 5)
	for i := range items {
		items[i].Code = "AA-0000"
	}
	var more strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i, item := range items[:size/5] {
		tag := make([]byte, 8)
		for j := range tag {
			tag[j] = byte('a' + random.IntN(26))
		}
		fmt.Fprintf(&more, "%s heir_%d from %s, fine_%[1]s { durability: 7; tags += [\"%[4]s\"]; tags -= [\"none\"] }\n", item.Kind, i, item.ID, tag)
		if i%10 == 0 {
			fmt.Fprintf(&more, "change %s { weight: 1 lb } // gearc:allow idle-change It may be.\n", item.ID)
		}
	}
	for _, kind := range []string{"gear", "weapon", "armor"} {
		fmt.Fprintf(&more, "template %s fine_%[1]s { value += 1 cp }\n", kind)
	}
	more.WriteString("variant heavy { change every item { weight *= 2 } }\nvariant idle { change every armor where stack > 1 { stack: 1 } }\n")
	files := workload.Pack(items)
	files["schema_better.cue"], files["more.gear"] = &fstest.MapFile{Data: []byte(directions)}, &fstest.MapFile{Data: []byte(more.String())}
	return files
}

// BenchmarkGrowth reports how many times longer each lint takes for 100,000 items than for 10,000.
func BenchmarkGrowth(b *testing.B) {
	var sizes [2]func(*testing.B, *analysis.Lint) time.Duration
	for i, size := range []int{10_000, 100_000} {
		loaded, err := eval.Load(b.Context(), catalog(size), ".")
		if err != nil {
			b.Fatal(err)
		}
		pack := model.Inside(loaded)
		build, err := pack.Build(b.Context(), nil)
		if err != nil {
			b.Fatal(err)
		}
		if result, err := Run(b.Context(), pack, build); err != nil || !result.Complete {
			b.Fatal(err, result.Errors().Err())
		}
		sizes[i] = func(b *testing.B, lint *analysis.Lint) time.Duration {
			start := time.Now()
			if lint != nil {
				analysis.NewPass(b.Context(), pack, build).Run(lint)
			} else if result, err := Run(b.Context(), pack, build); err != nil || len(result.Diagnostics()) == 0 {
				b.Fatal(err)
			}
			return time.Since(start)
		}
	}
	measure := func(name string, lint *analysis.Lint) {
		b.Run(name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small, large = small+sizes[0](b, lint), large+sizes[1](b, lint)
			}
			b.ReportMetric(float64(large)/float64(small), "x")
		})
	}
	measure("all", nil)
	for _, lint := range All() {
		if lint.Run != nil {
			measure(string(lint.Name), lint)
		}
	}
}
