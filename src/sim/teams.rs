//! Who is whose foe.

use super::components::Team;
use crate::level::{self, Level};
use crate::trigger::names;

pub(super) struct Teams {
    list: Vec<level::Team>,
    /// For each team, a bit for each of its foes.
    foes: Vec<u32>,
}

impl Teams {
    pub fn of(level: &Level) -> Self {
        let list = level.story().teams_in_order();
        let foes_of = |team: &level::Team| {
            let foes = list.iter().enumerate().filter(|(_, other)| !team.is_allied_with(other));
            foes.fold(0, |bits, (index, _)| bits | 1 << index)
        };
        Self { foes: list.iter().map(foes_of).collect(), list }
    }

    /// In the order of their turns.
    pub fn all(&self) -> impl Iterator<Item = Team> + use<> {
        (0..self.list.len() as u8).map(Team)
    }

    pub fn get(&self, team: Team) -> &level::Team {
        &self.list[usize::from(team.0)]
    }

    /// A name that is no team's counts as `enemy`.
    pub fn named(&self, name: &str) -> Team {
        let found = self.all().find(|&team| names::same(&self.get(team).name, name));
        found.unwrap_or(Team(self.list.len() as u8 - 1))
    }

    pub fn is_human(&self, team: Team) -> bool {
        self.get(team).is_human
    }

    pub fn are_foes(&self, a: Team, b: Team) -> bool {
        self.foes[usize::from(a.0)] >> b.0 & 1 == 1
    }

    pub fn foes_of(&self, team: Team) -> impl Iterator<Item = Team> {
        self.all().filter(move |&other| self.are_foes(team, other))
    }
}
