package driver

import (
	"go.uber.org/zap"

	"outflank/engine"
	"outflank/engine/board"
)

// ponder is the engine's last move. Some clients never send it back, so the
// opponent may be thinking while the game in hand stands before or after it.
type ponder struct{ before, after board.Position }

func (d *Driver) planPondering(before board.Position, move board.Square) {
	after, err := before.Play(move)
	if err == nil && d.opts.Ponder && d.opts.Level == engine.FullStrength && !after.Over() {
		d.ponder = &ponder{before, after}
	}
}

// thinkAhead fills the engine's tables by searching the opponent's position,
// until a command comes. It goes on after any that leaves the opponent on move.
func (d *Driver) thinkAhead() {
	if d.ponder == nil {
		return
	}
	if now := d.Game.Position(); !d.opts.Ponder || now != d.ponder.before && now != d.ponder.after {
		d.ponder = nil
		return
	}
	ctx, cancel := d.queue.while(d.queue.session, d.queue.idle)
	defer cancel()
	if ctx.Err() != nil {
		return
	}
	// The next search that is asked for will report any error.
	result, _ := d.engine.Search(ctx, engine.Request{Position: d.ponder.after}, nil)
	d.log.Debug("pondered", zap.Int("depth", result.Depth), zap.Uint64("nodes", result.Nodes))
	if ctx.Err() == nil {
		d.ponder = nil // solved
	}
}
