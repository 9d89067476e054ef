package main

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"outflank/engine/game"
	"outflank/protocol/match/client"
)

func TestParseEngine(t *testing.T) {
	for text, want := range map[string]client.Spec{
		"": {Name: "outflank", Protocol: client.UGI},
		"cmd=./ntest x, dir=peers/ntest, proto=NBoard, depth=12,": {
			Name: "ntest", Command: []string{"./ntest", "x"}, Dir: "peers/ntest", Protocol: client.NBoard, Limits: client.Limits{Depth: 12},
		},
		`name="a, b",cmd="'my engine' -x 1,2",option.Hash Size=a=b,level=3`: {
			Name: "a, b", Command: []string{"my engine", "-x", "1,2"}, Protocol: client.UGI, Level: 3,
			Options: []client.Option{{Name: "Hash Size", Value: "a=b"}},
		},
		`cmd="my engine" "1,2",tc=1m+10ms,movetime=0.5,nodes=9`: {
			Name: "my engine", Command: []string{"my engine", "1,2"}, Protocol: client.UGI,
			Limits: client.Limits{Clock: game.TimeControl{Main: time.Minute, Increment: 10 * time.Millisecond}, MoveTime: time.Second / 2, Nodes: 9},
		},
	} {
		got, err := parseEngine(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
	for _, text := range []string{"cmd=a,b", `name="a`, "cmd=", "cmd='a", "tc=0+1", "tc=1+", "level=9", "proto=uci", "option.=1", "option.A=1\nquit"} {
		if _, err := parseEngine(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzParseEngine(f *testing.F) {
	f.Add(`name="a,b",cmd=x 'y z',tc=1+0.1,option.Hash=1`)
	f.Fuzz(func(t *testing.T, text string) {
		if spec, err := parseEngine(text); err == nil && (spec.Name == "" || spec.Protocol == "") {
			t.Errorf("%q gives %+v", text, spec)
		}
	})
}
