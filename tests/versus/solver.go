package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// solver is a program that solves the OBF file named by its last argument.
type solver struct {
	name    string
	command []string
	env     []string
	// parse reads one line of output, and reports whether it is an answer.
	parse func(line []byte) (answer, bool)
}

type answer struct {
	Score int    `json:"score"`
	Nodes uint64 `json:"nodes"`
}

func (cfg config) outflankSolver() solver {
	command := []string{cfg.outflank, "solve", "--json", "--threads", strconv.Itoa(cfg.threads), "--weights", cfg.weights}
	if cfg.hashMB > 0 {
		command = append(command, "--hash", strconv.Itoa(cfg.hashMB))
	}
	return solver{name: "Outflank", command: command, parse: func(line []byte) (a answer, ok bool) {
		ok = json.Unmarshal(line, &a) == nil
		return a, ok
	}}
}

func (cfg config) edaxSolver() solver {
	// A row is: number|depth score time nodes. A selective depth ends in @N% and does not match.
	row := regexp.MustCompile(`^ *\d+\| *\d+ +([-+]\d+) +[\d:.]+ +(\d+)`)
	return solver{
		name: "Edax",
		command: []string{
			cfg.edax, "-eval-file", cfg.evalFile, "-book-usage", "off", "-ponder", "off",
			"-n", strconv.Itoa(cfg.threads), "-l", "60", "-h", strconv.Itoa(cfg.edaxHashBits), "-solve",
		},
		env: []string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}, // huge pages, which Outflank has too
		parse: func(line []byte) (a answer, ok bool) {
			fields := row.FindSubmatch(line)
			if fields == nil {
				return a, false
			}
			_, err := fmt.Sscanf(string(fields[1])+" "+string(fields[2]), "%d %d", &a.Score, &a.Nodes)
			return a, err == nil
		},
	}
}

// measurement is what solving a list of problems gave and cost.
type measurement struct {
	scores    []int
	nodes     uint64
	cpu, wall time.Duration
}

func (m measurement) String() string {
	return fmt.Sprintf("%7.3f s CPU %7.3f s wall %8.1f M nodes", m.cpu.Seconds(), m.wall.Seconds(), float64(m.nodes)/1e6)
}

// measure solves the problems, and takes off what it costs to solve a trivial one.
func (s solver) measure(problems []string) (measurement, error) {
	startUp, err := s.solve([]string{strings.Repeat("X", 62) + "O- X; H8:+64;"})
	if err != nil {
		return measurement{}, err
	}
	m, err := s.solve(problems)
	m.cpu -= startUp.cpu
	m.wall -= startUp.wall
	return m, err
}

func (s solver) solve(problems []string) (m measurement, err error) {
	file, err := os.CreateTemp("", "versus-*.obf")
	if err != nil {
		return m, err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, strings.Join(problems, "\n"))
	if err := errors.Join(err, file.Close()); err != nil {
		return m, err
	}

	var stderr bytes.Buffer
	cmd := exec.Command(s.command[0], append(s.command[1:], file.Name())...)
	cmd.Env, cmd.Stderr = append(os.Environ(), s.env...), &stderr
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return m, fmt.Errorf("%w\n%s", err, &stderr)
	}
	m.wall, m.cpu = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	for line := range bytes.Lines(out) {
		if a, ok := s.parse(line); ok {
			m.scores, m.nodes = append(m.scores, a.Score), m.nodes+a.Nodes
		}
	}
	if len(m.scores) != len(problems) {
		return m, fmt.Errorf("%d exact answers to %d problems\n%s", len(m.scores), len(problems), &stderr)
	}
	return m, nil
}
