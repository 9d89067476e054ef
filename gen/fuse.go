package main

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// broadcasting lists the instructions that can broadcast their first vector
// operand from memory themselves.
var broadcasting = []string{"VPANDQ", "VPANDNQ", "VPXORQ", "VPADDQ", "VPMINUQ", "VPMULUDQ", "VPTERNLOGQ", "VGF2P8AFFINEQB"}

// fuseBroadcasts folds each 512-bit broadcast that is used once into its user.
func fuseBroadcasts(f *ir.Function) {
	users := map[reg.ID][]*ir.Instruction{}
	for _, i := range f.Instructions() {
		for _, r := range i.InputRegisters() {
			users[r.ID()] = append(users[r.ID()], i)
		}
	}
	f.Nodes = slices.DeleteFunc(f.Nodes, func(n ir.Node) bool {
		load, ok := n.(*ir.Instruction)
		if !ok || load.Opcode != "VPBROADCASTQ" || !operand.IsMem(load.Operands[0]) || !operand.IsZMM(load.Operands[1]) {
			return false
		}
		from, to := load.Operands[0], load.Operands[1].(reg.Register)
		if len(users[to.ID()]) != 1 {
			return false
		}
		user := users[to.ID()][0]
		first := slices.IndexFunc(user.Operands, operand.IsZMM)
		if !slices.Contains(broadcasting, user.Opcode) || user.Operands[first] != to {
			return false
		}
		user.Operands[first], user.Inputs[slices.Index(user.Inputs, op(to))] = from, from
		user.Suffixes = append(user.Suffixes, "BCST")
		return true
	})
}
