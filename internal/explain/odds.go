package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gearc-dev/gearc/internal/dice"
	"github.com/gearc-dev/gearc/internal/limit"
	"github.com/gearc-dev/gearc/internal/num"
)

// Bar is one row of a chart: a result, or a run of them.
type Bar struct {
	Results string
	Chance  num.Num
}

// Exact returns the chance as a fraction, or nothing if that is too long to read.
func (b Bar) Exact() string {
	const longestFraction = 24
	if exact := b.Chance.Fraction(); len(exact) <= longestFraction {
		return exact
	}
	return ""
}

// Odds writes the mean and range of a roll, and a chart of its exact distribution.
func Odds(roll dice.Dice) string {
	p := &page{}
	p.linef("%s", Spread(roll))
	outcomes, err := roll.Odds(newMeter())
	if err != nil {
		p.linef("no chart: the odds take %v", err)
		return p.String()
	}

	bars := Bars(outcomes)
	tallest := slices.MaxFunc(bars, func(a, b Bar) int { return a.Chance.Cmp(b.Chance) }).Chance
	width := len(slices.MaxFunc(bars, func(a, b Bar) int { return len(a.Results) - len(b.Results) }).Results)
	var rows [][]string
	for _, b := range bars {
		row := []string{fmt.Sprintf("%*s", width, b.Results), fmt.Sprintf("%7s", percent(b.Chance)), draw(b.Chance.Div(tallest))}
		if exact := b.Exact(); exact != "" {
			row = append(row, exact)
		}
		rows = append(rows, row)
	}
	p.linef("")
	p.table(rows)
	return p.String()
}

// Spread gives the mean and range of a roll.
func Spread(roll dice.Dice) string {
	summary := fmt.Sprintf("from %v to %v", roll.Lowest(), roll.Highest())
	if mean, err := roll.Mean(newMeter()); err == nil {
		summary = "mean " + Approximately(mean) + ", " + summary
	}
	return summary
}

// newMeter allows as much work as one cell may take.
func newMeter() func(steps int) error {
	steps := 0
	return func(more int) error {
		if steps += more; steps > limit.CellSteps {
			return limit.Exceeded("steps", steps, limit.CellSteps)
		}
		return nil
	}
}

// Bars gives each result a bar or, where they would not fit a screen, each run of equal length.
func Bars(outcomes []dice.Outcome) []Bar {
	const mostBars = 70
	var bars []Bar
	for run := range slices.Chunk(outcomes, (len(outcomes)+mostBars-1)/mostBars) {
		b := Bar{Results: strconv.FormatInt(run[0].Result, 10)}
		if len(run) > 1 {
			b.Results += " to " + strconv.FormatInt(run[len(run)-1].Result, 10)
		}
		for _, outcome := range run {
			b.Chance = b.Chance.Add(outcome.Chance)
		}
		bars = append(bars, b)
	}
	return bars
}

// draw returns a bar for a share of the full width, in eighths of a character.
func draw(share num.Num) string {
	const width = 30
	eighths, _ := share.Mul(num.Int(width * 8)).Round().Int64()
	eighths = max(1, eighths)
	return strings.Repeat("█", int(eighths/8)) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func percent(chance num.Num) string {
	if text := chance.Mul(num.Int(100)).Rat().FloatString(2); text != "0.00" {
		return text + "%"
	}
	return "<0.01%"
}

// Approximately writes a number exactly and, if that is a fraction, as a decimal too.
func Approximately(n num.Num) string {
	const longest = 24
	switch exact := n.String(); {
	case !strings.Contains(exact, "/"):
		return exact
	case len(exact) > longest:
		return "about " + n.Rat().FloatString(4)
	default:
		return exact + " (about " + n.Rat().FloatString(2) + ")"
	}
}
