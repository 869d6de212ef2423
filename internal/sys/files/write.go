package files

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces the file at path. If it fails, what was there is untouched.
func Write(path string, data []byte) error { return replace(path, data, 0o644) }

// WriteProgram is Write for a file that is to be executed.
func WriteProgram(path string, data []byte) error { return replace(path, data, 0o755) }

// Update is Write for a file of the user's. A link to it stays a link, and it keeps its permissions.
func Update(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Write(path, data)
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	return replace(target, data, info.Mode().Perm())
}

func replace(path string, data []byte, mode os.FileMode) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close(), os.Chmod(file.Name(), mode)); err == nil {
		// Windows refuses while another program reads the file, so this tries for a while.
		err = robustio.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
