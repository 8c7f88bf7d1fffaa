//! What the computer would do in a human's place. The bot asks these.

use crate::logic::TeamId;
use crate::sim::command::Command;
use crate::sim::computer;
use crate::sim::ids::UnitId;
use crate::sim::interests::{Interaction, PointOfInterest, Search};
use crate::sim::simulation::Sim;
use crate::sim::state::Piece;

impl Sim {
    /// The use of an action that would help a team most just now: a unit's, or else the team's own.
    pub(crate) fn best_action(&self, team: TeamId, unit: Option<UnitId>) -> Option<Command> {
        computer::best_action(&self.game, team, unit)
    }

    /// The best answer to the offer that is waiting.
    pub(crate) fn best_choice(&self) -> Option<Command> {
        computer::best_choice(&self.game)
    }

    /// `taste` makes one buyer differ from another.
    pub(crate) fn best_purchase(
        &self,
        team: TeamId,
        taste: u64,
        care_percent: u32,
    ) -> Option<Command> {
        computer::best_purchase(&self.game, team, taste, care_percent)
    }

    /// In turns, the commands that a human could give now. A few of them may be refused.
    #[cfg(any(test, feature = "frame-bench"))]
    pub(crate) fn legal_commands(&self) -> Vec<Command> {
        let mut commands = crate::sim::legal::list(&self.game, true).commands;
        commands.extend(self.waiting_for().map(|_| Command::EndTurn));
        commands
    }

    /// Where some units could go to set a trigger off. Each trigger is for the first that it speaks of.
    pub(crate) fn points_of_interest(
        &self,
        seekers: &[UnitId],
        most_per_trigger: usize,
        is_wanted: &dyn Fn(Interaction) -> bool,
    ) -> Vec<PointOfInterest> {
        let seekers: Vec<Piece> = seekers.iter().filter_map(|&id| self.game.piece(id)).collect();
        Search { game: &self.game, seekers: &seekers, most_per_trigger, is_wanted }.run()
    }
}
