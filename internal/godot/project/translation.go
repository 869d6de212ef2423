package project

import (
	"bytes"
	"encoding/binary"
	"slices"

	"gdgate/internal/sys/files"
)

// The numbers of the kinds of value in a binary resource.
const (
	binaryNil, binaryString = 1, 5
	binaryBytes, binaryInts = 31, 32
)

// SameMessages reports whether two .translation files translate alike, whichever engines saved them. In doubt they do not.
func SameMessages(a, b []byte) bool {
	first := valuesOfTranslation(a)
	return first != nil && slices.Equal(first, valuesOfTranslation(b))
}

// valuesOfTranslation lists the locale and the tables of an OptimizedTranslation, without the names that go with them.
func valuesOfTranslation(data []byte) (values []string) {
	if packed, isPacked := bytes.CutPrefix(data, []byte("RSCC")); isPacked {
		data = unpack(bytes.NewReader(packed), files.SourceLimit)
	}
	const class, word = "OptimizedTranslation\x00", 4
	at := bytes.LastIndex(data, []byte(class))
	if at < 0 || len(data) < at+len(class)+word {
		return nil
	}
	data = data[at+len(class):]
	count := binary.LittleEndian.Uint32(data)
	data = data[word:]
	for range count {
		// Each property is the number of its name, its kind, and for most kinds a length.
		if len(data) < 3*word {
			return nil
		}
		size := uint64(binary.LittleEndian.Uint32(data[2*word:]))
		switch binary.LittleEndian.Uint32(data[word:]) {
		case binaryNil:
			data = data[2*word:]
			continue
		case binaryString:
		case binaryBytes:
			size = (size + word - 1) / word * word
		case binaryInts:
			size *= word
		default:
			return nil
		}
		end := 3*word + size
		if end > uint64(len(data)) {
			return nil
		}
		values = append(values, string(data[word:end]))
		data = data[end:]
	}
	return values
}
