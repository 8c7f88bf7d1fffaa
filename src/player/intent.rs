//! What a click would do. The preview under the pointer and the click itself both come from here,
//! and both know only what the team can see.

use glam::DVec2;

use super::hand::{Hand, has_squad};
use crate::hex::{Hex, HexSet};
use crate::sim::{Command, Forecast, Reach, Refusal, Sim, UnitId, UnitView};
use crate::view::Sight;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Select(UnitId),
    Go(Hex),
    /// In turns, with the cell to strike from, or `None` if there is none.
    Attack(UnitId, Hex, Option<Hex>),
    Build(String, Hex),
}

/// In turns, what the selected unit could do and what its foes could.
#[derive(Default)]
pub(super) struct Options {
    pub reach: Reach,
    /// Each target that it could hit, and from where.
    pub targets: Vec<(UnitId, Hex, Vec<Hex>)>,
    pub threats: HexSet,
}

impl Options {
    pub fn of(sight: Sight<'_>, hand: &Hand) -> Self {
        let sim = sight.sim;
        let threats = sight.sim.threats_to(sight.team, None);
        let Some(me) =
            hand.selected.first().and_then(|&id| sim.unit(id)).filter(|it| it.may_strike)
        else {
            return Self { threats, ..Self::default() };
        };
        let reach = sim.reach_of(me.id());
        let units = sight.units().map(|unit| (unit.id(), unit.cell()));
        let pieces = units.chain(sim.things().map(|thing| (thing.id, thing.cell)));
        let mut near: Vec<(UnitId, Hex)> =
            pieces.filter(|&(id, _)| sim.may_target(sight.team, id)).collect();
        near.sort_by_key(|(_, cell)| cell.distance(me.cell()));
        let targets = near
            .into_iter()
            .take(60)
            .map(|(id, cell)| (id, cell, sim.strike_cells(me.id(), &reach, id, hand.slot)));
        Self { targets: targets.filter(|it| !it.2.is_empty()).collect(), reach, threats }
    }
}

/// The unit at a point: on its figure, or else in its cell.
pub(super) fn unit_at<'a>(sight: Sight<'a>, point: DVec2, between: f64) -> Option<UnitView<'a>> {
    let near = Hex::at(point)
        .within(2)
        .filter_map(|cell| sight.sim.unit_at(cell))
        .filter(|it| sight.shows(it.cell()));
    let touched = near.filter_map(|unit| {
        let gap = unit.pose(between).position.distance(point) - unit.data.body_radius();
        (gap < 0.3 || unit.cell() == Hex::at(point)).then_some((gap, unit))
    });
    touched.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, unit)| unit)
}

impl Intent {
    pub fn at(
        point: DVec2,
        sight: Sight<'_>,
        between: f64,
        hand: &Hand,
        options: &Options,
    ) -> Option<Self> {
        let sim = sight.sim;
        let cell = Hex::at(point);
        if let Some(kind) = &hand.building {
            return Some(Self::Build(kind.clone(), cell));
        }
        let leader = hand.selected.first().and_then(|&id| sim.unit(id));
        let unit = unit_at(sight, point, between);
        let team = leader.as_ref().map_or(sight.team, |leader| leader.team);
        if let Some(unit) = unit.as_ref().filter(|unit| !sim.are_foes(team, unit.team)) {
            let is_own = if sim.turn().is_some() {
                unit.team == sight.team && unit.may_strike
            } else {
                sim.team(unit.team).is_human
            };
            let has_word = sim.heeds_touch(unit.id())
                && leader.as_ref().is_some_and(|it| it.id() != unit.id());
            if is_own && !has_word && (sim.turn().is_some() || has_squad(sim) || leader.is_none()) {
                return Some(Self::Select(unit.id()));
            } else if has_word {
                return Some(Self::Go(unit.cell()));
            }
        }
        leader?;
        // A thing that can be both touched and struck is touched.
        let thing = sim
            .thing_at(cell)
            .filter(|it| sight.shows(cell) && !sim.heeds_touch(it.id))
            .map(|it| (it.id, cell));
        let target = unit
            .map(|unit| (unit.id(), unit.cell()))
            .into_iter()
            .chain(thing)
            .find(|it| sim.may_target(team, it.0));
        let Some((target, at)) = target else { return Some(Self::Go(cell)) };
        let cells = options.targets.iter().find(|it| it.0 == target).map_or(&[][..], |it| &it.2);
        // It comes from the side that the pointer came from, if that is next to the target.
        let stance = hand.stance.filter(|stance| {
            stance.distance(at) == 1 && cells.contains(stance) && cells[0].distance(at) == 1
        });
        let stays =
            options.reach.stops.first().map(|it| it.1).filter(|own| cells.first() == Some(own));
        Some(Self::Attack(target, at, stays.or(stance).or(cells.first().copied())))
    }

    pub fn cell(&self, sim: &Sim) -> Hex {
        match *self {
            Self::Select(id) => sim.unit(id).map(|unit| unit.cell()).unwrap_or_default(),
            Self::Go(cell) | Self::Attack(_, cell, _) | Self::Build(_, cell) => cell,
        }
    }

    /// `None` if it only selects.
    pub fn command(&self, sim: &Sim, hand: &Hand) -> Option<Command> {
        let units = hand.selected.clone();
        let is_lead = sim.turn().is_none() && hand.selected == sim.lead().as_slice();
        Some(match *self {
            Self::Select(_) => return None,
            Self::Go(to) if is_lead => Command::Go(to),
            Self::Go(to) => Command::Send { units, to },
            Self::Attack(target, ..) if is_lead => Command::Engage(target),
            Self::Attack(target, _, from) => {
                Command::Fight { units, target, slot: hand.slot, from }
            }
            Self::Build(ref kind, at) => Command::Build { kind: kind.clone(), at },
        })
    }
}

/// What is shown for an intent before it is carried out.
#[derive(Debug, PartialEq)]
pub(super) struct Preview {
    pub intent: Intent,
    /// The cells to be entered and their cost, or why not. `None` while the search goes on.
    pub way: Option<Result<(Vec<Hex>, u32), Refusal>>,
    pub forecast: Vec<Forecast>,
}

impl Preview {
    pub fn of(intent: Intent, sim: &Sim, hand: &Hand, options: &Options) -> Self {
        let walk = |stop: Hex| Some((options.reach.route_to(stop), options.reach.cost(stop)?));
        let mut forecast = Vec::new();
        let way = match (&intent, sim.turn(), hand.selected.first()) {
            (Intent::Build(kind, cell), ..) => {
                Some(sim.may_build(kind, *cell).map(|_| (Vec::new(), 0)))
            }
            (&Intent::Go(cell), None, Some(&id)) => {
                let path = sim.preview_route(id, cell);
                path.map(|path| {
                    path.map(|path| (path.cells[1..].to_vec(), path.cost)).map_err(Refusal::from)
                })
            }
            (&Intent::Go(cell), Some(_), Some(&id)) => Some(
                sim.stop_for(id, &options.reach, cell).map(|stop| walk(stop).unwrap_or_default()),
            ),
            (&Intent::Attack(.., from), Some(_), _) => {
                forecast = from
                    .and(intent.command(sim, hand))
                    .and_then(|it| sim.forecast(it))
                    .unwrap_or_default();
                Some(from.and_then(walk).ok_or(Refusal::CannotHit))
            }
            _ => Some(Ok((Vec::new(), 0))),
        };
        Self { intent, way, forecast }
    }
}
