package engine

import (
	"os"
	"strconv"
	"strings"
)

var P = func() (p [40]int) {
	p = [40]int{0: 9, 1: 300, 2: 150, 3: 800, 4: 14, 5: 650, 6: 0, 7: 130, 8: 6, 9: 5, 23: 200, 10: 4, 11: 100,
		12: 11, 13: 8, 14: 1150, 15: 63, 16: 25, 17: 16, 39: 40, 26: 22, 24: 4, 28: 2, 18: 60, 19: 60, 20: 11, 21: 4,
		36: 4, 29: 99, 30: 7, 31: -400, 32: 800, 25: -5}
	for _, kv := range strings.Fields(os.Getenv("TUNE")) {
		k, v, _ := strings.Cut(kv, "=")
		i, _ := strconv.Atoi(k)
		p[i], _ = strconv.Atoi(v)
	}
	return p
}()
