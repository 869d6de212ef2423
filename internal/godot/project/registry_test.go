package project

import (
	"encoding/binary"
	"testing"
)

func TestReadClassList(t *testing.T) {
	const entry = "{\n\"base\": &\"Node\",\n\"class\": &\"Door\",\n\"path\": \"res://door.gd\"\n}"
	classes, ok := ReadClassList("list=[" + entry + ", {\n\"base\": &\"Door\",\n\"class\": &\"Gate\"\n}]\n")
	if !ok || len(classes) != 2 || classes["Gate"].Base != "Door" || classes["Door"].Base != "Node" {
		t.Errorf("%v, %t", classes, ok)
	}
	if _, ok := ReadClassList(`list=[{"class": "Door"}]`); ok {
		t.Error("a list of another shape was understood")
	}
}

func TestReadUIDList(t *testing.T) {
	const path = "res://door.gd"
	list := binary.LittleEndian.AppendUint32(nil, 1)
	list = binary.LittleEndian.AppendUint64(list, UIDNumber("ba0"))
	list = append(binary.LittleEndian.AppendUint32(list, uint32(len(path))), path...)
	if paths, ok := ReadUIDList(list); !ok || paths[34*34+25] != path {
		t.Errorf("%v, %t", paths, ok)
	}
	if _, ok := ReadUIDList(list[:len(list)-1]); ok {
		t.Error("a list that is cut short was understood")
	}
}
