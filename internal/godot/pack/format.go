package pack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"crypto/md5" //nolint:gosec // the format has these sums
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

const (
	magic = "GDPC"
	// The flags of a pack, and of a file in it.
	encryptedDirectory, relativeBase = 1, 2
	encryptedFile                    = 1

	// Godot 3 writes format 1, and Godot 4 format 2 until 4.5 moved the list of files to the end.
	newestFormat  = 3
	reservedBytes = 64
	longestName   = 1 << 16
)

// ErrEncrypted is for a pack that only the game's own template can open.
var ErrEncrypted = errors.New("it is encrypted")

var errNoPack = errors.New("it is no pack of Godot's, or is cut short")

// entry is one file of a pack.
type entry struct {
	size int64
	open func() (io.ReadCloser, error)
}

// readEntries takes a .pck, a program that ends in one, or a zip.
func readEntries(file io.ReaderAt, size int64) (entries map[string]entry, isZip bool, err error) {
	if start, found := startOfPack(file, size); found {
		entries, err = readPCK(file, start, size)
		return entries, false, err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, false, errNoPack
	}
	entries = map[string]entry{}
	for _, zipped := range archive.File {
		entries[zipped.Name] = entry{zipped.FileInfo().Size(), zipped.Open}
	}
	return entries, true, nil
}

func startOfPack(file io.ReaderAt, size int64) (start int64, found bool) {
	isMagic := func(at int64) bool {
		word := make([]byte, len(magic))
		_, err := file.ReadAt(word, at)
		return err == nil && string(word) == magic
	}
	if isMagic(0) {
		return 0, true
	}
	// A program ends in the length of its pack, and the magic word again.
	const trailer = 12
	start = size - trailer - fieldsAt(file, size-trailer, size).long()
	return start, isMagic(size-4) && isMagic(start)
}

func readPCK(file io.ReaderAt, start, size int64) (map[string]entry, error) {
	in := fieldsAt(file, start+int64(len(magic)), size)
	format := in.word()
	in.bytes(12) // the engine's version
	if format > newestFormat {
		return nil, fmt.Errorf("it has format %d, which this gdgate does not know", format)
	}
	var flags, base int64
	if format >= 2 {
		flags = in.word()
		base = in.long()
	}
	if flags&encryptedDirectory != 0 {
		return nil, ErrEncrypted
	}
	if flags&relativeBase != 0 {
		base += start
	}
	if format >= 3 {
		in = fieldsAt(file, start+in.long(), size)
	} else {
		in.bytes(reservedBytes)
	}
	entries := map[string]entry{}
	for count := in.word(); count > 0 && !in.failed; count-- {
		name := strings.TrimPrefix(in.text(), "res://")
		offset := base + in.long()
		length := in.long()
		in.bytes(md5.Size)
		if format >= 2 && in.word()&encryptedFile != 0 {
			return nil, ErrEncrypted
		}
		if offset < 0 || length < 0 || length > size-offset {
			return nil, errNoPack
		}
		entries[name] = entry{length, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, offset, length)), nil }}
	}
	if in.failed {
		return nil, errNoPack
	}
	return entries, nil
}

// fields reads the engine's binary formats. After a read has failed, every value is zero.
type fields struct {
	from   io.Reader
	failed bool
}

func fieldsAt(file io.ReaderAt, at, size int64) *fields {
	return &fields{from: bufio.NewReader(io.NewSectionReader(file, at, size-at)), failed: at < 0 || at > size}
}

func (f *fields) bytes(count int64) []byte {
	data := make([]byte, count)
	if !f.failed {
		_, err := io.ReadFull(f.from, data)
		f.failed = err != nil
	}
	return data
}

func (f *fields) word() int64 { return int64(binary.LittleEndian.Uint32(f.bytes(4))) }

func (f *fields) long() int64 { return int64(binary.LittleEndian.Uint64(f.bytes(8))) } //nolint:gosec // callers reject what is negative

func (f *fields) text() string {
	length := f.word()
	if length > longestName {
		f.failed = true
		return ""
	}
	return string(bytes.TrimRight(f.bytes(length), "\x00"))
}

// readSettings reads project.binary. A value that is no string is "".
func readSettings(data []byte) map[string]string {
	const header, stringType = "ECFG", 4
	in := &fields{from: bytes.NewReader(bytes.TrimPrefix(data, []byte(header)))}
	settings := map[string]string{}
	for count := in.word(); count > 0 && !in.failed; count-- {
		key := in.text()
		value := &fields{from: bytes.NewReader(in.bytes(min(in.word(), int64(len(data)))))}
		settings[key] = ""
		if value.word() == stringType {
			settings[key] = value.text()
		}
	}
	return settings
}

// Assemble makes a pack of these files, as they are, which every release of one major version of the engine opens.
func Assemble(major int, files map[string]string) []byte {
	format, names := 2, slices.Sorted(maps.Keys(files))
	if major == 3 {
		format = 1
	}
	word := func(to []byte, value int) []byte { return binary.LittleEndian.AppendUint32(to, uint32(value)) } //nolint:gosec // small
	long := func(to []byte, value int) []byte { return word(word(to, value), 0) }
	directory := func(offset int) []byte {
		out := long(word(word([]byte(magic), format), major), 0)
		if format == 2 {
			out = long(word(out, 0), 0)
		}
		out = word(append(out, make([]byte, reservedBytes)...), len(names))
		for _, name := range names {
			out = append(word(out, len("res://"+name)), "res://"+name...)
			sum := md5.Sum([]byte(files[name])) //nolint:gosec // as above
			out = append(long(long(out, offset), len(files[name])), sum[:]...)
			if format == 2 {
				out = word(out, 0)
			}
			offset += len(files[name])
		}
		return out
	}
	out := directory(len(directory(0)))
	for _, name := range names {
		out = append(out, files[name]...)
	}
	return out
}
