package catalog

import (
	"strings"
	"testing"

	"github.com/gearc-dev/gearc/internal/num"
	"github.com/gearc-dev/gearc/internal/source"
	"github.com/gearc-dev/gearc/internal/unit"
)

func numbers(t *testing.T, texts string) (all []num.Num) {
	t.Helper()
	for text := range strings.FieldsSeq(texts) {
		n, err := num.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, n)
	}
	return all
}

func withCoins(sizes map[string]int64) *unit.Table {
	table := unit.Builtin()
	for name, size := range sizes {
		table.Units[name] = &unit.Unit{Name: name, Dimension: money, Size: num.Int(size), Span: source.Span{File: &source.File{}}}
		if size == 1 {
			table.Bases[money] = table.Units[name]
		}
	}
	return table
}

func TestAmounts(t *testing.T) {
	decimal := withCoins(map[string]int64{"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000})
	sterling := withCoins(map[string]int64{"d": 1, "s": 12, "L": 240})
	for _, test := range []struct {
		units         *unit.Table
		of            unit.Dimension
		amounts, want string
	}{
		{decimal, money, "1500 2500 500 4500 5000 150000 50 250 1 0 -250", "15 gp|25 gp|5 gp|45 gp|50 gp|1,500 gp|5 sp|2 gp 5 sp|1 cp|0 gp|-2 gp 5 sp"},
		{sterling, money, "540 17 34.5 4", "540 d|17 d|34.5 d|4 d"},
		{sterling, money, "2400 4800 12000 24000 48000 72000 96000 253", "10 L|20 L|50 L|100 L|200 L|300 L|400 L|1 L 1 s 1 d"},
		{decimal, unit.Mass, "3 0.0625 20/3 100000000/45359237 1733/750 -1733/750", "3 lb|0.0625 lb|6 2/3 lb|1 kg|≈2.31 lb|≈-2.31 lb"},
		{decimal, unit.Length, "30 1500 126720 7/7001", "30 ft|1,500 ft|24 mi|≈0.001000 ft"},
	} {
		amounts := numbers(t, test.amounts)
		s := bestScale(test.units, test.of, amounts)
		var got []string
		for _, amount := range amounts {
			got = append(got, s.write(amount))
		}
		if got := strings.Join(got, "|"); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
