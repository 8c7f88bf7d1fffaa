use super::systems::Move;
use super::{Sim, UnitId, spawn};
use crate::hex::Hex;
use crate::rules::Rules;

/// All that can change a game from outside. Aims are in whole degrees, clockwise from east.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Send the hero along the cheapest path to a cell.
    Go(Hex),
    /// Close in on an enemy and attack it until it falls.
    Engage(UnitId),
    /// Steer from cell to cell until the next order. Only the signs count, and two zeros let go.
    Steer {
        /// East if positive.
        x: i8,
        /// South if positive.
        y: i8,
    },
    /// Start one of the hero's attacks, now or as soon as the hero is free in the next 12 ticks.
    Attack {
        /// Its place in the hero's list of attacks, from 0.
        slot: u8,
        /// Which way.
        aim_degrees: i16,
    },
    /// Dash with the hit boxes off. It may cut short an attack that is not live.
    Dodge {
        /// Which way.
        aim_degrees: i16,
    },
    /// Paint cells, but for any whose occupant could not stay there.
    Paint {
        /// Where.
        cells: Vec<Hex>,
        /// The name of one of the level's terrains, or `None` for sea.
        terrain: Option<String>,
    },
    /// Go on under other rules. Attacks in progress stop, and units whose kind is gone vanish.
    SetRules(Rules),
}

impl Sim {
    /// Carries out a command at once, between ticks, and records it.
    pub fn apply(&mut self, mut command: Command) {
        match &mut command {
            // No level or replay file can name such a cell.
            Command::Go(cell) if !cell.in_range() => return,
            Command::Go(cell) => self.pilot.go(*cell),
            Command::Engage(unit) => self.pilot.engage(*unit),
            Command::Steer { x, y } => self.pilot.steer(x.signum(), y.signum()),
            Command::Attack { slot, aim_degrees } => {
                self.pilot.buffer(Move::Attack(usize::from(*slot)), *aim_degrees);
            }
            Command::Dodge { aim_degrees } => self.pilot.buffer(Move::Dodge, *aim_degrees),
            Command::Paint { cells, terrain } => {
                cells.retain(|cell| cell.in_range());
                self.paint(cells, terrain.as_deref());
            }
            Command::SetRules(rules) => spawn::change_rules(self, rules),
        }
        self.recording.commands.push((self.ticks, command));
    }

    fn paint(&mut self, cells: &[Hex], terrain: Option<&str>) {
        let id = terrain.and_then(|name| self.level().terrain_named(name));
        if id.is_some() != terrain.is_some() {
            return;
        }
        let allowed: Vec<Hex> =
            cells.iter().copied().filter(|&cell| self.may_paint(cell, id)).collect();
        self.ground.paint(&allowed, id);
        self.pilot.reroute();
        self.chase.forget();
    }
}
