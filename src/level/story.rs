//! What makes a map a game: its teams, counters, areas and triggers.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::hex::Hex;
use crate::trigger::{Counter, Trigger, names};

pub(crate) const PLAYER: &str = "player";
pub(crate) const ENEMY: &str = "enemy";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Story {
    /// Like `objective` and `next`, empty if there is none.
    pub title: String,
    pub objective: String,
    /// Relative to the level's own folder.
    pub next: String,
    pub takes_turns: bool,
    pub has_fog: bool,
    /// As the file lists them. [`Story::teams_in_order`] adds the two that always exist.
    pub teams: Vec<Team>,
    pub counters: Vec<Counter>,
    pub areas: Vec<Area>,
    pub for_sale: Vec<String>,
    pub triggers: Vec<Trigger>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Team {
    pub name: String,
    pub color: Option<[u8; 3]>,
    pub allies: Vec<String>,
    pub is_human: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub name: String,
    pub cells: Arc<BTreeSet<Hex>>,
}

impl Team {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_allied_with(&self, other: &Self) -> bool {
        let lists = |a: &Self, b: &Self| a.allies.iter().any(|ally| names::same(ally, &b.name));
        names::same(&self.name, &other.name) || lists(self, other) || lists(other, self)
    }
}

impl Story {
    /// In the order of their turns, from `player` to `enemy`, and each with a colour.
    pub fn teams_in_order(&self) -> Vec<Team> {
        const OTHERS: [[u8; 3]; 5] =
            [[80, 200, 120], [240, 200, 70], [190, 120, 235], [245, 150, 60], [90, 215, 215]];
        let is = |team: &Team, name: &str| names::same(&team.name, name);
        let listed = |name: &str| {
            self.teams.iter().find(|team| is(team, name)).cloned().unwrap_or(Team::new(name))
        };
        let colored =
            |(team, usual): (Team, [u8; 3])| Team { color: team.color.or(Some(usual)), ..team };
        let others = self.teams.iter().filter(|team| !is(team, PLAYER) && !is(team, ENEMY));
        let others = others.cloned().zip(OTHERS.into_iter().cycle());
        let player = (Team { is_human: true, ..listed(PLAYER) }, [70, 150, 255]);
        let enemy = (listed(ENEMY), [255, 75, 62]);
        std::iter::once(player).chain(others).chain([enemy]).map(colored).collect()
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let sentences: usize = self.triggers.iter().map(|it| it.sentences().count()).sum();
        300 * sentences + self.areas.iter().map(|area| 100 + 16 * area.cells.len()).sum::<usize>()
    }

    pub fn area_index(&self, name: &str) -> Option<usize> {
        self.areas.iter().position(|area| names::same(&area.name, name))
    }

    /// Where what is for sale must be put, if not just anywhere.
    pub fn build_area(&self) -> Option<&Area> {
        self.area_index("build").map(|index| &self.areas[index])
    }
}
