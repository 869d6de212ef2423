package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/sys/confine"
	"gdgate/internal/test/env"
)

const callingGame = `-- project.godot --
config_version=5
[application]
run/main_scene="res://main.tscn"
-- level.json --
mine
-- main.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
-- main.gd --
extends Node
func _ready():
	FileAccess.open("res://level.json", FileAccess.WRITE).store_string("7") # gdgate: ignore writes-res
	assert(FileAccess.get_file_as_string("res://level.json") == "7")
	DirAccess.remove_absolute(%q)
	var udp = PacketPeerUDP.new()
	udp.set_dest_address("127.0.0.1", %d)
	udp.put_packet([1])
	OS.execute("bash", ["-c", "echo >/dev/tcp/127.0.0.1/%d"])
`

const joinsItself = `	var server = TCPServer.new()
	server.listen(0, "127.0.0.1")
	assert(StreamPeerTCP.new().connect_to_host("127.0.0.1", server.get_local_port()) == OK)
`

// forbidNamespaces has a command start as in Docker: with no privileges, and no way to make a namespace.
func forbidNamespaces(t *testing.T, cmd *exec.Cmd) {
	if !confine.Detect().Loopback {
		return
	}
	const forbid = `echo 0 >/proc/sys/user/max_user_namespaces && exec setpriv --bounding-set=-all --inh-caps=-all "$@"`
	cmd.Path, cmd.Args = env.Tool(t, "bash"), append([]string{"bash", "-c", forbid, "bash"}, cmd.Args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
}

func TestPlayReachesNoServerUnlessItIsAllowed(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	if system := confine.Detect(); !system.Files {
		t.Skip(system.Lacks)
	}
	here := net.IPv4(127, 0, 0, 1)
	tcp, tcpErr := net.ListenTCP("tcp4", &net.TCPAddr{IP: here})
	udp, udpErr := net.ListenUDP("udp4", &net.UDPAddr{IP: here})
	if tcpErr != nil || udpErr != nil {
		t.Fatal(tcpErr, udpErr)
	}
	defer tcp.Close()
	defer udp.Close()
	notes := filepath.Join(env.Project(t, "-- notes.txt --\nmine\n"), "notes.txt")
	dir := env.Project(t, fmt.Sprintf(callingGame, notes, udp.LocalAddr().(*net.UDPAddr).Port, tcp.Addr().(*net.TCPAddr).Port))
	wantCalls := func(want bool) {
		t.Helper()
		_ = tcp.SetDeadline(time.Now().Add(50 * time.Millisecond))
		_, tcpErr := tcp.Accept()
		_ = udp.SetDeadline(time.Now().Add(50 * time.Millisecond))
		_, udpErr := udp.Read(make([]byte, 1))
		if (tcpErr == nil) != want || (udpErr == nil) != want {
			t.Errorf("want calls: %t; by TCP: %v; by UDP: %v", want, tcpErr, udpErr)
		}
		if readText(t, notes) != "mine\n" || readText(t, filepath.Join(dir, "level.json")) != "mine\n" {
			t.Error("a file has changed")
		}
	}
	asInDocker := func(args ...string) ran {
		cmd := command(t, patience, dir, args...)
		forbidNamespaces(t, cmd)
		return finish(t, cmd)
	}

	gdgate(t, dir, "--strict", "smoke", "--play").wants(t, 0)
	wantCalls(false)
	asInDocker("doctor").wants(t, 2, "forbids user namespaces")
	asInDocker("--strict", "smoke", "--play").wants(t, 0)
	wantCalls(false)

	// There a game cannot join its own server. Play is refused, and a plain run that fails says why.
	game := readText(t, filepath.Join(dir, "main.gd"))
	env.Write(t, filepath.Join(dir, "main.gd"), game+joinsItself)
	asInDocker("smoke", "--play").wants(t, 2, "main.gd:6 can join a server", "`network = true`")
	asInDocker("smoke").wants(t, 1, "main.gd:6 joins a server", "forbids user namespaces")
	wantCalls(false)
	env.Write(t, filepath.Join(dir, "main.gd"), game)

	env.Write(t, filepath.Join(dir, "gdgate.toml"), "[[smoke]]\nnetwork = true\n")
	asInDocker().wants(t, 0)
	wantCalls(true)
}
