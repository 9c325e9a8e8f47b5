package golden

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gearc-dev/gearc/content"
	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/export/html"
	"github.com/gearc-dev/gearc/internal/model"
)

// The golden has a line for each record, and leaves out the style and the script, which no pack changes.
func TestHTMLExport(t *testing.T) {
	var notes bytes.Buffer
	command := exec.CommandContext(t.Context(), "gearc", "export", "html", "testdata/tourney")
	command.Stderr = &notes
	page, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &notes)
	}
	page = regexp.MustCompile(`(?s)(<style>|<script type="module">).*?(</style>|</script>)`).ReplaceAll(page, []byte("$1…$2"))
	page = regexp.MustCompile(`\{"id":|"(sections|columns|base|variants|odds|picture)":|"[^"]*":\{"mean"`).ReplaceAll(page, []byte("\n$0"))
	compare(t, "exports/tourney.html.txt", append(page, notes.Bytes()...))
}

func TestABundleGivesThePageThatItsPackDoes(t *testing.T) {
	pageOf := func(t *testing.T, world model.World) []byte {
		page, problems := html.New(world)
		must(t, problems.Err())
		text, err := page.Bytes()
		must(t, err)
		return text
	}
	for _, name := range append(content.Names(), "tourney", "awkward", "corners") {
		t.Run(name, func(t *testing.T) {
			pack, err := eval.Builtin(t.Context(), name)
			if err != nil {
				pack = testdataPack(t, name)
			}
			read, err := eval.ReadBundle(t.Context(), name+".json", bytes.NewReader(bundleOf(t, pack)))
			must(t, err)
			want, got := string(pageOf(t, worldOf(t, pack))), string(pageOf(t, model.Inside(read)))
			gotParts := strings.Split(got, `{"id":`)
			for i, part := range strings.Split(want, `{"id":`) {
				if i >= len(gotParts) || gotParts[i] != part {
					t.Fatalf("from the pack:\n%s\nfrom the bundle:\n%s", part, gotParts[min(i, len(gotParts)-1)])
				}
			}
		})
	}
}
