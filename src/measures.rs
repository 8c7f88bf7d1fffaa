//! What `benches/inside.rs` times, and cannot reach through the public API.

use std::path::Path;

use crate::editor::Named;
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::project::{GameCheck, Project};
use crate::sim::{Command, Sim};

/// Previews a walk of the hero's. Returns how many cells it has.
pub fn preview_walk(sim: &Sim, to: Hex) -> usize {
    let command = Command::Send { units: vec![sim.hero().id()], to };
    sim.preview(TeamId::PLAYER, to, &command).map_or(0, |preview| preview.walk.len())
}

/// What the player could order now.
pub fn legal_commands(sim: &Sim) -> Vec<Command> {
    sim.legal_commands()
}

/// What the computer would buy in the player's place.
pub fn best_purchase(sim: &Sim, taste: u64) -> Option<Command> {
    sim.best_purchase(TeamId::PLAYER, taste, 100)
}

/// Opens a game as the editor does, renames its imps and checks it. Returns how many levels it has.
pub fn open_rename_and_check(first_level: &Path) -> Option<usize> {
    let (mut project, _) = Project::open(first_level, None).ok()?;
    let imp = project.rules().kind_id("imp")?;
    project.rename(Named::Kind(imp), "goblin").ok()?;
    GameCheck::default().update(&project, &|| true);
    Some(project.level_count())
}
