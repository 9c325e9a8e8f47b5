package watch

import (
	"path/filepath"
	"testing"
)

// A run that its own output woke would never rest.
func TestOnlySourcesWakeARun(t *testing.T) {
	pack := t.TempDir()
	read := paths{pack: true, filepath.Join(pack, "items.csv"): true}
	for name, want := range map[string]bool{
		"items.csv": true, "new.gear": true, "NEW.CUE": true,
		"out.json": false, ".gearc-1.tmp": false, ".#new.gear": false, "new.gear~": false, "../elsewhere.gear": false,
	} {
		if got := read.concern(filepath.Join(pack, name)); got != want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
