// Package diff says what differs between two builds, in the game's own terms.
//
// The two have schemas of their own, so nothing is compared by identity: types
// and rules are matched by name, records by id, and entries by their item.
package diff

import (
	"maps"
	"slices"

	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/unit"
)

// Side is a build that has been verified. Its checks may fire.
type Side struct {
	model.World
	Label string // what the user called it
}

func (s Side) units() *unit.Table { return s.Program().Root().Units }

// Report is all that differs.
type Report struct {
	Old     string   `json:"old"`
	New     string   `json:"new"`
	Changes []Change `json:"changes"`
	// Illegal is the records on which an error check fires now and none did before.
	Illegal []Illegal `json:"illegal"`
	// Legal is the ids of those for which it is the other way round.
	Legal []string `json:"legal"`
}

// Change is one difference.
type Change struct {
	Section Section  `json:"section"`
	Action  Action   `json:"action"`
	ID      string   `json:"id"`
	Field   string   `json:"field,omitempty"` // the path within it
	Kinds   []string `json:"kinds,omitempty"` // that have the field, in the section Fields

	// Old and New are as a .gear file would write them.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Gained and Lost are the elements by which two lists differ.
	Gained []string `json:"gained,omitempty"`
	Lost   []string `json:"lost,omitempty"`

	Derived bool `json:"derived,omitempty"`
	// Breaking says that a program written for the old bundle may fail on the new.
	Breaking bool `json:"breaking"`
}

// Section is the part of a pack that a change is in.
type Section string

// The sections, in the order of a report.
const (
	Pack     Section = "pack"
	Units    Section = "units"
	Types    Section = "types"
	Fields   Section = "fields"
	Rules    Section = "rules"
	Checks   Section = "checks"
	Items    Section = "items"
	Records  Section = "records"
	Loadouts Section = "loadouts"
)

var sections = []Section{Pack, Units, Types, Fields, Rules, Checks, Items, Records, Loadouts}

// Action is what happened.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Changed Action = "changed"
)

type comparison struct {
	before, after Side
	*Report
}

// Compare returns what it takes to get from one build to the other.
func Compare(before, after Side) *Report {
	c := comparison{before, after, &Report{Old: before.Label, New: after.Label, Changes: []Change{}, Illegal: []Illegal{}, Legal: []string{}}}
	c.manifests()
	c.units()
	c.types()
	c.rules()
	c.records()
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return slices.Index(sections, a.Section) - slices.Index(sections, b.Section) })
	return c.Report
}

// Empty reports whether nothing differs.
func (r *Report) Empty() bool { return len(r.Changes)+len(r.Illegal)+len(r.Legal) == 0 }

// Breaking counts the changes that may break a program that loads the bundle.
func (r *Report) Breaking() (count int) {
	for _, change := range r.Changes {
		if change.Breaking {
			count++
		}
	}
	return count
}

// note adds a change between two texts, of which an empty one is absent, unless they are the same.
func (c comparison) note(change Change, before, after string) {
	switch change.Old, change.New, change.Action = before, after, Changed; {
	case before == after:
		return
	case before == "":
		change.Action, change.Breaking = Added, false
	case after == "":
		change.Action = Removed
	}
	c.Changes = append(c.Changes, change)
}

// keys returns those of either map, in order.
func keys[K ~string, V any](a, b map[K]V) []K {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func indexed[V any](list []V, key func(V) string) map[string]V {
	index := make(map[string]V, len(list))
	for _, v := range list {
		index[key(v)] = v
	}
	return index
}

// without returns a with one element taken out for each that b has too.
func without(a, b []string) []string {
	left := map[string]int{}
	for _, elem := range b {
		left[elem]++
	}
	return slices.DeleteFunc(slices.Clone(a), func(elem string) bool {
		left[elem]--
		return left[elem] >= 0
	})
}
