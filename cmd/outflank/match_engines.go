package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"outflank/engine"
	"outflank/engine/game"
	"outflank/protocol/match/client"
)

// limitKeys are the limits of a match, which are both flags and keys of --engine.
type limitKeys struct {
	clock  game.TimeControl
	search *engine.Limits
	level  *int
}

func (c *call) addLimitKeys() *limitKeys {
	k := &limitKeys{}
	c.flags.Func("tc", "play on the clock `MAIN[+INCREMENT]`, such as 10+0.1", func(text string) (err error) {
		k.clock, err = parseTimeControl(text)
		return err
	})
	k.search, k.level = c.addLimitFlags(), c.addLevelFlag(0)
	return k
}

func (k *limitKeys) limits() client.Limits {
	return client.Limits{Clock: k.clock, MoveTime: k.search.MoveTime, Depth: k.search.Depth, Nodes: k.search.Nodes}
}

// parseEngines reads the two --engine flags. common holds the limits given as flags.
func parseEngines(texts []string, common *limitKeys) (specs [2]client.Spec, err error) {
	if len(texts) != len(specs) {
		return specs, errors.New("a match needs --engine twice")
	}
	for i, text := range texts {
		if specs[i], err = parseEngine(text); err != nil {
			return specs, fmt.Errorf("invalid --engine %q: %w", text, err)
		}
		if spec := &specs[i]; spec.Limits == (client.Limits{}) {
			spec.Limits, spec.Level = common.limits(), cmp.Or(spec.Level, *common.level)
		}
	}
	if specs[0].Name == specs[1].Name {
		specs[0].Name += "-1"
		specs[1].Name += "-2"
	}
	return specs, nil
}

func parseEngine(text string) (spec client.Spec, err error) {
	if strings.ContainsAny(text, "\r\n") {
		return spec, errors.New("it holds a line break")
	}
	fields, err := splitOutsideQuotes(text)
	if err != nil {
		return spec, err
	}
	keys := newCall(nil)
	limits := keys.addLimitKeys()
	spec.Protocol = client.UGI
	for _, field := range fields {
		key, value, paired := strings.Cut(unquote(field), "=")
		key, value = strings.TrimSpace(key), unquote(value)
		option, isOption := strings.CutPrefix(key, "option.")
		switch {
		case !paired:
			err = errors.New("want KEY=VALUE; a value that holds a comma goes in double quotes")
		case key == "name":
			spec.Name = value
		case key == "cmd":
			if spec.Command, err = shlex.Split(value); err == nil && len(spec.Command) == 0 {
				err = errors.New("it is empty")
			}
		case key == "dir":
			spec.Dir = value
		case key == "proto":
			spec.Protocol, err = client.ParseProtocol(value)
		case isOption && option != "":
			spec.Options = append(spec.Options, client.Option{Name: option, Value: value})
		case keys.flags.Lookup(key) != nil:
			err = keys.flags.Lookup(key).Value.Set(value)
		default:
			err = errors.New("no such key")
		}
		if err != nil {
			return spec, fmt.Errorf("%s: %w", key, err)
		}
	}
	spec.Limits, spec.Level = limits.limits(), *limits.level
	if spec.Name == "" {
		spec.Name = filepath.Base(append(spec.Command, "outflank")[0])
	}
	return spec, nil
}

// splitOutsideQuotes splits text at each comma that is not within double quotes.
func splitOutsideQuotes(text string) ([]string, error) {
	if strings.Count(text, `"`)%2 != 0 {
		return nil, errors.New("a double quote is not closed")
	}
	var fields []string
	begin, quoted := 0, false
	for i, r := range text + "," {
		if quoted = quoted != (r == '"'); r == ',' && !quoted {
			fields, begin = append(fields, text[begin:i]), i+1
		}
	}
	return slices.DeleteFunc(fields, func(field string) bool { return strings.TrimSpace(field) == "" }), nil
}

// unquote strips the quotes that enclose a whole value, and leaves others for cmd to use.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	if strings.Count(text, `"`) == 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}
