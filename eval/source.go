package eval

import (
	"embed"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/zstd"

	"outflank/engine/board"
)

// Source gives the weights for a game, or says why it has none.
type Source func(board.Rules) (*Net, error)

//go:embed weights
var weightFiles embed.FS

// embedded loads each game's weights when they are first asked for.
var embedded = func() map[board.Rules]func() (*Net, error) {
	loaders := map[board.Rules]func() (*Net, error){}
	for size := range patterns {
		for _, variant := range []board.Variant{board.Standard, board.Anti} {
			loaders[board.Rules{Size: size, Variant: variant}] = sync.OnceValues(func() (*Net, error) {
				return readEmbedded(board.Rules{Size: size, Variant: variant})
			})
		}
	}
	return loaders
}()

// readEmbedded reads one game's weights. The standard game's are stored plain,
// for a quick start, and the others compressed, for a small program.
func readEmbedded(rules board.Rules) (*Net, error) {
	path := fmt.Sprintf("weights/%s-%s.weights", rules.Variant, rules.Size)
	if rules == board.Othello() {
		return readFile(weightFiles.Open, path)
	}
	return readFile(func(path string) (io.ReadCloser, error) {
		file, err := weightFiles.Open(path)
		if err != nil {
			return nil, err
		}
		unpacked, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return unpacked.IOReadCloser(), nil
	}, path+".zst")
}

// Embedded is the Source of the weights built into the program.
func Embedded(rules board.Rules) (*Net, error) {
	load, ok := embedded[rules]
	if !ok {
		return nil, fmt.Errorf("there are no weights for %s", rules)
	}
	return load()
}

// Open reads a weights file, and returns a Source that refuses any game but
// the file's. An empty path gives Embedded.
func Open(path string) (Source, error) {
	if path == "" {
		return Embedded, nil
	}
	n, err := readFile(os.Open, path)
	if err != nil {
		return nil, err
	}
	return func(rules board.Rules) (*Net, error) {
		if rules != n.rules {
			return nil, fmt.Errorf("%s holds weights for %s, not for %s", path, n.rules, rules)
		}
		return n, nil
	}, nil
}

func readFile[F io.ReadCloser](open func(string) (F, error), path string) (*Net, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}
