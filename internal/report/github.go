package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/gearc-dev/gearc/internal/diag"
)

var (
	gitHubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	gitHubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, list diag.List, run Run) error {
	var out strings.Builder
	for _, d := range run.plain(list) {
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d", d.Severity, gitHubProperty.Replace(Printable(d.File)), d.Line, d.EndLine)
		if d.Line == d.EndLine { // GitHub takes columns only within one line
			fmt.Fprintf(&out, ",col=%d,endColumn=%d", d.Column, d.EndColumn)
		}
		fmt.Fprintf(&out, ",title=%s::%s\n", gitHubProperty.Replace(d.Name), gitHubMessage.Replace(fullText(d)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
