package html

import (
	"reflect"
	"slices"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/model"
)

// editor turns the catalog of one build into an edition.
type editor struct {
	*Page
	world    model.World
	body     *body
	problems diag.List
}

func (p *Page) edition(world model.World, c *catalog.Catalog) (edition, diag.List) {
	e := &editor{Page: p, world: world}
	e.body = e.newBody()
	made := edition{Body: e.body.places, Rules: e.rules(c.Rules)}
	tables := c.Tables
	if c.Loadouts != nil {
		tables = append(slices.Clip(tables), c.Loadouts)
	}
	for _, table := range tables {
		e.addSection(table)
		e.addColumns(table.Key, table, "")
		for _, r := range table.Rows {
			top := e.row(table.Key, r)
			top.Section, top.Kind, top.Picture = table.Key, "", e.picture(r.Record)
			if table == c.Loadouts {
				top.Checks = append(top.Checks, e.passedChecks(top)...)
			}
			made.Rows = append(made.Rows, top)
		}
	}
	return made, e.problems
}

func (e *editor) addSection(table *catalog.Table) {
	if slices.ContainsFunc(e.data.Sections, func(s section) bool { return s.Key == table.Key }) {
		return
	}
	role := "records"
	switch schema := e.world.Program().Schema; {
	case table.Type.Is(schema.Item):
		role = "items"
	case table.Type == schema.Loadout:
		role = "loadouts"
	}
	e.data.Sections = append(e.data.Sections, section{table.Key, table.Title, table.Doc, role})
}

func (e *editor) rules(listed []catalog.Rule) (rules []rule) {
	fired := map[string]string{}
	for _, v := range e.firedChecks(e.world.Globals(), nil) {
		fired[v.Title] = v.Message
	}
	for _, r := range listed {
		made := rule{
			ID: r.Key, On: r.On, Title: r.Title, Doc: r.Doc, Value: r.Value,
			Formula: r.Formula, Severity: string(r.Severity), Message: r.Message,
		}
		if r.On == "" {
			made.Fired = fired[r.Title]
			v, _ := e.world.Globals().Get(r.Key)
			if roll, isDice := v.(dice.Dice); isDice {
				made.Dice = e.chart(roll) != nil
			}
		}
		rules = append(rules, made)
	}
	return rules
}

func (e edition) changesFrom(base edition) (c changes) {
	c.Rows, c.RemovedRows = difference(base.Rows, e.Rows, func(r row) string { return r.ID })
	c.Rules, c.RemovedRules = difference(base.Rules, e.Rules, func(r rule) string { return r.ID })
	if !slices.Equal(e.Body, base.Body) {
		c.Body = e.Body
	}
	return c
}

// difference returns what is new or changed in after, and the ids of what it lacks.
func difference[T any](before, after []T, id func(T) string) (changed []T, removed []string) {
	unmatched := make(map[string]*T, len(before))
	for i, old := range before {
		unmatched[id(old)] = &before[i]
	}
	for i, now := range after {
		if !reflect.DeepEqual(unmatched[id(now)], &after[i]) {
			changed = append(changed, now)
		}
		delete(unmatched, id(now))
	}
	for _, old := range before {
		if unmatched[id(old)] != nil {
			removed = append(removed, id(old))
		}
	}
	return changed, removed
}
