package proc

import "golang.org/x/sys/unix"

// AdoptOrphans does nothing on macOS, where orphans are found by the mark in their environment.
func AdoptOrphans() (sweep func()) { return func() {} }

func candidates(int) []process {
	const zombie = 5 // SZOMB in sys/proc.h
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", unix.Getuid())
	all := make([]process, len(rows))
	for i := range rows {
		row := &rows[i]
		all[i] = process{
			pid: int(row.Proc.P_pid), parent: int(row.Eproc.Ppid), group: int(row.Eproc.Pgid),
			name: unix.ByteSliceToString(row.Proc.P_comm[:]), zombie: row.Proc.P_stat == zombie,
		}
	}
	return all
}

func environment(pid int) []byte {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	return data
}
