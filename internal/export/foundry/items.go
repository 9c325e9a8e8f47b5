package foundry

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/export/catalog"
	"github.com/gearc-dev/gearc/internal/value"
)

// folderDepth is how far Foundry nests the folders of a compendium.
const folderDepth = 3

func (e *exporter) addItems() {
	for _, r := range e.world.Records() {
		if r.Type().Is(e.world.Program().Schema.Item) {
			e.addItem(r)
		}
	}
	if !e.sound() {
		return
	}
	if len(e.files) == 0 {
		e.reportEmpty()
		return
	}
	for _, key := range e.module.html {
		if !e.module.htmlSeen[key] {
			e.errorf(e.module.htmlAt, "`html` lists `%s`, but no item has a text there", key).
				Hintf("give the whole path from the item's document, such as `system.description`")
		}
	}
}

func (e *exporter) reportEmpty() {
	if len(e.untyped) == 0 {
		e.errorf(e.module.at, "the pack has no items to export")
	} else {
		e.errorf(e.module.at, "the mapping gives no item a `type`, so there is nothing to export").Hintf("for example: `%s`", itemExample)
	}
}

func (e *exporter) addItem(r value.Record) {
	fields := e.fieldsOf(r, e.mappingOf(r.Type()))
	if !e.checkKeys(fields, itemKeys, "the item `"+r.ID()+"`") {
		return
	}
	if fields["type"].value == nil {
		e.untyped = append(e.untyped, r)
		return
	}
	e.mapped[r] = true
	for _, key := range slices.Compact(slices.Sorted(slices.Values(e.module.html))) {
		if _, found := toHTML(fields, strings.Split(key, ".")); found {
			e.module.htmlSeen[key] = true
		}
	}
	document := map[string]any{"name": catalog.Name(r), "system": map[string]any{}, "effects": []any{}}
	maps.Copy(document, plain(fields).(map[string]any))
	document["folder"] = e.addFolder(e.folderOf(r, fields["folder"]))
	e.addDocument("items", []string{r.ID()}, document)
}

// bareWord matches a kind or an enum's value, which reads better as a heading.
var bareWord = regexp.MustCompile(`^[\p{Ll}\d_]+$`)

func (e *exporter) folderOf(r value.Record, given entry) []string {
	if given.value == nil {
		return []string{catalog.Title(r.Type().Kind)}
	}
	path := textsOf(given.value)
	if len(path) > folderDepth {
		e.errorf(given.at, "`%s` would be %d folders deep, but a compendium's go only %d deep", r.ID(), len(path), folderDepth)
		return nil
	}
	for i, name := range path {
		if bareWord.MatchString(name) && isText(catalog.Title(name)) {
			path[i] = catalog.Title(name)
		}
	}
	return path
}

// addFolder adds a folder and those around it, and returns its id, or nil for the top.
func (e *exporter) addFolder(path []string) any {
	if len(path) == 0 {
		return nil
	}
	last := len(path) - 1
	return e.addDocument("folders", path, map[string]any{"name": path[last], "type": "Item", "sorting": "a", "folder": e.addFolder(path[:last])})
}

// addDocument returns the id, which depends on nothing but the module and the path.
func (e *exporter) addDocument(collection string, path []string, document map[string]any) string {
	id := documentID(append([]string{e.module.id, collection}, path...)...)
	name := strings.Join(path, " ")
	if collection == "folders" {
		name = "folder " + name
	}
	if file := fileName(name, id); e.files[file] == nil {
		document["_id"], document["_key"] = id, "!"+collection+"!"+id
		e.addFile(file, document)
	}
	return id
}
