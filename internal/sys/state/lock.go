package state

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"
)

// Lock takes the lock file at path. If another process holds it, Lock calls waiting, and waits.
func Lock(ctx context.Context, path string, waiting func()) (release func(), err error) {
	lock := flock.New(path)
	held, err := lock.TryLock()
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() { _ = lock.Close() }, nil
}
