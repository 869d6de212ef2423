package project

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func words(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data
}

// translation numbers its properties from firstName, which differs between engines.
func translation(firstName int, text string) []byte {
	return slices.Concat([]byte("RSRC header OptimizedTranslation\x00"), words(4),
		words(firstName, binaryString, 3), []byte("fr\x00"), words(firstName+1, binaryInts, 2, 7, 8),
		words(firstName+2, binaryBytes, 3), []byte(text+"\x00"), words(firstName+3, binaryNil), []byte("RSRC"))
}

func compressed(data []byte) []byte {
	const blockSize = 32
	encoder, _ := zstd.NewWriter(nil)
	head, blocks := append([]byte("RSCC"), words(2, blockSize, len(data))...), []byte{}
	for start := 0; start <= len(data); start += blockSize {
		block := encoder.EncodeAll(data[start:min(start+blockSize, len(data))], nil)
		head, blocks = append(head, words(len(block))...), append(blocks, block...)
	}
	return slices.Concat(head, blocks, []byte("RSCC"))
}

func TestTranslationsAreComparedByTheirMessages(t *testing.T) {
	whole := translation(1, "oui")
	if !SameMessages(whole, translation(4, "oui")) || !SameMessages(compressed(whole), whole) {
		t.Error("the way of saving counts as a difference")
	}
	if SameMessages(whole, translation(1, "non")) || SameMessages(compressed(translation(1, "non")), whole) {
		t.Error("a changed message goes unseen")
	}
	for size := range whole {
		if SameMessages(whole[:size], whole) {
			t.Errorf("its first %d bytes pass for the whole", size)
		}
	}
}
