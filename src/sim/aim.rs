//! Whether an attack would land, judged by its real shape, and which way to aim it.

use glam::DVec2;

use super::abilities::{self, Attempt};
use super::ids::{TICKS_PER_SECOND, UnitId};
use super::refusal::Refusal;
use super::state::{Actor, GameState, Order, Orders, Piece, Position, Signal, Unit};
use crate::geom::{Pose, Shape, Sweep, angle_of, heading};
use crate::hex::{Hex, SQRT_3};
use crate::level::Level;
use crate::logic::TeamId;
use crate::nav::first_wall_between;
use crate::rules::{Attack, Kind, USUAL_BODY_RADIUS};

/// The longest that a shot's target is followed into the future.
const FORESIGHT_TICKS: f64 = 180.0;
/// A shot's flight time and its target's place depend on each other. This many rounds settle both.
const LEAD_ROUNDS: usize = 3;
/// How far to either side of its line a shot must still clear walls, in cell radii.
const WALL_MARGIN: f64 = 0.01;

/// What an attack is aimed at.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub what: TargetKind,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub(super) enum TargetKind {
    Foe {
        id: UnitId,
        kind: usize,
    },
    Ally {
        id: UnitId,
        kind: usize,
    },
    Thing(UnitId),
    /// An attack reaches it if it would touch a body of the usual size there.
    EmptyCell,
}

impl Target {
    pub fn id(&self) -> Option<UnitId> {
        match self.what {
            TargetKind::Foe { id, .. } | TargetKind::Ally { id, .. } | TargetKind::Thing(id) => {
                Some(id)
            }
            TargetKind::EmptyCell => None,
        }
    }

    pub fn empty_cell(cell: Hex) -> Self {
        Self { what: TargetKind::EmptyCell, position: Position::on(cell, 0.0) }
    }
}

/// An attack that would land, and the angle at which it would.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub slot: usize,
    pub angle: f64,
}

/// Things have no hit boxes. One that stops blows is struck on its cell's rim.
pub(super) fn thing_shape(blocks: bool) -> Shape {
    Shape::circle(if blocks { 1.0 } else { USUAL_BODY_RADIUS })
}

/// Whether a line through some points stays out of walls, but for the one that it is meant to strike.
pub(super) fn is_clear(level: &Level, origin: Hex, points: &[DVec2], target: Option<Hex>) -> bool {
    let mut segments = points.windows(2);
    let wall = segments.find_map(|ends| first_wall_between(level, origin, ends[0], ends[1]));
    wall.is_none_or(|(cell, _)| Some(cell) == target)
}

/// How many cells away a kind's longest attack can touch a unit of the usual size.
pub(crate) fn range_cells(kind: &Kind) -> u32 {
    let cells = |attack: &Attack| ((attack.reach() + USUAL_BODY_RADIUS) / SQRT_3) as u32;
    kind.attacks.iter().map(cells).max().unwrap_or(0).max(1)
}

/// Only a trigger that speaks of a thing by its name or kind hears of blows to it.
pub(super) fn can_be_hit(game: &GameState, thing: Piece) -> bool {
    let listeners = &game.setup.listeners;
    let signals = thing.tags().flat_map(|tag| [Signal::Hit(tag), Signal::BeforeHit(tag)]);
    let mut rules = signals.flat_map(|signal| listeners.to(signal));
    !game.story.is_off && rules.any(|rule| !game.story.spent.contains(rule))
}

/// A foe that a team can see, or a thing there that some trigger wants hit.
pub(super) fn foe_or_thing(game: &GameState, team: TeamId, id: UnitId) -> Option<Target> {
    any_target(game, team, id).filter(|target| !matches!(target.what, TargetKind::Ally { .. }))
}

/// The same, or an ally.
pub(super) fn any_target(game: &GameState, team: TeamId, id: UnitId) -> Option<Target> {
    let (target, cell) = target_whatever_the_fog(game, team, id)?;
    game.fog_of(team).is_none_or(|fog| fog.shows(cell)).then_some(target)
}

/// With the cell that it stands on.
pub(super) fn target_whatever_the_fog(
    game: &GameState,
    team: TeamId,
    id: UnitId,
) -> Option<(Target, Hex)> {
    match game.units.actor(id) {
        Some(unit) if unit.health == 0 => None,
        Some(unit) => {
            let kind = unit.kind;
            let is_foe = game.are_foes(team, unit.team);
            let what =
                if is_foe { TargetKind::Foe { id, kind } } else { TargetKind::Ally { id, kind } };
            Some((Target { what, position: unit.body.position() }, unit.body.standing_on()))
        }
        None => {
            let thing = game.piece(id).filter(|&thing| can_be_hit(game, thing))?;
            Some((
                Target { what: TargetKind::Thing(id), position: Position::on(thing.cell, 0.0) },
                thing.cell,
            ))
        }
    }
}

/// What a unit is told to attack. Only a unit with an attack that hits allies can be aimed at one.
pub(super) fn target_of_order(game: &GameState, me: &Actor, id: UnitId) -> Option<Target> {
    let helps_allies = game.setup.kind(me.kind).attacks.iter().any(|attack| attack.hits_allies);
    if helps_allies && id != me.id {
        any_target(game, me.team, id)
    } else {
        foe_or_thing(game, me.team, id)
    }
}

/// All of a unit's attacks with their slots, or just the one in `slot`.
pub(super) fn attacks_of<'a>(
    game: &'a GameState,
    me: &Actor,
    slot: Option<u8>,
) -> impl Iterator<Item = (usize, &'a Attack)> + use<'a> {
    let attacks = game.setup.kind(me.kind).attacks.iter().enumerate();
    attacks.filter(move |&(index, _)| slot.is_none_or(|slot| usize::from(slot) == index))
}

/// Whether a unit has an attack that could touch a target's layers, from anywhere at all.
pub(super) fn is_armed_against(
    game: &GameState,
    me: &Actor,
    target: &Target,
    slot: Option<u8>,
) -> bool {
    attacks_of(game, me, slot).any(|(_, attack)| exposed(game, attack, target).next().is_some())
}

/// The use of an attack on a target, for the sake of its price, cool-down and conditions.
pub(super) fn attempt(
    game: &GameState,
    me: &Actor,
    slot: usize,
    target: Option<&Target>,
) -> Attempt {
    let mut attempt = Attempt::by_piece(game, game.setup.book.attack(me.kind, slot), me.id);
    attempt.context.it = target.and_then(Target::id).and_then(|id| game.piece(id));
    let target_cell = attempt.context.it.map(|it| it.cell).or(target.map(|it| it.position.cell));
    attempt.aimed_at(target_cell)
}

/// Whether an attack's own terms let a unit make it from a cell.
pub(super) fn check_terms(
    game: &GameState,
    me: &Actor,
    slot: usize,
    from: Hex,
    target: Option<&Target>,
) -> Result<(), Refusal> {
    if abilities::has_no_terms(game, game.setup.book.attack(me.kind, slot)) {
        return Ok(());
    }
    abilities::check(game, &Attempt { from: Some(from), ..attempt(game, me, slot, target) })
}

/// The first attack that a unit could land from a cell on a target that stays put.
pub(super) fn opening(
    game: &GameState,
    me: &Actor,
    from: Hex,
    target: &Target,
    slot: Option<u8>,
) -> Result<Opening, Refusal> {
    let position = Position::on(from, me.body.facing);
    let mut refusal = Refusal::CannotHit;
    for (slot, attack) in attacks_of(game, me, slot) {
        let Some(angle) = aim_at(game, attack, &position, target) else { continue };
        match check_terms(game, me, slot, from, Some(target)) {
            Ok(()) => return Ok(Opening { slot, angle }),
            Err(reason) => refusal = reason,
        }
    }
    Err(refusal)
}

/// The angle at which an attack would land on a target that stays put, if any does.
pub(super) fn aim_at(
    game: &GameState,
    attack: &Attack,
    from: &Position,
    target: &Target,
) -> Option<f64> {
    let apart = from.vector_to(&target.position);
    let size = exposed(game, attack, target).map(|(shape, _)| shape.reach()).reduce(f64::max)?;
    if apart.length() > attack.reach() + size + 0.01 {
        return None;
    }
    let straight = angle_of(apart);
    let bearing = attack.bearing();
    // A shot along the very edge of a wall is aimed a little to one side.
    let nudge = 0.25 / apart.length().max(1.0);
    let angles = [
        Some(straight - bearing),
        (bearing.abs() > 1e-9).then_some(straight),
        attack.shot.map(|_| straight - bearing + nudge),
        attack.shot.map(|_| straight - bearing - nudge),
    ];
    angles.into_iter().flatten().find(|&angle| would_hit(game, attack, from, angle, target))
}

/// Like [`aim_at`], but a shot goes for where its target will be when it gets there.
pub(super) fn lead_on(
    game: &GameState,
    attack: &Attack,
    from: &Position,
    target: &Target,
    wait_ticks: u32,
) -> Option<f64> {
    let mut position = target.position;
    if let Some(shot) = attack.shot
        && let Some(walker) = target.id().and_then(|id| game.units.actor(id))
        && !walker.body.is_resting()
        && from.vector_to(&position).length() < attack.reach() * 1.5 + 2.0
    {
        for _ in 0..LEAD_ROUNDS {
            let flight =
                from.vector_to(&position).length() / shot.speed * f64::from(TICKS_PER_SECOND);
            position =
                foresee(game, &walker, (flight + f64::from(wait_ticks)).min(FORESIGHT_TICKS));
        }
    }
    aim_at(game, attack, from, &Target { position, ..*target })
}

/// Where a walker will be: along its route, or straight on if it is being steered.
fn foresee(game: &GameState, walker: &Actor, ticks: f64) -> Position {
    let body = &walker.body;
    let mut position = body.position();
    let Some((orders, unit)) =
        game.units.get::<Orders>(walker.id).zip(game.units.get::<Unit>(walker.id))
    else {
        return position;
    };
    if matches!(orders.order, Order::Steer { .. }) {
        let velocity = body.was.vector_to(&position);
        return Position { offset: body.offset + velocity * ticks, ..position };
    }
    let cost_per_tick = unit.speed(game.setup.kind(walker.kind)) / f64::from(TICKS_PER_SECOND);
    let mut cost_left = cost_per_tick * ticks;
    for &cell in std::iter::once(&body.cell).chain(orders.route.iter().rev()) {
        let step = position.vector_to(&Position::on(cell, 0.0));
        let ground_cost = game.ground.step_cost(cell, body.mobility).unwrap_or(1);
        let cost = f64::from(ground_cost) * step.length() / SQRT_3;
        if cost > cost_left {
            return Position { offset: position.offset + step * cost_left / cost, ..position };
        }
        position = Position::on(cell, position.facing);
        cost_left -= cost;
    }
    position
}

fn would_hit(
    game: &GameState,
    attack: &Attack,
    from: &Position,
    angle: f64,
    target: &Target,
) -> bool {
    let course = attack.course(Pose::new(from.offset, angle));
    let walls = &*game.ground.passage;
    let struck_cell = matches!(target.what, TargetKind::Thing(_) | TargetKind::EmptyCell)
        .then_some(target.position.cell);
    let target_pose = target.position.pose(from.cell);
    exposed(game, attack, target).any(|(shape, turn)| {
        let part = Sweep::still(shape, Pose::new(target_pose.position, target_pose.angle + turn));
        let Some(contact) = course.first_contact(&part) else { return false };
        if attack.shot.is_none() {
            return is_clear(walls, from.cell, &[from.offset, contact.point], struck_cell);
        }
        // A flight is tested a tick at a time, so one that only just clears a wall is no good.
        let flight =
            [from.offset, course.from.position, course.at(contact.time).position, contact.point];
        [WALL_MARGIN, -WALL_MARGIN].into_iter().all(|margin| {
            let shift = heading(course.from.angle).perp() * margin;
            is_clear(walls, from.cell, &flight.map(|point| point + shift), struck_cell)
        })
    })
}

/// The target's shapes that an attack can touch, each with its angle on the target.
pub(super) fn exposed<'a>(
    game: &'a GameState,
    attack: &Attack,
    target: &Target,
) -> impl Iterator<Item = (Shape, f64)> + use<'a> {
    let rules = game.setup.rules.data();
    let (kind, is_bare) = match target.what {
        TargetKind::Foe { kind, .. } => (Some(kind).filter(|_| !attack.hits_allies), false),
        TargetKind::Ally { kind, .. } => (Some(kind).filter(|_| attack.hits_allies), false),
        TargetKind::Thing(_) => (None, !attack.hits_allies),
        TargetKind::EmptyCell => (None, true),
    };
    let layers = rules.layers_hit_by(attack);
    let hit_boxes = kind.into_iter().flat_map(|kind| &rules.kinds[kind].hit_boxes);
    let touchable =
        hit_boxes.filter(move |it| layers == u32::MAX || rules.layer_of(it) & layers != 0);
    let bare =
        is_bare.then(|| (thing_shape(game.ground.passage.blocks(target.position.cell)), 0.0));
    touchable.map(|hit_box| (hit_box.geometry(), hit_box.angle_degrees.to_radians())).chain(bare)
}

/// What an attack that is aimed at a cell is aimed at: whoever there it could touch, or else the cell.
pub(super) fn target_on(game: &GameState, me: &Actor, slot: usize, cell: Hex) -> Target {
    let attack = &game.setup.kind(me.kind).attacks[slot];
    let pieces = game.pieces_on(cell).filter(|piece| piece.id != me.id);
    let mut targets = pieces.filter_map(|piece| any_target(game, me.team, piece.id));
    let touchable = targets.find(|target| exposed(game, attack, target).next().is_some());
    touchable.unwrap_or(Target::empty_cell(cell))
}
