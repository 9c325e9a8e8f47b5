package lints

import (
	"slices"

	"github.com/gearc-dev/gearc/internal/program"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/value"
	"github.com/gearc-dev/gearc/lint/internal/analysis"
)

// coverageLists are the fields of #Coverage.
var coverageLists = []string{"flexible", "rigid"}

// covered returns the ids of the locations that a record covers either way, in order and each once.
func covered(r analysis.Record) []string {
	var ids []string
	for _, list := range coverageLists {
		for _, location := range r.List(list) {
			ids = append(ids, location.(value.Record).ID())
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// listing returns where one of a record's lists names a location, as nearly as can be told.
func listing(p *analysis.Pass, r analysis.Record, list, location string) source.Span {
	edit := p.Source(r, list)
	if edit == nil {
		return r.Place()
	}
	at := edit.Span
	program.Walk(edit.Value, func(e program.Expr) bool {
		if ref, ok := e.(*program.Ref); ok && ref.Record.ID == location {
			at = ref.Span
		}
		return true
	})
	return at
}

func lists(r analysis.Record, list, location string) bool {
	return slices.ContainsFunc(r.List(list), func(v value.Value) bool { return v.(value.Record).ID() == location })
}
