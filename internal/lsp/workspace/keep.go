package workspace

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gearc-dev/gearc/internal/diag"
	"github.com/gearc-dev/gearc/internal/lsp/sandbox"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
)

var _ model.Keeper = (*view)(nil)

type keepKey struct {
	path    string
	purpose any
}

// keptFile is what was made of a document, or else of the file with a stamp.
type keptFile struct {
	doc   *Document
	stamp stamp
	made  func() any
}

// Keep implements model.Keeper.
func (v *view) Keep(name string, builtin bool, purpose any, work func() any) any {
	key, now := keepKey{name, purpose}, keptFile{made: sync.OnceValue(work)}
	if !builtin {
		key.path, now.stamp = v.visit(name)
		now.doc = v.docs[key.path]
	}
	v.mutex.Lock()
	v.used[key] = true
	v.mutex.Unlock()

	p := v.project
	p.mutex.Lock()
	if kept, ok := p.kept[key]; ok && kept.doc == now.doc && kept.stamp.same(now.stamp) {
		now = kept
	} else if v.purpose != probing || now.doc == nil || !now.doc.IsGear() {
		p.kept[key] = now
	}
	p.mutex.Unlock()
	return now.made()
}

// forgetUnused drops what is kept of the files that a whole load did not ask for.
func (v *view) forgetUnused() {
	v.project.mutex.Lock()
	defer v.project.mutex.Unlock()
	maps.DeleteFunc(v.project.kept, func(key keepKey, _ keptFile) bool { return !v.used[key] })
}

// Schema implements model.Keeper. While a schema is half written or runs away,
// questions about the gear files are answered from the last that was sound.
func (v *view) Schema(ctx context.Context, packs [][]*source.File) (*types.Schema, diag.List) {
	var impatient <-chan time.Time
	if v.purpose != checking {
		impatient = time.After(3 * time.Second)
	}
	p := v.project
	for ctx.Err() == nil && p.life.Err() == nil {
		s := p.schemaOf(packs)
		select {
		case <-ctx.Done():
		case <-impatient:
			return p.soundSchema.Load(), nil
		case <-s.Ready:
			if s.Types != nil {
				p.soundSchema.Store(s.Types)
			}
			if v.purpose != checking {
				return p.soundSchema.Load(), nil
			}
			// Otherwise a question about an older text has taken its place.
			if s.Types != nil || s.Diags != nil {
				s.Govern(ctx)
				return s.Types, slices.Clone(s.Diags)
			}
		}
	}
	return nil, nil
}

// schemaOf returns the schema of these files, and gives up any other.
func (p *Project) schemaOf(packs [][]*source.File) *sandbox.Schema {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.schema != nil && slices.EqualFunc(p.schema.Packs, packs, slices.Equal) {
		return p.schema
	}
	if p.schema != nil {
		p.schema.Close()
	}
	p.schema = sandbox.Open(p.life, p.sandbox, packs)
	return p.schema
}
