package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

var errNotFound = errors.New("not found")

// fetch copies at most limit bytes from address. It gives up on a server that falls silent, not on a slow one.
func fetch(ctx context.Context, address *url.URL, to io.Writer, limit int64, patience time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %s", patience)) })
	defer silence.Stop()

	err := get(ctx, address, io.MultiWriter(to, progress(func() { silence.Reset(patience) })), limit)
	if err == nil {
		return nil
	}
	if cause := context.Cause(ctx); cause != nil {
		err = cause
	} else if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // it repeats the address
	}
	return fmt.Errorf("%s: %w", address.Redacted(), err)
}

func get(ctx context.Context, address *url.URL, to io.Writer, limit int64) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return errNotFound
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}

	size, err := io.Copy(to, io.LimitReader(response.Body, limit+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the download was cut off after %d bytes", size)
	case size > limit:
		return fmt.Errorf("it is larger than %d MiB, which no such file is", limit>>20)
	}
	return err
}

type progress func()

func (p progress) Write(data []byte) (int, error) {
	p()
	return len(data), nil
}
