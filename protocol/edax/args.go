package edax

import (
	"errors"
	"fmt"
	"strings"

	"outflank/protocol/driver"
)

// Usage describes the command line.
const Usage = `Usage: outflank edax [options]

Outflank behind Edax's options and console. Options take one dash or more.

  -solve FILE                 search each position in FILE, then exit
  -gtp, -nboard               speak that protocol, not the console's
  -l, -level N                look N moves ahead and solve the endgame; 60 is exact (default 21)
  -move-time T                think at most T about a move: [[hours:]minutes:]seconds
  -t, -game-time T            think at most T in a game
  -n, -n-tasks N              search on N threads (default: all cores)
  -h, -hash-table-size BITS   use the memory of 2^BITS of Edax's entries
  -alpha A, -beta B           mark scores outside the window as bounds
  -book-usage on|off          play from the embedded opening book (default on)
  -mode N                     move unasked as White (0), Black (1), both (2) or neither (3, the default)
  -verbose N, -q, -vv         print less (0, or -q) or more (2, or -vv) than by default (1)
  -width N                    cut lines of play at column N (default 80)
  -seed N                     fix every random choice
  -v, -version                print the version
  -?, -help                   show this help

Accepted and ignored: -eval-file, -book-file, -book-randomness, -ponder, -auto-store, -noise.
`

// Invocation is what a command line asks for.
type Invocation struct {
	Settings Settings
	Options  driver.Options
	// Problems is the file of -solve, or empty.
	Problems      string
	GTP, NBoard   bool
	Version, Help bool
}

// ParseArgs reads Edax's command line, which no flag package can: any number of
// dashes goes, and -h is help only when it has no value.
func ParseArgs(args []string, defaults driver.Options) (Invocation, error) {
	inv := Invocation{Settings: DefaultSettings(), Options: defaults}
	for len(args) > 0 {
		flag, name := args[0], strings.TrimLeft(args[0], "-")
		args = args[1:]
		switch {
		case name == "v" || name == "version":
			inv.Version = true
		case name == "?" || name == "help" || name == "h" && len(args) == 0:
			inv.Help = true
		case name == "gtp" || name == "nboard":
			inv.GTP, inv.NBoard = name == "gtp", name == "nboard"
		case inv.Settings.setSwitch(name):
		case name == "solve" && len(args) > 0:
			inv.Problems, args = args[0], args[1:]
		default:
			value := ""
			if len(args) > 0 {
				value, args = args[0], args[1:]
			}
			switch err := inv.Settings.set(&inv.Options, name, value); {
			case errors.Is(err, errUnknownOption) && name != "solve":
				return inv, fmt.Errorf("%w %q", err, flag)
			case value == "":
				return inv, fmt.Errorf("%s needs a value", flag)
			case err != nil:
				return inv, err
			}
		}
	}
	return inv, nil
}

// Banner is the line that -v and -solve print. Scripts know Edax by its first words.
func Banner(version string) string {
	return fmt.Sprintf("Edax version 4.6 interface of %s %s\n", driver.Name, version)
}

// Quiet reports whether the user asked for no more than the results.
func (s Settings) Quiet() bool { return s.verbosity == 0 }
