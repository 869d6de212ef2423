package project

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// UIDOf is the uid of a scene, of a resource in text form, or of a file that has a .uid file. Otherwise it is "".
func (p *Project) UIDOf(name string) string {
	if resource := p.Resources[name]; resource != nil {
		return resource.UID
	}
	return p.stated[name]
}

// importedUID is the uid that the import gave to an asset, or "".
func (p *Project) importedUID(name string) string {
	text, _ := p.Read(name + ".import") // an asset that is not imported has no uid yet
	settings, _ := ParseSettings(name, text)
	return strings.Join(settings.Get("remap/uid").Strings(), "")
}

// headerLimit is more than the header of a binary resource takes.
const headerLimit = 512

// BinaryUID reads the uid from the header of a binary scene or resource. It is "" if the file has none, or cannot be read.
func BinaryUID(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	magic, _ := io.ReadAll(io.LimitReader(file, 4))
	switch string(magic) {
	case "RSRC":
		return uidInHeader(file)
	case "RSCC":
		return uidInHeader(bytes.NewReader(unpack(file, headerLimit)))
	}
	return ""
}

// unpack gives at most limit bytes of a compressed resource, which is how the editor saves them. The file is read from after its first word.
func unpack(file io.Reader, limit int64) []byte {
	const withZstd, largestBlock = 2, 1 << 20
	var head struct{ Mode, BlockSize, Total uint32 }
	if binary.Read(file, binary.LittleEndian, &head) != nil || head.Mode != withZstd || head.BlockSize == 0 {
		return nil
	}
	sizesOfBlocks := 4 * (1 + int64(head.Total/head.BlockSize))
	if _, err := io.CopyN(io.Discard, file, sizesOfBlocks); err != nil {
		return nil
	}
	unpacked, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestBlock))
	if err != nil {
		return nil
	}
	defer unpacked.Close()
	data, _ := io.ReadAll(io.LimitReader(unpacked, min(limit, int64(head.Total)))) // too few bytes say nothing to the caller
	return data
}

func uidInHeader(from io.Reader) string {
	const hasUID = 2
	var head struct{ BigEndian, Doubles, Major, Minor, Format, TypeLength uint32 }
	if binary.Read(from, binary.LittleEndian, &head) != nil || head.BigEndian != 0 || head.TypeLength > headerLimit {
		return ""
	}
	if _, err := io.CopyN(io.Discard, from, int64(head.TypeLength)); err != nil {
		return ""
	}
	var tail struct {
		MetadataAt uint64
		Flags      uint32
		UID        int64
	}
	if binary.Read(from, binary.LittleEndian, &tail) != nil || tail.Flags&hasUID == 0 || tail.UID <= 0 {
		return ""
	}
	return uidText(tail.UID)
}

// uidText undoes UIDNumber.
func uidText(id int64) string {
	const digits = "abcdefghijklmnopqrstuvwxy012345678"
	var text []byte
	for ; id > 0; id /= int64(len(digits)) {
		text = append(text, digits[id%int64(len(digits))])
	}
	slices.Reverse(text)
	return "uid://" + string(text)
}
