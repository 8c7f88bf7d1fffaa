mod actions;
mod combat;
mod computer;
mod counters;
mod determinism;
mod fog;
mod paces;
mod phrases;
mod random_games;
mod scenario;
mod scene;
mod sentences;
mod shots;
mod solver;
mod tactics;
mod teams;
mod travel;
mod triggers;
mod turns;
mod voyages;
mod walking;

use std::sync::Arc;

use super::*;
use crate::formats::builtin_rules;
use crate::hex::{Direction, Hex};
use crate::level::tests::{meadow, paint, random_cell};
use crate::level::{Level, Mover, Pace, Unit};
use crate::logic::TeamId;
use crate::rules::{Kind, Rules};
pub(crate) use scenario::*;
pub(crate) use scene::*;

const NORTH: i16 = -90;
