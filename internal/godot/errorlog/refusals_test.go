package errorlog

import "testing"

func TestWhoseFaultAnErrorIs(t *testing.T) {
	const byGame = "\n   GDScript backtrace (most recent call first):\n       [0] _ready (res://a.gd:3)"
	for log, want := range map[string]string{
		"ERROR: Signal 'hit' is already connected\n   at: connect (core/object/object.cpp:1)" + byGame:                            "refusal",
		"ERROR: Signal 'hit' is already connected\n   at: connect (core/object/object.cpp:1)":                                     "",
		"ERROR: Animation not found: walk.\n   at: play (scene/animation/animation_player.cpp:1)":                                 "refusal",
		"WARNING: Loaded resource as image file, this will not work on export: 'res://a.png'.\n   at: load (core/io/image.cpp:1)": "refusal",
		"WARNING: Something else\n   at: load (core/io/image.cpp:1)" + byGame:                                                     "",
		"ERROR: Animation not found: walk.\n   at: push_error (core/variant/variant_utility.cpp:1)" + byGame:                      "",
		"ERROR: Parameter \"t\" is null.\n   at: texture_2d_get (servers/rendering/dummy/storage/texture_storage.h:1)" + byGame:   "",
		"ERROR: Connection to remote host failed!\n   at: connect_to_host (core/io/stream_peer_tcp.cpp:1)" + byGame:               "offline",
		"ERROR: Condition \"ready_state != STATE_OPEN\" is true.\n   at: _send (modules/websocket/wsl_peer.cpp:1)" + byGame:       "offline",
		"ERROR: Error parsing URL: 'x'.\n   at: _parse_url (scene/main/http_request.cpp:1)" + byGame:                              "refusal",
		"ERROR: Cannot connect to the server\n   at: push_error (core/variant/variant_utility.cpp:1)" + byGame:                    "",
	} {
		got := "nothing was read"
		stream := NewStream(func(string, bool) {}, func(e Error) {
			switch {
			case e.IsOfBeingOffline():
				got = "offline"
			case e.IsRefusal():
				got = "refusal"
			default:
				got = ""
			}
		})
		_, _ = stream.Write([]byte(log + "\n"))
		stream.Flush()
		if got != want {
			t.Errorf("%s\nis %q, want %q", log, got, want)
		}
	}
}
