//! The cells that foes could strike in their next turn.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::reach;
use crate::geom::{Pose, Sweep, angle_of};
use crate::hex::{Hex, HexSet};
use crate::level::Pace;
use crate::logic::TeamId;
use crate::nav::is_clear_between;
use crate::rules::{Attack, Fight};
use crate::sim::aim::{self, Target, TargetKind};
use crate::sim::allowance::full_move_points;
use crate::sim::evaluate::Evaluator;
use crate::sim::ids::UnitId;
use crate::sim::sight::is_seen_by;
use crate::sim::state::{Actor, Context, GameState, Position};
use crate::sorting::Sorting;

/// The most sight lines that one map of threats is worked out from.
const MAX_THREAT_LINES: usize = 400_000;
const MAX_THREAT_CELLS: u32 = 40;
/// How far to either side of its line a blow may pass a wall, in cell radii.
const WALL_MARGIN: f64 = 0.01;

/// Whose threats are asked about, and to whom.
#[derive(Clone, Copy)]
pub(crate) struct ThreatQuestion {
    pub team: TeamId,
    /// With none, they are the threats to any of the team's kinds.
    pub victim: Option<UnitId>,
    /// With none, they are those of every foe in sight.
    pub foe: Option<UnitId>,
}

pub(in crate::sim) fn threatened_cells(game: &GameState, question: ThreatQuestion) -> HexSet {
    let team = question.team;
    let mut victims: Vec<Actor> = match question.victim {
        Some(id) => game.units.actor(id).into_iter().collect(),
        None => game.units.members(team).filter_map(|id| game.units.actor(id)).collect(),
    };
    victims.sort_on(|victim| victim.kind);
    victims.dedup_by_key(|victim| victim.kind);

    let mut map =
        ThreatMap { game, team, cells: HexSet::default(), lines: 0, steps: FxHashMap::default() };
    for id in game.setup.teams.foes_of(team).flat_map(|foes| game.units.members(foes)) {
        let foe = game.units.actor(id).filter(|foe| is_seen_by(game, team, foe));
        if let Some(foe) = foe.filter(|_| question.foe.is_none_or(|only| only == id)) {
            map.add(&foe, &victims);
        }
    }
    map.cells
}

struct ThreatMap<'a> {
    game: &'a GameState,
    team: TeamId,
    cells: HexSet,
    lines: usize,
    /// By the attacker's kind, its attack and the victim's kind.
    steps: FxHashMap<[usize; 3], Vec<Hex>>,
}

impl ThreatMap<'_> {
    fn add(&mut self, foe: &Actor, victims: &[Actor]) {
        let game = self.game;
        let kind = game.setup.kind(foe.kind);
        let is_human = game.is_human(foe.team);
        let is_peaceful = matches!(kind.fight, Fight::Flee | Fight::Ignore) && !is_human;
        if is_peaceful || kind.acts == 0 || self.lines > MAX_THREAT_LINES {
            return;
        }
        let mut points =
            if kind.fight != Fight::Hold || is_human { full_move_points(game, foe.id) } else { 0 };
        if game.setup.pace == Pace::Steps {
            points = points.min(kind.acts - 1);
        }
        let reach = reach::as_known_to(game, self.team, foe, points);
        for (slot, attack) in kind.attacks.iter().enumerate() {
            for victim in victims {
                let key = [foe.kind, slot, victim.kind];
                let steps =
                    self.steps.remove(&key).unwrap_or_else(|| struck_steps(game, attack, victim));
                for from in reach.cells() {
                    self.add_from(foe, slot, victim, from, &steps);
                }
                self.steps.insert(key, steps);
            }
        }
    }

    fn add_from(&mut self, foe: &Actor, slot: usize, victim: &Actor, from: Hex, steps: &[Hex]) {
        let game = self.game;
        let walls = game.fog_of(self.team).map_or(&*game.ground.passage, |fog| &fog.passage);
        let conditions = &game.setup.book.rules[game.setup.book.attack(foe.kind, slot)].conditions;
        for &step in steps.iter().take(MAX_THREAT_LINES.saturating_sub(self.lines)) {
            self.lines += 1;
            let cell = from + step;
            if self.cells.contains(&cell) || walls.blocks(cell) {
                continue;
            }
            let side = step.center().perp().normalize() * WALL_MARGIN;
            let is_clear =
                |shift: DVec2| is_clear_between(walls, from, shift, step.center() + shift);
            let is_allowed = || {
                let this = game.piece(foe.id);
                let context = Context {
                    this,
                    it: game.piece(victim.id),
                    target: Some(cell),
                    team: Some(foe.team),
                };
                let evaluator = Evaluator::without_dice(game, context);
                let mut evaluator = evaluator.assuming(foe.id, from).assuming(victim.id, cell);
                evaluator.first_failure(conditions).is_none() || evaluator.has_rolled
            };
            if (is_clear(side) || is_clear(-side)) && (conditions.is_empty() || is_allowed()) {
                self.cells.insert(cell);
            }
        }
    }
}

/// The steps to the cells in which an attack could touch one of a victim's hit boxes, on open ground.
/// The victim may face the attacker, or away.
fn struck_steps(game: &GameState, attack: &Attack, victim: &Actor) -> Vec<Hex> {
    let what = TargetKind::Foe { id: victim.id, kind: victim.kind };
    let target = Target { what, position: Position::on(victim.body.cell, 0.0) };
    let size =
        aim::exposed(game, attack, &target).map(|(shape, _)| shape.reach()).fold(0.0, f64::max);
    let can_hit = |step: &Hex| {
        let angle = angle_of(step.center());
        let course = attack.course(Pose::new(DVec2::ZERO, angle - attack.bearing()));
        aim::exposed(game, attack, &target).any(|(shape, turn)| {
            let poses = [0.0, std::f64::consts::PI]
                .map(|facing| Pose::new(step.center(), angle + facing + turn));
            poses.into_iter().any(|pose| course.first_contact(&Sweep::still(shape, pose)).is_some())
        })
    };
    // The cells on a ring are at least 1.5 times its number from the centre.
    let radius = (((attack.reach() + size) / 1.5) as u32 + 1).min(MAX_THREAT_CELLS);
    Hex::ZERO.within(radius).skip(1).filter(can_hit).collect()
}
