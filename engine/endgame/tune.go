package endgame

import (
	"os"
	"strconv"
	"strings"
)

var P = func() (p [40]int) {
	p = [40]int{0: 14, 1: 7, 2: 2, 3: 4, 4: 0, 5: 99}
	for _, kv := range strings.Fields(os.Getenv("TE")) {
		k, v, _ := strings.Cut(kv, "=")
		i, _ := strconv.Atoi(k)
		p[i], _ = strconv.Atoi(v)
	}
	return p
}()
