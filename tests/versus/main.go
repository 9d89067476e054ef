// Versus times Outflank's exact solver beside an installed Edax.
//
//	make build
//	go run ./tests/versus --edax PATH --eval-file eval.dat --edax-hash 22 ffo-40-59.obf
//
// The two take turns on each OBF file, so that both meet the same load. Every
// score is checked: Outflank's against the file, and Edax's against Outflank's.
// The figure is the ratio of CPU times, each less the program's start-up.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/pflag"
)

type config struct {
	outflank, weights string
	hashMB            int
	edax, evalFile    string
	edaxHashBits      int
	threads           int
	rounds, every     int
}

func main() {
	var cfg config
	pflag.StringVar(&cfg.outflank, "outflank", "bin/outflank", "`PATH` of Outflank")
	pflag.StringVar(&cfg.weights, "weights", "", "Outflank's weights `FILE` (default: the embedded ones)")
	pflag.IntVar(&cfg.hashMB, "hash", 0, "Outflank's tables in `MB` (default: its own choice)")
	pflag.StringVar(&cfg.edax, "edax", "edax", "`PATH` of Edax")
	pflag.StringVar(&cfg.evalFile, "eval-file", "data/eval.dat", "Edax's weights `FILE`")
	pflag.IntVar(&cfg.edaxHashBits, "edax-hash", 22,
		"Edax's table size in `BITS`; it is wiped for each problem, so 17 is best up to 18 empties")
	pflag.IntVar(&cfg.threads, "threads", 1, "threads for each program")
	pflag.IntVar(&cfg.rounds, "rounds", 3, "how often each program solves each file")
	pflag.IntVar(&cfg.every, "every", 1, "take every `K`th problem, from the first")
	pflag.Parse()
	log.SetFlags(0)
	if pflag.NArg() == 0 || min(cfg.threads, cfg.rounds, cfg.every) < 1 {
		log.Printf("Usage: versus [flags] FILE...\n%s", pflag.CommandLine.FlagUsages())
		os.Exit(2)
	}
	if err := run(cfg, pflag.Args()); err != nil {
		log.Fatal("versus: ", err)
	}
}

func run(cfg config, files []string) error {
	version, err := exec.Command(cfg.outflank, "--version").Output()
	if err != nil {
		return err
	}
	fmt.Printf("%s (family %d, model %d), threads: %d\n%s",
		cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model, cfg.threads, version)
	for _, file := range files {
		problems, err := readProblems(file, cfg.every)
		if err != nil {
			return err
		}
		fmt.Printf("\n%s: %d problems\n", filepath.Base(file), len(problems))
		if err := compare([2]solver{cfg.outflankSolver(), cfg.edaxSolver()}, problems, cfg.rounds); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// readProblems returns every nth of an OBF file's lines, without blanks and comments.
func readProblems(path string, every int) ([]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var problems []string
	count := 0
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '%' || line[0] == '#' {
			continue
		}
		if count%every == 0 {
			problems = append(problems, line)
		}
		count++
	}
	if count == 0 {
		return nil, errors.New(path + " holds no problem")
	}
	return problems, nil
}

// compare prints a line for each round, and then the median ratio with its spread.
func compare(solvers [2]solver, problems []string, rounds int) error {
	var ratios []float64
	for round := range rounds {
		var runs [2]measurement
		for turn := range solvers {
			i := (round + turn) % 2 // neither always goes first
			var err error
			if runs[i], err = solvers[i].measure(problems); err != nil {
				return fmt.Errorf("%s: %w", solvers[i].name, err)
			}
		}
		ours, theirs := runs[0], runs[1]
		for i, problem := range problems {
			if ours.scores[i] != theirs.scores[i] {
				return fmt.Errorf("the scores differ, %+d and Edax's %+d: %s", ours.scores[i], theirs.scores[i], problem)
			}
		}
		if min(ours.cpu, theirs.cpu) <= 0 {
			return errors.New("the problems are too quick to time")
		}
		ratios = append(ratios, ours.cpu.Seconds()/theirs.cpu.Seconds())
		fmt.Printf("  Outflank %s | Edax %s | %.3f\n", ours, theirs, ratios[round])
	}
	slices.Sort(ratios)
	fmt.Printf("  CPU time against Edax: median %.3f, from %.3f to %.3f; every score agrees\n",
		(ratios[(rounds-1)/2]+ratios[rounds/2])/2, ratios[0], ratios[rounds-1])
	return nil
}
