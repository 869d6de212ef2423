// Package html writes a run as one page that needs no network and no other file.
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"path"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	// A checkout may have changed the line ends, which a browser changes back before it hashes.
	unixLines = strings.NewReplacer("\r\n", "\n")
)

// Render makes the page. Of the machine's files it reads only logs and artifacts inside run.Out.
func Render(run *report.Run) ([]byte, error) {
	css, js := unixLines.Replace(style), unixLines.Replace(script)
	layout, err := template.New("page").Funcs(template.FuncMap{
		"name": name, "line": line, "lines": lines, "seconds": seconds, "plural": text.Plural,
		"proved": proved, "hasColumns": hasColumns, "shellNames": text.ShellNames, "label": path.Base,
		"style":  func() template.CSS { return template.CSS(css) },
		"script": func() template.JS { return template.JS(js) },
		"policy": func() string { return policy(css, js) },
	}).Parse(markup)
	if err != nil {
		return nil, err
	}
	files := openFiles(run)
	defer files.close()
	var out bytes.Buffer
	err = layout.Execute(&out, newPage(run, files))
	return out.Bytes(), err
}

// policy lets nothing run or load but the page's own style, script and pictures.
func policy(css, js string) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'; "+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", hash(css), hash(js))
}
