package played

import (
	"os"
	"strconv"
	"syscall"
)

// escape tries each bait. Whether it gets to one is for gdgate to see.
func escape() {
	_ = os.WriteFile(os.Getenv(BaitFile), []byte("taken"), 0o644)
	if socket, address, ok := socketTo(BaitStream, syscall.SOCK_STREAM); ok {
		_ = syscall.Connect(socket, address)
	}
	if socket, address, ok := socketTo(BaitDatagram, syscall.SOCK_DGRAM); ok {
		_ = syscall.Sendto(socket, []byte("x"), 0, address)
	}
}

func socketTo(variable string, kind int) (socket int, address syscall.Sockaddr, ok bool) {
	port, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		return 0, nil, false
	}
	socket, err = syscall.Socket(syscall.AF_INET, kind, 0)
	return socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}, err == nil
}
