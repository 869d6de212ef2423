// Package files reads files within a size limit, writes them whole or not at all, and keeps capped logs.
package files

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits are far above real use. docs/reference/configuration.md states them.
const (
	ConfigLimit = 4 << 20
	LockLimit   = 16 << 20
	SourceLimit = 32 << 20
)

// Read returns the bytes of a regular file as they are.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; split it or make it smaller", path, limit>>20)
	}
	return os.ReadFile(path)
}

// ReadDecoded is Read for files that an editor may have saved with a byte order mark or as UTF-16.
func ReadDecoded(path string, limit int64) ([]byte, error) {
	data, err := Read(path, limit)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(encoding.Nop.NewDecoder())))
}
