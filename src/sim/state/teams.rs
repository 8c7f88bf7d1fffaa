//! Who is whose foe.

use crate::level::{Level, Team};
use crate::logic::TeamId;
use crate::trigger::names;

pub(in crate::sim) struct Teams {
    list: Vec<Team>,
    /// For each team, a bit for each of its foes.
    foes: Vec<u32>,
}

impl Teams {
    pub fn of(level: &Level) -> Self {
        let list = level.story().teams_in_order();
        let mut foes = vec![0; list.len()];
        for (team, bits) in list.iter().zip(&mut foes) {
            for (index, other) in list.iter().enumerate() {
                if !team.is_allied_with(other) {
                    *bits |= 1 << index;
                }
            }
        }
        Self { list, foes }
    }

    /// In the order of their turns.
    pub fn all(&self) -> impl ExactSizeIterator<Item = TeamId> + use<> {
        (0..self.list.len() as u8).map(TeamId)
    }

    pub fn get(&self, team: TeamId) -> &Team {
        &self.list[team.index()]
    }

    pub fn find(&self, name: &str) -> Option<TeamId> {
        self.all().find(|&team| names::same(&self.get(team).name, name))
    }

    /// A name that is no team's counts as `enemy`, which is the last.
    pub fn named(&self, name: &str) -> TeamId {
        self.find(name).unwrap_or(TeamId(self.list.len() as u8 - 1))
    }

    pub fn is_human(&self, team: TeamId) -> bool {
        self.get(team).is_human
    }

    pub fn humans(&self) -> impl Iterator<Item = TeamId> {
        self.all().filter(|&team| self.is_human(team))
    }

    pub fn are_foes(&self, a: TeamId, b: TeamId) -> bool {
        self.foes[a.index()] & (1 << b.0) != 0
    }

    pub fn foes_of(&self, team: TeamId) -> impl Iterator<Item = TeamId> {
        self.all().filter(move |&other| self.are_foes(team, other))
    }
}
