package files

import (
	"errors"
	"io"
	"os"
	"time"
)

// Copy makes a new file, and never replaces one. It keeps the time, by which the engine knows a file to be unchanged.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	if err = errors.Join(err, file.Close(), os.Chtimes(to, time.Time{}, info.ModTime())); err != nil {
		_ = os.Remove(to)
	}
	return err
}
