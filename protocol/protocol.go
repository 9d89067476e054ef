// Package protocol is the engine's conversation with a client: it reads lines,
// picks the dialect, and has a driver run them.
package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.uber.org/zap"

	"outflank/protocol/driver"
	"outflank/protocol/edax"
	"outflank/protocol/gtp"
	"outflank/protocol/nboard"
	"outflank/protocol/ugi"
)

// Dialect names a protocol.
type Dialect uint8

// The dialects. Auto lets the client's first line decide.
const (
	Auto Dialect = iota
	UGI
	GTP
	NBoard
	Edax
)

var dialectNames = []string{"auto", "ugi", "gtp", "nboard", "edax"}

// String returns the dialect's name.
func (d Dialect) String() string { return dialectNames[d] }

// ParseDialect reads a name in any letter case. It refuses Edax's, which comes
// with a command line of its own.
func ParseDialect(name string) (Dialect, error) {
	names := dialectNames[:Edax]
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return Dialect(i), nil
	}
	return Auto, fmt.Errorf("unknown protocol %q: want one of %s", name, strings.Join(names, ", "))
}

// Config says how to talk and how to play.
type Config struct {
	Dialect Dialect
	Options driver.Options
	// Columns is how GTP spells the columns of a 10x10 board.
	Columns gtp.Columns
	// Console has the settings of the Edax dialect, and Stderr takes its warnings.
	Console edax.Settings
	Stderr  io.Writer
	// Log gets every line at debug level.
	Log *zap.Logger
}

// Serve answers the commands from in on out, until the client quits or its input
// ends. An error says why it stopped short of that, in which case a read of in may
// still be under way.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	d, err := driver.New(ctx, config.Options, out, config.Log)
	if err != nil {
		return err
	}
	defer d.Close()
	readErr := make(chan error, 1)
	go func() {
		readErr <- (&listener{config: config, driver: d}).listen(in)
		d.EndInput()
	}()
	if err := d.Run(); err != nil {
		return err
	}
	return <-readErr
}

// listener submits lines to a driver, in the dialect that they are in.
type listener struct {
	config  Config // its Dialect is the one in use
	driver  *driver.Driver
	dialect driver.Dialect // nil until one is picked
}

func (l *listener) listen(in io.Reader) error {
	defer l.hangUp()
	if l.config.Dialect != Auto {
		l.speak(l.config.Dialect)
	}
	for line, err := range lines(in) {
		if err != nil && !errors.Is(err, errLongLine) {
			return err
		}
		if l.dialect == nil && err == nil && isBlank(line) {
			continue
		}
		if next := follow(l.config.Dialect, line); next != l.config.Dialect {
			l.speak(next)
		}
		if dialect := l.dialect; err != nil {
			l.driver.Queue(func(ctx context.Context) { dialect.Refuse(ctx, err) })
		} else if !l.driver.Submit(dialect, line) {
			break
		}
	}
	return nil
}

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// follow returns the dialect that a line is in, given that of the lines before it.
func follow(current Dialect, line string) Dialect {
	if current != Auto && current != Edax {
		return current
	}
	switch word, _ := driver.CutWord(line); {
	case word == "nboard":
		return NBoard
	case word == "protocol_version", current == Auto && gtp.Recognizes(line):
		return GTP
	case current == Auto:
		return UGI
	}
	return current
}

// hangUp gives the console, which leaves its prompt's line open, the last word.
func (l *listener) hangUp() {
	if console, ok := l.dialect.(*edax.Console); ok {
		l.driver.Queue(console.End)
	}
}

func (l *listener) speak(dialect Dialect) {
	l.hangUp()
	switch l.config.Dialect = dialect; dialect {
	case GTP:
		l.dialect = gtp.New(l.driver, l.config.Columns)
	case NBoard:
		l.dialect = nboard.New(l.driver)
	case Edax:
		l.dialect = edax.New(l.driver, l.config.Console, l.config.Stderr)
	default:
		l.dialect = ugi.New(l.driver)
	}
	l.driver.Queue(l.dialect.Begin)
}
