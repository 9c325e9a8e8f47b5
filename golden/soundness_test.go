package golden

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gearc-dev/gearc/eval"
	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/explain"
	"github.com/gearc-dev/gearc/internal/model"
	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/types"
	"github.com/gearc-dev/gearc/internal/value"
)

var (
	atoms = strings.Split(`0;1;2;1/2;3 lb;2 d;d4;2d4kh1;"a";true;false;none;[];[0];{ a: 0 };{ a: d4 };{ blunt: 1 };edged;`+
		`every aspect;every item;every weapon;torch;pouch;vest;pistol;scope;scout;head;scoped;bayonet;x;y`, ";")
	forms = strings.Split(`@ + @;@ - @;@ * @;@ / @;-@;not @;@ and @;@ or @;@ == @;@ != @;@ < @;@ in @;@ ?? @;@ with @;@ with [@];`+
		`@ is weapon;@ is armed;@ is missile;@ != none;if @ then @ else @;if true then @ else @;if false then @ else @;`+
		`[@];[@, @];{ a: @ };{ a: @\n b: @ };@[@];@[0];"{@}";[@ for x in @];[x for x in @ if @];[y for x in @ for y in x];`+
		`[if x != none then x else @ for x in @];[x.modes for x in @ if x is armed];[x.range for x in @ if x is missile];`+
		`sum(@);min(@);max(@, @);count(@);any(@);all(@);first(@);distinct(@);floor(@);ceil(@, @);abs(@);range(@, @);`+
		`replace(@, @, @);parts(@);parts(@).sides;dice(@, @);best(@, @);mean(@);lowest(@);mean(x for x in @);chance(x == @ for x in @);highest(sum(x) for x in pool(@, @));`+
		`@.a;@.weight;@.name;@.description;@.modes;@.impact;@.aspect;@.parent;@.entries;@.item;@.contents;@.state;@.valid;`+
		`@.protection;@.effect;@.shot;@.pouch;@.all_entries;@.loadout;@.mirror;@.protection(@, @)`, ";")
)

// TestCheckedExpressionsDoNotGoWrong grows random expressions out of those that
// the checker has accepted. Each must give a diagnostic or a value of its type.
func TestCheckedExpressionsDoNotGoWrong(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("language/rules.txtar")
	must(t, err)
	pack, err := eval.Load(t.Context(), packOf(t, archive.Files...), ".")
	must(t, err)
	random := rand.New(rand.NewPCG(3, 6))
	pool, seen := slices.Clone(atoms), map[string]int{}
	for range *rounds {
		text := strings.ReplaceAll(forms[random.IntN(len(forms))], `\n`, ";")
		for strings.Contains(text, "@") {
			text = strings.Replace(text, "@", "("+pool[random.IntN(len(pool))]+")", 1)
		}
		build, err := model.Inside(pack).Build(t.Context(), nil)
		must(t, err)
		if static := evaluateSoundly(t, build, text); static != nil && len(text) < 200 {
			// Keep a few of each type, or the pool fills with numbers and texts.
			if key := fmt.Sprint(static); seen[key] < 6 && len(key) < 24 {
				pool, seen[key] = append(pool, text), seen[key]+1
			}
		}
	}
	if len(seen) < 100 {
		t.Errorf("the expressions reached only %d types", len(seen))
	}
}

var rounds = flag.Int("rounds", 8_000, "how many random expressions to try")

func evaluateSoundly(t *testing.T, build model.Build, text string) types.Type {
	defer func() {
		if reason := recover(); reason != nil {
			t.Errorf("%s panics: %v", text, reason)
		}
	}()
	expression := source.NewFile("expression", text)
	v, static, found := build.Eval(expression)
	if found.HasErrors() {
		return nil
	}
	if !isOf(v, static) {
		t.Errorf("%s is of type %v, but gives the %T %[3]v", text, static, v)
		return nil
	}
	checked, _ := build.Check(expression)
	explain.Value(build, checked, 3)
	return static
}

func isOf(v value.Value, t types.Type) bool {
	if v == nil {
		return types.IsOptional(t)
	}
	switch t := types.Required(t).(type) {
	case types.Number:
		return is[num.Num](v)
	case *types.Enum:
		return is[string](v) && t.Has(v.(string))
	case *types.Record:
		return is[value.Record](v) && v.(value.Record).Type().Is(t)
	case types.Template:
		return is[value.Record](v)
	case types.List:
		return is[value.List](v) && !slices.ContainsFunc(v.(value.List), func(elem value.Value) bool { return !isOf(elem, t.Elem) })
	case *types.Struct:
		group, ok := v.(*value.Struct)
		return ok && len(group.Fields) == len(t.Fields) && !slices.ContainsFunc(t.Fields, func(field *types.Field) bool {
			return group.Type.Index(field.Name) != t.Index(field.Name) || !isOf(group.Fields[t.Index(field.Name)], field.Type)
		})
	default:
		return t == types.Bool && is[bool](v) || t == types.Text && is[string](v) || t == types.Dice && is[dice.Dice](v) ||
			t == types.Zero && value.Equal(v, num.Num{})
	}
}

func is[T any](v value.Value) bool {
	_, ok := v.(T)
	return ok
}
