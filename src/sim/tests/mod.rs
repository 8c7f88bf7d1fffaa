mod combat;
mod determinism;
mod fog;
mod scene;
mod shots;
mod tactics;
mod teams;
mod triggers;
mod turns;
mod voyages;
mod walking;

use super::*;
use crate::formats::builtin_rules;
use crate::hex::{Direction, Hex};
use crate::level::tests::{meadow, paint, random_cell};
use crate::level::{Mover, Unit};
use crate::rules::Kind;
pub(crate) use scene::*;

const NORTH: i16 = -90;
