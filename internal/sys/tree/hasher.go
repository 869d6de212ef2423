package tree

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"hash/fnv"
	"io"
	"os"
	"time"

	"gdgate/internal/sys/files"
)

// settleTime is how old a file must be before its stamp is trusted. Within one tick of the file
// system's clock, a second write could leave the stamp as it is.
const settleTime = 2 * time.Second

// Sum identifies the content of a file.
type Sum [16]byte

// SumOf is the sum of a file that holds this text.
func SumOf(text string) Sum {
	sum := sha256.Sum256([]byte(text))
	return Sum(sum[:])
}

// memoKey is a path's hash and its stamp, packed: a fixed size makes the memory quick to load.
type memoKey [40]byte

const recordSize = len(memoKey{}) + len(Sum{})

// Hasher hashes files, and remembers the sums on disk by stamp. It is for one goroutine.
type Hasher struct {
	memory string
	known  map[memoKey]*memo
	dirty  bool
}

type memo struct {
	sum  Sum
	used bool
}

// NewHasher uses the memory at path. One that is missing or damaged counts as empty.
func NewHasher(path string) *Hasher { return &Hasher{memory: path} }

// load waits until a sum is wanted, by when other work can go on beside it.
func (h *Hasher) load() *Hasher {
	if h.known != nil {
		return h
	}
	data, _ := os.ReadFile(h.memory)
	h.known = make(map[memoKey]*memo, len(data)/recordSize)
	if len(data)%recordSize != crc32.Size || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return h
	}
	memos := make([]memo, len(data)/recordSize)
	for i := range memos {
		record := data[crc32.Size+i*recordSize:]
		memos[i].sum = Sum(record[len(memoKey{}):])
		h.known[memoKey(record)] = &memos[i]
	}
	return h
}

// Sum hashes a file under root.
func (h *Hasher) Sum(root string, file File) (Sum, error) {
	key := keyOf(file)
	if found, ok := h.load().known[key]; ok {
		found.used = true
		return found.sum, nil
	}
	settled := time.Since(time.Unix(0, file.Stamp.Changed)) > settleTime
	handle, err := os.Open(root + "/" + file.Path)
	if err != nil {
		return Sum{}, err
	}
	defer handle.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(handle, file.Stamp.Size+1)); err != nil {
		return Sum{}, err
	}
	sum := Sum(hash.Sum(nil))
	if settled {
		h.known[key], h.dirty = &memo{sum, true}, true
	}
	return sum, nil
}

// Digest identifies the names and contents of files.
func (h *Hasher) Digest(root string, files []File) (string, error) {
	hash := sha256.New()
	for _, file := range files {
		sum, err := h.Sum(root, file)
		if err != nil {
			return "", err
		}
		hash.Write(append(append([]byte(file.Path), 0), sum[:]...))
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Save stores what was learnt. Failing to costs only time, so it is not an error.
func (h *Hasher) Save() {
	if !h.dirty {
		return
	}
	used := 0
	for _, found := range h.known {
		if found.used {
			used++
		}
	}
	// Runs of different kinds hash different files, so unused sums go only once they pile up.
	keepUnused := len(h.known) < 2*used+10_000
	var records bytes.Buffer
	for key, found := range h.known {
		if found.used || keepUnused {
			records.Write(key[:])
			records.Write(found.sum[:])
		}
	}
	data := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(records.Bytes()))
	h.dirty = files.Write(h.memory, append(data, records.Bytes()...)) != nil
}

func keyOf(file File) (key memoKey) {
	name := fnv.New64a()
	_, _ = name.Write([]byte(file.Path))
	stamp := file.Stamp
	for i, field := range [...]uint64{name.Sum64(), uint64(stamp.Size), uint64(stamp.Modified), uint64(stamp.Changed), stamp.Inode} {
		binary.LittleEndian.PutUint64(key[8*i:], field)
	}
	return key
}
