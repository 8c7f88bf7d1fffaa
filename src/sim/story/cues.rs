//! Finds the triggers that this tick has set off, in the order of the events and then of the files.

use rustc_hash::FxHashSet;

use super::progress::{Firing, Happening, MAX_WAITING, period};
use super::script::{Cue, Operand, Script, Spot, Whom};
use crate::hex::Hex;
use crate::sim::Sim;
use crate::sim::components::UnitId;
use crate::sim::crowd::Crowd;
use crate::sim::roster::{Piece, Tag};
use crate::trigger::Form;

/// In real time, each `sees` is looked at once in this many ticks.
const LOOK_EVERY_TICKS: u64 = 6;

pub(super) fn gather(sim: &mut Sim, script: &Script) {
    let mut stirred = FxHashSet::from_iter([Cue::EachTick]);
    let mut happenings = std::mem::take(&mut sim.story.happenings);
    // Within a tick, units move before blows land.
    let first_new = sim.story.carried_over.min(happenings.len());
    let steps = sim.ground.steps.drain(..).map(|(id, from, to)| Happening::Step(id, from, to));
    happenings.splice(first_new..first_new, steps);
    for happening in happenings {
        hear(sim, script, happening, &mut stirred);
    }
    look(sim, script);
    ring_timers(sim, script);
    let mut watchful: Vec<usize> =
        stirred.iter().flat_map(|&cue| script.listening(cue)).copied().collect();
    watchful.sort_unstable();
    watchful.dedup();
    for rule in watchful {
        for_each_owner(sim, script, rule, None);
    }
}

fn hear(
    sim: &mut Sim,
    script: &Script,
    happening: Happening,
    stirred: &mut FxHashSet<Cue>,
) -> Option<()> {
    let mut stir = |cue: Cue| stirred.extend(script.listeners.contains_key(&cue).then_some(cue));
    match happening {
        Happening::Start(piece) => {
            for &rule in script.listening(Cue::Start(piece.map(|it| it.kind))) {
                sim.story.start(rule, piece, &sim.ground.level);
            }
        }
        Happening::Step(id, from, to) => {
            let spots = |cell: Hex| script.spots.get(&cell).map_or(&[][..], Vec::as_slice);
            let (left, entered, thing) = (spots(from), spots(to), sim.ground.thing_at(to));
            if left.is_empty() && entered.is_empty() && thing.is_none() && !script.heeds_any_step {
                return None;
            }
            let walker = Piece { cell: to, ..sim.roster.piece(id)? };
            for (cell, spots, others, cue) in [
                (from, left, entered, Cue::Leaves as fn(Spot) -> Cue),
                (to, entered, left, Cue::Enters),
            ] {
                let crossed = || spots.iter().copied().filter(|spot| !others.contains(spot));
                crossed().chain([Spot::This]).for_each(|spot| stir(Cue::Traffic(spot)));
                let under = sim.ground.thing_at(cell).and_then(|thing| sim.roster.piece(thing.id));
                set_off(
                    sim,
                    script,
                    crossed().chain(under.map(|_| Spot::This)).map(cue),
                    walker,
                    under,
                );
            }
            let touched = sim.roster.piece(thing?.id)?;
            set_off(sim, script, touched.tags().map(Cue::Touches), walker, Some(touched));
        }
        Happening::Touch(toucher, touched) => {
            set_off(sim, script, touched.tags().map(Cue::Touches), toucher, Some(touched));
        }
        Happening::Hit(victim, by) => {
            victim.tags().for_each(|tag| stir(Cue::Health(tag)));
            let tags = victim.tags().filter(|&tag| tag != Tag::Anyone || victim.team.is_some());
            set_off(sim, script, tags.map(Cue::Hit), victim, by);
        }
        Happening::Death(victim, by) => {
            set_off(sim, script, victim.tags().map(Cue::Dies), victim, by)
        }
        Happening::Healing(piece) => piece.tags().for_each(|tag| stir(Cue::Health(tag))),
        Happening::Recount(piece) => piece.tags().for_each(|tag| stir(Cue::Census(tag))),
        Happening::Count(index) => stir(Cue::Counter(index)),
    }
    Some(())
}

fn set_off(
    sim: &mut Sim,
    script: &Script,
    cues: impl Iterator<Item = Cue>,
    subject: Piece,
    object: Option<Piece>,
) {
    let mut rules: Vec<usize> = cues.flat_map(|cue| script.listening(cue)).copied().collect();
    rules.sort_unstable();
    rules.into_iter().for_each(|rule| offer(sim, script, rule, subject, object));
}

/// Queues a rule if its `when` speaks of this subject. If that is `this`, then `it` is the other party.
fn offer(sim: &mut Sim, script: &Script, index: usize, subject: Piece, object: Option<Piece>) {
    let rule = &script.rules[index];
    let Some([Operand::Whom(whom), rest @ ..]) = rule.when.as_ref().map(|when| &when.operands[..])
    else {
        return;
    };
    let is_about_object = matches!(rest, [Operand::Whom(Whom::This) | Operand::Spot(Spot::This)]);
    if !rule.tag_of(*whom).is_some_and(|tag| subject.has(tag)) {
    } else if *whom == Whom::This {
        sim.story.queue(Firing { rule: index, this: Some(subject), it: object.or(Some(subject)) });
    } else if !is_about_object {
        for_each_owner(sim, script, index, Some(subject));
    } else if object.is_some_and(|object| Some(object.kind) == rule.owner) {
        sim.story.queue(Firing { rule: index, this: object, it: Some(subject) });
    }
}

fn for_each_owner(sim: &mut Sim, script: &Script, rule: usize, it: Option<Piece>) {
    let Some(kind) = script.rules[rule].owner else {
        return sim.story.queue(Firing { rule, this: None, it });
    };
    let room = MAX_WAITING - sim.story.firings.len();
    for &id in sim.roster.tagged(Tag::Kind(kind)).iter().take(room) {
        sim.story.queue(Firing { rule, this: sim.roster.piece(id), it });
    }
}

/// `sees` fires when a unit begins to have in sight any of those that it names.
fn look(sim: &mut Sim, script: &Script) {
    let every = if sim.turns.is_some() { 1 } else { LOOK_EVERY_TICKS };
    let first = ((sim.story.clock + every - 1) % every) as usize;
    for (watch, (seer, seen, rules)) in
        script.watches.iter().enumerate().skip(first).step_by(every as usize)
    {
        let (seers, seen) = (sim.roster.tagged(*seer), sim.roster.tagged(*seen));
        if seers.is_empty() || rules.iter().all(|rule| sim.story.spent.contains(rule)) {
            continue;
        }
        let crowd: Crowd =
            seen.iter().filter_map(|&id| Some((id, sim.roster.piece(id)?.cell))).collect();
        let mut sightings: Vec<(Piece, UnitId)> = Vec::new();
        for piece in seers.iter().filter_map(|&id| sim.roster.piece(id)) {
            let sight_cells = sim.rules.sight_cells_of(piece.kind);
            match crowd.nearest_in_sight(&sim.ground.passage, (piece.id, piece.cell), sight_cells) {
                Some(other) if sim.story.seeing.insert((watch, piece.id)) => {
                    sightings.push((piece, other))
                }
                Some(_) => {}
                None => drop(sim.story.seeing.remove(&(watch, piece.id))),
            }
        }
        for (seer, other) in sightings {
            rules.iter().for_each(|&rule| offer(sim, script, rule, seer, sim.roster.piece(other)));
        }
    }
}

fn ring_timers(sim: &mut Sim, script: &Script) {
    let mut due = Vec::new();
    for (timers, now) in sim.story.timers.iter_mut().zip([sim.story.clock, sim.story.round.into()])
    {
        while let Some(&(time, index, owner)) = timers.first().filter(|timer| timer.0 <= now) {
            timers.pop_first();
            let this = owner.and_then(|id| sim.roster.piece(id));
            let Some(when) =
                script.rules[index].when.as_ref().filter(|_| this.is_some() == owner.is_some())
            else {
                continue;
            };
            if let (Form::EverySeconds | Form::EveryTurns, Some((_, length))) =
                (when.form, period(when, &sim.ground.level))
            {
                timers.insert((time + length, index, owner));
            }
            due.push(Firing { rule: index, this, it: None });
        }
    }
    due.sort_by_key(|firing| firing.rule);
    due.into_iter().for_each(|firing| sim.story.queue(firing));
}
