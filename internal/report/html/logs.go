package html

import (
	"bytes"
	"io"
)

// excerpt is a log, or its start and its end with the count of the bytes between them.
type excerpt struct {
	Found      bool
	Head, Tail string
	Cut        int
}

// addLogs gives each row as much of its log as the page has room for.
func (p *page) addLogs(files files) {
	claims := make([]claim, len(p.Rows))
	for i, row := range p.Rows {
		// A claim allows for some escaping, so that a small log is never cut for it.
		size := max(0, files.size(row.Log))
		claims[i] = claim{size + min(4*size, 2048+size/8), row.Failed()}
	}
	for i, room := range share(logBytes, maxLogBytes, claims) {
		row := p.Rows[i]
		switch row.Text = readLog(files, row.Log, room); {
		case row.Text.Cut > 0:
			p.LogsCut++
		case !row.Text.Found && row.Ran():
			p.LogsAbsent++
		}
	}
}

func readLog(files files, path string, room int) excerpt {
	file, err := files.open(path)
	if err != nil {
		return excerpt{}
	}
	defer file.Close()
	size := files.size(path)
	for allowed := room; ; allowed /= 2 {
		text := cutLog(file, size, allowed)
		if escapedSize(text.Head)+escapedSize(text.Tail) <= room {
			return text
		}
	}
}

// cutLog keeps more of the end, where the verdict and the findings are, and cuts between lines if it can.
func cutLog(file io.ReaderAt, size, allowed int) excerpt {
	read := func(from, length int) []byte {
		data := make([]byte, max(0, length))
		count, _ := file.ReadAt(data, int64(from))
		return data[:count]
	}
	if size <= allowed {
		return excerpt{Found: true, Head: printableLines(string(read(0, size)))}
	}
	head, tail := read(0, allowed/3), read(size-allowed*2/3, allowed*2/3)
	if end := bytes.LastIndexByte(head, '\n'); end >= 0 {
		head = head[:end+1]
	}
	if _, rest, _ := bytes.Cut(tail, []byte("\n")); len(rest) > 0 {
		tail = rest
	}
	return excerpt{Found: true, Head: printableLines(string(head)), Tail: printableLines(string(tail)), Cut: size - len(head) - len(tail)}
}
