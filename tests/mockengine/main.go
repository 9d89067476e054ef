// Mockengine is an opponent for tests of the match runner. It plays random
// legal moves in UGI, GTP or NBoard, is as fussy as real engines are, and
// commits a fault when told to.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

type mock struct {
	proto, fault, pids string
	// skips refuses a written pass; otherwise one that is left out is refused.
	skips       bool
	burn, sleep time.Duration
	game        *game.Game
}

func main() {
	m := &mock{game: game.New(board.Initial(board.Othello()))}
	flag.StringVar(&m.proto, "proto", "ugi", "ugi, gtp or nboard")
	flag.StringVar(&m.fault, "fault", "", "what to do in place of a move as White")
	flag.StringVar(&m.pids, "pids", "", "append the process's number, and that of a child it starts, to this file")
	flag.BoolVar(&m.skips, "skips", false, "refuse written passes")
	flag.DurationVar(&m.burn, "burn", 0, "stay busy this long on each move")
	flag.DurationVar(&m.sleep, "sleep", 0, "sleep this long on each move")
	flag.Parse()
	if m.fault == "linger" {
		time.Sleep(time.Minute)
	}
	if m.pids != "" {
		m.startChild()
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		switch {
		case words[0] == "quit":
			return
		case m.proto == "gtp":
			m.gtp(words)
		case m.proto == "nboard":
			m.nboard(words)
		default:
			m.ugi(words)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (m *mock) startChild() {
	child := exec.Command(os.Args[0], "-fault", "linger")
	child.Stdout = os.Stdout
	must(0, child.Start())
	file := must(os.OpenFile(m.pids, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666))
	must(fmt.Fprintln(file, os.Getpid(), child.Process.Pid))
}

func (m *mock) play(text string) {
	move, _, err := record.ParseNotedMove(text)
	must(0, err)
	if m.game.Position().MustPass() && m.skips == (move == board.Pass) {
		log.Fatalf("%s is not how I take a pass", text)
	}
	must(0, m.game.Play(move))
}

// choose depends on the position alone, so that games repeat.
func (m *mock) choose() string {
	p := m.game.Position()
	if p.MustPass() && m.skips {
		p = p.WithSide(p.Side().Other())
	}
	for began := time.Now(); time.Since(began) < m.burn; {
		continue
	}
	time.Sleep(m.sleep)
	if m.fault != "" && p.Side() == board.White {
		return m.misbehave()
	}
	moves := p.Moves()
	return moves[rand.New(rand.NewPCG(p.Board().Own.Lo, p.Board().Opp.Lo)).IntN(len(moves))].String()
}

func (m *mock) misbehave() string {
	switch m.fault {
	case "crash":
		log.Fatal("out of discs")
	case "hang":
		time.Sleep(time.Minute)
	case "close":
		os.Stdout.Close()
		time.Sleep(time.Minute)
	case "flood", "endless-line":
		text := strings.Repeat("chatter ", 1000)
		if m.fault == "flood" {
			text += "\n"
		}
		for {
			fmt.Print(text)
		}
	}
	return m.fault
}

func (m *mock) ugi(words []string) {
	switch words[0] {
	case "ugi":
		fmt.Print("id name mock\r\nugiok\r\n")
	case "isready":
		fmt.Println("readyok")
	case "position":
		setUp, moves, _ := strings.Cut(strings.Join(words, " "), " moves ")
		start := board.Initial(board.Othello())
		if fen, ok := strings.CutPrefix(setUp, "position fen "); ok {
			start = must(record.ParseBoard(fen, board.Othello()))
		}
		m.game = game.New(start)
		for move := range strings.FieldsSeq(moves) {
			m.play(move)
		}
	case "go":
		fmt.Printf("info depth 1 score cp -125\ninfo multipv 2 score cp -900\nbestmove %s ponder a1\n", m.choose())
	}
}

func (m *mock) gtp(words []string) {
	reply := "="
	switch words[0] {
	case "list_commands":
		reply = "a banner\n= play\ngenmove\ntime_settings\ntime_left"
	case "clear_board":
		m.game = game.New(board.Initial(board.Othello()))
	case "play":
		if m.skips && words[2] == "pass" {
			reply = "? syntax error"
		} else {
			m.playAs(words[1], words[2])
		}
	case "genmove":
		move := m.choose()
		if reply = "= " + strings.ToUpper(move); move != m.fault {
			m.playAs(words[1], move)
		}
	}
	fmt.Print(reply, "\n\n")
}

func (m *mock) playAs(color, move string) {
	if m.play(move); m.game.Position().Side().Other().String() != color {
		log.Fatalf("%s is not %s's move", move, color)
	}
}

func (m *mock) nboard(words []string) {
	switch words[0] {
	case "ping":
		fmt.Println("pong", words[1])
	case "set":
		if words[1] == "game" {
			m.game = must(record.Parse(strings.Join(words[2:], " "), record.Defaults{})).Game
		}
	case "move":
		m.play(words[1])
	case "go":
		fmt.Printf("status thinking\n=== %s -1.25 0.0\n", m.choose())
	}
}
