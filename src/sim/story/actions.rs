//! What each `do` sentence does. Its effects are applied before the next sentence is read.

use super::progress::Firing;
use super::script::{Line, Operand, Spot};
use super::values::{amount, cells, pieces};
use crate::hex::Hex;
use crate::sim::components::{Goal, Order, UnitId};
use crate::sim::effects::{self, Effect};
use crate::sim::{Event, News, Outcome, Sim, fog, spawn};
use crate::trigger::Form;

/// More than this in one tick cannot be read, and can come only from triggers that have run away.
const MAX_SAID_PER_TICK: usize = 100;

pub(super) fn perform(sim: &mut Sim, firing: &Firing, line: &Line) {
    use Operand::{Amount, Counter, Kind, Number, Team, Terrain, Text, Whom};
    let each = |sim: &mut Sim, whom, effect: &dyn Fn(UnitId) -> Effect| {
        let ids = pieces(sim, firing, whom);
        sim.effects.extend(ids.into_iter().map(effect));
    };
    match (line.form, &line.operands[..]) {
        (Form::Say, [Text(text)]) => {
            let said = sim.reports.events.iter().rev().take(2 * MAX_SAID_PER_TICK);
            if said.filter(|event| matches!(event, Event::Said(_))).count() < MAX_SAID_PER_TICK {
                sim.reports.events.push(Event::Said(sim.story.filled_in(text)));
            }
        }
        (Form::Objective, [Text(text)]) => sim.story.objective.clone_from(text),
        (Form::Set, &[Counter(counter), Amount(value)]) => {
            let value = amount(sim, firing, value);
            sim.story.set_counter(counter, value);
        }
        (Form::Add, &[Amount(value), Counter(counter)]) => {
            let sum = amount(sim, firing, value).saturating_add(sim.story.counters[counter]);
            sim.story.set_counter(counter, sum);
        }
        (Form::Spawn, &[ref count, Kind(kind), Operand::Spot(spot), ref team]) => {
            let count = if let Number(count) = *count { count as usize } else { 1 };
            let team = if let Team(team) = *team { team } else { spawn::usual_team(sim, kind) };
            let (place, count) = (cells(sim, firing, spot), count.min(spawn::room_for(sim, kind)));
            let free = spawn::free_cells(sim, kind, &place, count);
            sim.effects.extend(free.into_iter().map(|cell| Effect::Spawn(kind, cell, team)));
        }
        (Form::Remove, &[Whom(whom)]) => each(sim, whom, &Effect::Remove),
        (Form::Move, &[Whom(whom), Operand::Spot(spot)]) => {
            let (ids, place) = (pieces(sim, firing, whom), cells(sim, firing, spot));
            move_all(sim, &ids, &place);
        }
        (Form::Send, &[Whom(whom), Operand::Spot(spot)]) => {
            let goal = match spot {
                Spot::Area(index) => Some(Goal::Area(index)),
                _ => cells(sim, firing, spot).pop().map(Goal::Cell),
            };
            for (id, goal) in
                pieces(sim, firing, whom).into_iter().filter_map(|id| Some((id, goal?)))
            {
                send(sim, id, goal);
            }
        }
        (Form::Heal | Form::Hurt, &[Whom(whom), Amount(value)]) => {
            let value = amount(sim, firing, value).max(0);
            each(sim, whom, &|id| {
                Effect::Mend(id, if line.form == Form::Heal { value } else { -value })
            });
        }
        (Form::Turn, &[Whom(whom), Kind(kind)]) => each(sim, whom, &|id| Effect::Turn(id, kind)),
        (Form::Give, &[Whom(whom), Team(team)]) => each(sim, whom, &|id| Effect::Give(id, team)),
        (Form::Paint, &[Operand::Spot(spot), Terrain(terrain)]) => {
            let place = cells(sim, firing, spot);
            sim.effects.push(Effect::Paint(place, terrain));
        }
        (Form::Reveal, &[Operand::Spot(spot)]) => {
            let place = cells(sim, firing, spot);
            fog::reveal(sim, &place);
        }
        (Form::Play, [Text(sound)]) => {
            sim.reports.tell(News::Sound(sound.clone(), firing.this.map(|it| it.cell)))
        }
        (Form::GoTo | Form::Win | Form::Lose, operands) if sim.verdict.decreed.is_none() => {
            sim.verdict.decreed =
                Some(if line.form == Form::Lose { Outcome::Defeat } else { Outcome::Victory });
            sim.verdict.go_to = if let [Text(file)] = operands { Some(file.clone()) } else { None };
        }
        _ => {}
    }
    effects::apply(sim);
}

/// Kind by kind, since each needs other ground. Those that are there already stay.
fn move_all(sim: &mut Sim, ids: &[UnitId], place: &[Hex]) {
    let pieces = ids.iter().filter_map(|&id| sim.roster.piece(id));
    let mut pieces: Vec<_> =
        pieces.filter(|piece| place.binary_search(&piece.cell).is_err()).collect();
    pieces.sort_by_key(|piece| piece.kind);
    for group in pieces.chunk_by(|a, b| a.kind == b.kind) {
        let free = spawn::free_cells(sim, group[0].kind, place, group.len());
        sim.effects
            .extend(group.iter().zip(free).map(|(piece, cell)| Effect::Move(piece.id, cell)));
        effects::apply(sim);
    }
}

/// A human's unit goes as if the human had sent it. Any other stops to fight as its kind says.
fn send(sim: &mut Sim, id: UnitId, goal: Goal) -> Option<()> {
    let parts = sim.roster.parts(id).filter(|it| sim.rules.kinds()[it.unit.kind].can_move())?;
    if parts.brain.errand.replace(goal) == Some(goal) {
        return None;
    }
    let is_humans = sim.teams.is_human(*parts.team);
    match &mut sim.turns {
        Some(turns) if turns.team == *parts.team && is_humans => {
            turns.thinkers.push_back((id, true))
        }
        None if is_humans || parts.brain.foe.is_none() => {
            parts.orders.give(Order::Go(goal));
            parts.orders.is_own_idea = !is_humans;
        }
        _ => {}
    }
    Some(())
}
