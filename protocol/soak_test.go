package protocol_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol"
	"outflank/protocol/record"
)

var soakGames = flag.Int("soak-games", 5, "games that TestSoak plays in each protocol")

// soaker is a client that has the engine play both sides, and interrupts it at random.
type soaker struct {
	*client
	rng   *rand.Rand
	game  *game.Game
	pings int
}

// interrupts decides whether this move will be interrupted. Such a search is
// given no limit that it could reach in the middle game.
func (s *soaker) interrupts() bool { return s.rng.IntN(8) == 0 }

// dawdle lets a search get some way. Sleeping would take a millisecond at least.
func (s *soaker) dawdle() {
	for until := time.Now().Add(time.Duration(s.rng.IntN(200)) * time.Microsecond); time.Now().Before(until); {
		runtime.Gosched()
	}
}

func (s *soaker) ugiMove() string {
	if len(s.game.Moves()) == 0 {
		s.send("uginewgame")
	}
	position := "position fen " + record.FEN(s.game.Position())
	if s.interrupts() {
		s.send(position, "go infinite", "isready")
		s.dawdle()
		s.send("stop")
	} else {
		s.send(position, "go depth 2")
	}
	move, _ := s.await("bestmove ")
	return move
}

func (s *soaker) gtpMove() string {
	ask := func(command string) string {
		s.send(command)
		reply, _ := s.await("= ")
		return reply
	}
	side := s.game.Position().Side().String()
	if len(s.game.Moves()) == 0 {
		ask("clear_board")
	}
	if !s.interrupts() {
		ask("time_left " + side + " 0 0")
		return ask("genmove " + side)
	}
	ask("time_left " + side + " 999999 0")
	s.send("genmove " + side)
	s.dawdle()
	return ask("# interrupt")
}

func (s *soaker) nboardMove() string {
	if moves := s.game.Moves(); len(moves) == 0 {
		s.send("set game " + (&record.Record{Game: s.game}).GGF())
	} else {
		s.send("move " + moves[len(moves)-1].String())
	}
	if s.interrupts() {
		s.send("set depth 60", []string{"go", "hint 4", "analyze"}[s.rng.IntN(3)])
		s.dawdle()
	}
	s.pings++
	s.send("set depth 2", fmt.Sprint("ping ", s.pings), "go")
	s.await(fmt.Sprint("pong ", s.pings))
	reply, _ := s.await("=== ")
	return reply[:2]
}

func (s *soaker) edaxMove() string {
	if len(s.game.Moves()) == 0 {
		s.send("init")
	}
	if s.interrupts() && s.game.Position().CanMove() {
		s.send("level 60", "hint 2")
		s.await(" depth|") // before this, stop would drop the commands
		s.dawdle()
		s.send("stop")
	}
	s.send("level 2", "go")
	move, _ := s.await("Edax plays ")
	return move
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// TestSoak is not parallel, since it measures the whole process's memory.
func TestSoak(t *testing.T) {
	for i, nextMove := range []func(*soaker) string{(*soaker).ugiMove, (*soaker).gtpMove, (*soaker).nboardMove, (*soaker).edaxMove} {
		t.Run(dialects[i].String(), func(t *testing.T) {
			config := newConfig(dialects[i])
			config.Options.Threads, config.Options.OwnBook, config.Options.Ponder = 2, true, dialects[i] != protocol.Edax
			s := &soaker{client: connect(t, config), rng: rand.New(rand.NewPCG(1, 0))}
			var settled int
			for played := range *soakGames {
				for s.game = game.New(board.Initial(board.Othello())); !s.game.Position().Over(); {
					reply := nextMove(s)
					move, err := record.ParseMove(strings.TrimSpace(reply))
					if err == nil {
						_, err = s.game.Position().Play(move)
					}
					if err != nil {
						t.Fatalf("game %d, after %v: %v", played+1, s.game.Moves(), err)
					}
					_ = s.game.Play(move)
				}
				if played == *soakGames/10 {
					settled = heapInUse()
				}
			}
			growth := heapInUse() - settled
			t.Logf("the heap grew by %d bytes over the last nine tenths of %d games", growth, *soakGames)
			if growth > 1<<20 {
				t.Error("that is too much")
			}
			s.hangUp()
		})
	}
}
