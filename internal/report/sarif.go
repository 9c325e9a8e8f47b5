package report

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
)

// In a SARIF message, `[text](target)` is a link and `{0}` a placeholder.
var sarifText = strings.NewReplacer("](", "] (", "{", "{{", "}", "}}")

// writeSARIF writes a SARIF 2.1.0 log with what GitHub's code scanning requires.
func writeSARIF(w io.Writer, list diag.List, run Run) error {
	var names []string
	rules, results, seen := []object{}, []object{}, fingerprints{}
	for i, d := range run.plain(list) {
		if !slices.Contains(names, d.Name) {
			names, rules = append(names, d.Name), append(rules, sarifRule(d.Name, run.meaning(d.Name)))
		}
		result := object{
			"ruleId":              d.Name,
			"ruleIndex":           slices.Index(names, d.Name),
			"level":               d.Severity,
			"message":             object{"text": sarifText.Replace(fullText(d))},
			"locations":           []object{{"physicalLocation": sarifPlace(d.Location)}},
			"partialFingerprints": object{"gearc/v1": seen.of(d)},
		}
		var related []object
		for j, note := range d.Related {
			if !list[i].Related[j].Span.File.Builtin {
				related = append(related, object{
					"id": j + 1, "message": object{"text": sarifText.Replace(Printable(note.Message))}, "physicalLocation": sarifPlace(note.Location),
				})
			}
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return encode(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "gearc", "version": run.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifRule(name, meaning string) object {
	paragraph, _, _ := strings.Cut(meaning, "\n\n")
	paragraph = strings.Join(strings.Fields(paragraph), " ")
	sentence := strings.SplitAfter(paragraph, ". ")[0]
	return object{
		"id":               name,
		"shortDescription": object{"text": strings.TrimSpace(sentence)},
		"fullDescription":  object{"text": paragraph},
		"help":             object{"text": meaning},
	}
}

func sarifPlace(at diag.Location) object {
	return object{
		"artifactLocation": object{"uri": (&url.URL{Path: at.File}).String()},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}
}
