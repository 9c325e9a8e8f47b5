package main

import (
	"math"
	"testing"
)

func TestMedianCost(t *testing.T) {
	costs := []cost{{9, 10}, {1, 30}, {2, 90}, {4, 20}}
	if odd, even := medianCost(costs[:3]), medianCost(costs); odd != (cost{2, 30}) || even != (cost{3, 25}) {
		t.Errorf("the medians of three and of four are %v and %v", odd, even)
	}
}

func TestRatiosStandBesideTheirTargets(t *testing.T) {
	for want, got := range map[string]string{
		"10.00 (at least 10: met)":     atLeast(10, 10),
		"0.60 (at least 0.67: MISSED)": atLeast(0.6, 1/1.5),
		"12.10 (at most 12: MISSED)":   atMost(12.1, 12),
		"9.00 (at most 12: met)":       atMost(9, 12),
		"3.00":                         atLeast(3, 0),
		"unknown":                      atMost(math.NaN(), 12),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
