//! What the computer or the bot buys, and where it puts it.

use std::cmp::Reverse;

use fastrand::Rng;

use super::appraisal::{is_useful, worth_of};
use super::senses::skill_of;
use super::style::style_of;
use crate::fingerprint::fingerprint;
use crate::hex::Hex;
use crate::logic::{Tag, TeamId};
use crate::nav::can_see;
use crate::rules::Kind;
use crate::sim::aim::range_cells;
use crate::sim::command::Command;
use crate::sim::ids::TICKS_PER_SECOND;
use crate::sim::sight::is_seen_by;
use crate::sim::state::{GameState, Goal, Mobility};
use crate::sim::{shop, spawn_ways};
use crate::sorting::Sorting;

/// The cells that it thinks over for one purchase, when it takes the most care.
const MAX_SITES: u32 = 60;
const MAX_WAYS: usize = 8;
const MAX_WAY_CELLS: u32 = 20_000;
const MAX_FRONT_CELLS: usize = 200;
/// It stops buying at this many units, or it would fill the level with whatever is free.
const MAX_UNITS: usize = 300;
/// In real time it saves up for one kind for this long, and then thinks again.
const WISH_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// `taste` makes one buyer differ from another. With `care_percent` at 100 it looks hardest for a site.
pub(in crate::sim) fn best_purchase(
    game: &GameState,
    team: TeamId,
    taste: u64,
    care_percent: u32,
) -> Option<Command> {
    let unit_count = game.units.count(Tag::Team(team));
    let mut offers = game.setup.book.teams[team.index()].for_sale.clone();
    if offers.iter().any(|&kind| is_useful(game, kind)) {
        offers.retain(|&kind| is_useful(game, kind));
    }
    // In turns a unit now is worth more than a better one later.
    if game.turns.is_some() {
        offers.retain(|&kind| shop::check_price(game, team, kind).is_ok());
    }
    if offers.is_empty() || unit_count >= MAX_UNITS {
        return None;
    }
    let period = if game.turns.is_some() { 0 } else { game.ticks / WISH_TICKS };
    let mut dice = Rng::with_seed(fingerprint(&[taste, unit_count as u64, period.into()]));
    // Of two that catch its eye it wants the better buy, which keeps an army mixed.
    let two = [pick(&mut dice, &offers)?, pick(&mut dice, &offers)?];
    let is_choosy = game.turns.is_some() && style_of(skill_of(game, team)).is_choosy;
    let candidates = if is_choosy { offers } else { two.to_vec() };
    let kind =
        candidates.into_iter().max_by_key(|&kind| value_for_money(game, game.setup.kind(kind)))?;
    shop::check_price(game, team, kind).ok()?;
    dice.seed(fingerprint(&[
        dice.get_seed(),
        if game.turns.is_some() { 0 } else { game.ticks.into() },
    ]));
    let sites = sites(game, team, game.setup.kind(kind), &mut dice, MAX_SITES * care_percent / 100);
    let at = sites.into_iter().find(|&site| shop::check(game, team, kind, site).is_ok())?;
    Some(Command::Build { kind: game.setup.kind(kind).name.clone(), at })
}

fn pick<T: Copy>(dice: &mut Rng, all: &[T]) -> Option<T> {
    all.get(dice.u32(0..all.len().max(1) as u32) as usize).copied()
}

fn value_for_money(game: &GameState, kind: &Kind) -> i64 {
    let price: i64 = kind.price.values().map(|&amount| i64::from(amount)).sum();
    let damage_rate = |attack: &crate::rules::Attack| {
        1_000_000 * i64::from(attack.damage)
            / i64::from(attack.total_ticks() + attack.cooldown_ticks)
    };
    let worth = match game.turns {
        Some(_) => 100 * worth_of(kind, kind.health, kind.health, 100),
        None => {
            kind.attacks.iter().map(damage_rate).max().unwrap_or(0) * i64::from(range_cells(kind))
        }
    };
    worth / price.max(1)
}

/// Some cells to build on, best first. A unit that stays put wants the most of the foes' way in range,
/// and any other wants to be near it.
fn sites(game: &GameState, team: TeamId, kind: &Kind, dice: &mut Rng, count: u32) -> Vec<Hex> {
    let front = front(game, team);
    let range = range_cells(kind);
    let mut sites: Vec<Hex> = Vec::new();
    match shop::sites(game, team) {
        Some(mut allowed) => {
            allowed.retain(|&cell| game.ground.holder(cell).is_none());
            while sites.len() < count.max(1) as usize && !allowed.is_empty() {
                sites.push(allowed.swap_remove(dice.u32(0..allowed.len() as u32) as usize));
            }
        }
        None => {
            let own =
                game.units.members(team).filter_map(|id| game.piece(id)).map(|piece| piece.cell);
            let anchors: Vec<Hex> =
                own.take(MAX_FRONT_CELLS).chain(front.iter().copied()).collect();
            for _ in 0..count.max(1) {
                let Some(anchor) = pick(dice, &anchors) else { break };
                sites.extend(pick(dice, &Vec::from_iter(anchor.within(range.clamp(2, 4)))));
            }
        }
    }
    sites.sort_on(|&site| {
        let in_range = front.iter().filter(|cell| !kind.can_move() && cell.distance(site) <= range);
        let covered = in_range.filter(|&&cell| can_see(&game.ground.passage, site, cell)).count();
        (Reverse(covered), front.iter().map(|cell| cell.distance(site)).min())
    });
    sites
}

/// The cells that foes will come along or, if no trigger says, where those in sight stand.
fn front(game: &GameState, team: TeamId) -> Vec<Hex> {
    let middle = |goal: Goal| {
        let cells = spawn_ways::cells_of(game, goal);
        cells.get(cells.len() / 2).copied()
    };
    let mut front = Vec::new();
    for way in
        spawn_ways::all(game).into_iter().filter(|way| game.are_foes(team, way.team)).take(MAX_WAYS)
    {
        let Some((from, to)) = middle(way.from).zip(middle(way.to)) else { continue };
        let path =
            game.searches.with_finder(&game.ground, Mobility::plain(way.mover), |finder, level| {
                finder.find_afresh(level, from, to, MAX_WAY_CELLS)
            });
        front.extend(path.and_then(Result::ok).map_or(Vec::new(), |path| path.cells));
    }
    if front.is_empty() {
        let foes = game.setup.teams.foes_of(team).flat_map(|foes| game.units.members(foes));
        let seen =
            foes.filter_map(|id| game.units.actor(id)).filter(|foe| is_seen_by(game, team, foe));
        front.extend(
            seen.map(|foe| foe.body.cell).take(MAX_FRONT_CELLS).chain(game.ground.level.goal()),
        );
    }
    front
}
