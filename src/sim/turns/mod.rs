//! Turns and steps decide who may be given an order, and when time passes. Walking and striking are
//! the same as in real time.

pub(super) mod flow;
pub(super) mod journey;
pub(super) mod moves;
pub(super) mod reach;
pub(super) mod status;
pub(super) mod threats;
