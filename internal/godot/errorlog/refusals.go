package errorlog

import (
	"regexp"
	"strings"
)

var (
	// knownRefusal has what only a game's call brings about. Engines before 4.5 do not say who called.
	knownRefusal = regexp.MustCompile(strings.Join([]string{
		`InputMap action .* doesn't exist`, `Request for nonexistent InputMap action`,
		`^Resource file not found`, `^No loader found for resource`, `^(?:Error|Failed) loading resource`, `^Cannot open file '`,
		`^Animation not found`, `^There is no animation with name`, `^Animation .* doesn't exist`, `^(?:\(?get_node: )?\(?Node not found`,
		`while flushing queries`, `^Function blocked during in/out signal`, `during a physics callback is not allowed`,
	}, "|"))
	// Without a window, the engine's stand-ins for the screen and for sound refuse much that works for a player.
	headlessSource  = regexp.MustCompile(`dummy|headless|servers/(?:display/)?display_server\.cpp|servers/(?:rendering|visual)/`)
	headlessMessage = regexp.MustCompile(`not supported by this display server|[Tt]ext.to.[Ss]peech|^Viewport Texture must be set`)

	networkSource  = regexp.MustCompile(`stream_peer|packet_peer|net_socket|http_|/ip(?:_unix)?\.cpp|multiplayer|modules/(?:enet|websocket|webrtc|upnp|mbedtls)/`)
	networkMessage = regexp.MustCompile(`(?i)connect|resolve|STATE_OPEN|peer_addr|is_open|active|socket|gateway|device|send|ENet host`)
)

// IsRefusal reports whether the engine itself turned down a call of the game's, or warned that it will fail once exported.
func (e Error) IsRefusal() bool {
	switch {
	case e.Pushed() || e.IsOfTheMachine():
		return false
	case e.Kind == Warning:
		return strings.Contains(e.Message, "will not work on export")
	case e.Kind != EngineError || headlessSource.MatchString(e.At.File) || headlessMessage.MatchString(e.Message):
		return false
	}
	return e.Where().File != "" || knownRefusal.MatchString(e.Message)
}

// IsOfBeingOffline reports whether the engine only complains that it cannot reach a server.
func (e Error) IsOfBeingOffline() bool {
	return e.Kind == EngineError && !e.Pushed() && networkSource.MatchString(e.At.File) && networkMessage.MatchString(e.Message)
}

// IsOfEmptyJSON reports whether the engine was given no text to parse, as by a request that got no answer.
func (e Error) IsOfEmptyJSON() bool {
	return !e.Pushed() && strings.HasPrefix(e.Message, "Parse JSON failed. Error at line 0: Unknown error getting token")
}
