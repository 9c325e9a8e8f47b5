// Package seeded makes property tests repeat. It is imported by tests only.
package seeded

import (
	"flag"
	"strconv"
	"testing"

	_ "pgregory.net/rapid" // declares the flags
)

// Main runs a package's tests, trying each property on the same inputs every
// time. The flags -rapid.seed and -rapid.checks explore further.
func Main(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
