package foundry

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// documentID returns the 16 letters and digits that stand for a name. Worlds link
// to documents by these, so the recipe can never change.
func documentID(name ...string) string {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	hash := sha256.New()
	for _, part := range name {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	id := hash.Sum(nil)[:16]
	for i, b := range id {
		id[i] = digits[int(b)%len(digits)]
	}
	return string(id)
}

// moduleID has a suffix since a pack is often named after its system, and the
// compendiums of two packages with one id would clash.
func moduleID(pack string) string {
	id := slug(pack)
	if id == "" || strings.ContainsFunc(pack, func(r rune) bool { return r > unicode.MaxASCII }) {
		id = strings.TrimPrefix(id+"-"+strings.ToLower(documentID(pack)[:8]), "-")
	}
	return id + "-gear"
}

// fileName is for people to recognize. The id in it keeps apart names that differ
// only in case or in what slug drops, and keeps off the names that Windows reserves.
func fileName(name, id string) string {
	const longest = 40
	stem := slug(name)
	return "src/" + compendium + "/" + stem[:min(len(stem), longest)] + "_" + id + ".json"
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

func slug(name string) string {
	return strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
}
