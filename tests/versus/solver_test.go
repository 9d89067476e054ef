package main

import "testing"

func TestEdaxRows(t *testing.T) {
	parse := config{}.edaxSolver().parse
	for line, want := range map[string]*answer{
		"  1|   14   +18        0:00.002         62421   31210500 g8 H7 a8": {18, 62421},
		" 12|   20   -08        1:02.061       4247298            e1 F1":    {-8, 4247298},
		"  6|   20   +00        0:00.061             4            ps H8":    {0, 4},
		"  7|30@73%  +04        0:00.061         12345            e1":       nil,
		" # | depth|score|       time   |  nodes (N)  |   N/s    |":         nil,
		"t.obf: 4391727 nodes in  0:00.064 (68620734 nodes/s).":             nil,
	} {
		if got, ok := parse([]byte(line)); ok != (want != nil) || ok && got != *want {
			t.Errorf("%q gives %v, %v; want %v", line, got, ok, want)
		}
	}
}
