package protocol_test

import (
	"bufio"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"outflank/protocol"
	"outflank/protocol/driver"
	"outflank/protocol/edax"
)

// Positions that the tests share.
const (
	// endgame is FFO 1: g8 wins by 18, h1 by 12.
	endgame = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
	// blocked has Black to move, and no move for Black.
	blocked = "--------X----X--XXXXXX--XXXXXX--XXOXXXX-XOXOX---XOOOOX--OOOOOO-- X"
	// toPass leaves Black blocked, with e3 and f6 open to White.
	toPass = "d3 c3 b3 b2 f5 a3 a1 c1"
	// wipeOut ends the game, 64 to 0 for Black.
	wipeOut = "f5 d6 c5 f6 e7 f4 g5 e6 e3"
)

// patience is how long a reply may take before the engine counts as hung.
const patience = 2 * time.Minute

// newConfig returns the defaults, but without the book, so that tests see searches.
func newConfig(dialect protocol.Dialect) protocol.Config {
	config := protocol.Config{Dialect: dialect, Options: driver.DefaultOptions(), Console: edax.DefaultSettings(), Stderr: io.Discard}
	config.Options.OwnBook, config.Options.Version = false, "1.2.3"
	return config
}

// converse pipes in a whole script and returns all the replies.
func converse(t testing.TB, config protocol.Config, script string) string {
	t.Helper()
	var out strings.Builder
	if err := protocol.Serve(t.Context(), strings.NewReader(script), &out, config); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// exchange is a script, and a regular expression for the whole of its replies.
type exchange struct{ name, script, want string }

func checkExchanges(t *testing.T, config protocol.Config, exchanges []exchange) {
	for _, e := range exchanges {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			mustMatch(t, converse(t, config, e.script), e.want)
		})
	}
}

func mustMatch(t testing.TB, got, want string) {
	t.Helper()
	if !regexp.MustCompile(`\A(?:` + want + `)\z`).MatchString(got) {
		t.Errorf("got:\n%s\nwant a match for:\n%s", got, want)
	}
}

// client talks to an engine a line at a time.
type client struct {
	t       testing.TB
	in      io.WriteCloser
	replies chan string
	served  chan error
}

func connect(t testing.TB, config protocol.Config) *client {
	commands, in := io.Pipe()
	replies, out := io.Pipe()
	c := &client{t, in, make(chan string, 1<<12), make(chan error, 1)}
	go func() {
		c.served <- protocol.Serve(t.Context(), commands, out, config)
		_, _ = out.Close(), commands.Close()
	}()
	go func() {
		defer close(c.replies)
		for lines := bufio.NewScanner(replies); lines.Scan(); {
			c.replies <- lines.Text()
		}
	}()
	return c
}

func (c *client) send(lines ...string) {
	c.t.Helper()
	if _, err := io.WriteString(c.in, strings.Join(lines, "\n")+"\n"); err != nil {
		c.t.Fatalf("sending %q: %v", lines, err)
	}
}

// await returns the rest of the next line that has the prefix, and the lines before it.
func (c *client) await(prefix string) (rest string, skipped []string) {
	c.t.Helper()
	for hung := time.After(patience); ; {
		select {
		case line, open := <-c.replies:
			if !open {
				c.t.Fatalf("the engine left before %q; it said %q", prefix, skipped)
			}
			if rest, ok := strings.CutPrefix(line, prefix); ok {
				return rest, skipped
			}
			skipped = append(skipped, line)
		case <-hung:
			c.t.Fatalf("no %q; the engine said %q", prefix, skipped)
		}
	}
}

// hangUp ends the input, and returns what the engine still says.
func (c *client) hangUp() (last []string) {
	c.t.Helper()
	c.in.Close()
	for hung := time.After(patience); ; {
		select {
		case line, open := <-c.replies:
			if open {
				last = append(last, line)
				continue
			}
			if err := <-c.served; err != nil {
				c.t.Error(err)
			}
			return last
		case <-hung:
			c.t.Fatal("the engine outlived its input")
		}
	}
}
