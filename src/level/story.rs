//! What makes a map a game: its pace, teams, counters, areas, triggers and actions.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::hex::Hex;
use crate::schema::{Color, key, table, word_enum};
use crate::trigger::{
    Ability, Counter, Role, Selector, Trigger, ValuePhrase, VisitName, Worded, names,
    visit_names_in_text,
};

pub(crate) const PLAYER: &str = "player";
pub(crate) const ENEMY: &str = "enemy";
/// The area in which units are bought, for a team that has no `builds_in`.
pub(crate) const BUILD_AREA: &str = "build";
/// The area in which carried units stand.
pub(crate) const START_AREA: &str = "start";

const PLAYER_COLOR: Color = Color([70, 150, 255]);
const ENEMY_COLOR: Color = Color([255, 75, 62]);
/// For the teams between those two, in turn.
const OTHER_COLORS: [Color; 5] = [
    Color([80, 200, 120]),
    Color([240, 200, 70]),
    Color([190, 120, 235]),
    Color([245, 150, 60]),
    Color([90, 215, 215]),
];

word_enum! {
    /// Who may be given an order, and when time passes.
    Pace { RealTime = "real-time", Turns = "turns", Steps = "steps" }
}

word_enum! {
    /// How well the computer plays a team.
    Skill { Normal = "normal", Easy = "easy", Hard = "hard" }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Story {
    /// Like `objective` and `next`, empty if there is none.
    pub title: String,
    pub objective: String,
    /// Relative to the level's own folder.
    pub next: String,
    pub pace: Pace,
    /// The counter by which units take their turns. It is empty if whole teams take them.
    pub turn_order: String,
    pub can_undo: bool,
    pub has_fog: bool,
    /// Who goes on to the next level.
    pub carry: Option<Selector>,
    /// As the file lists them. [`Story::teams_in_order`] adds the two that always exist.
    pub teams: Vec<Team>,
    pub counters: Vec<Counter>,
    pub areas: Vec<Area>,
    pub for_sale: Vec<String>,
    pub triggers: Vec<Trigger>,
    /// The actions that belong to teams.
    pub abilities: Vec<Ability>,
}

table! {
    /// One side in a level.
    Team {
        /// What units and sentences call it.
        name: String = "team".into(), key("name").required();
        /// The colour of the ring under its units.
        color: Option<Color> = None, key("color");
        /// The teams that it does not fight.
        allies: Vec<String> = Vec::new(), key("allies");
        /// Whether a person plays it. One always plays `player`.
        is_human: bool = false, key("human");
        /// How well the computer plays it in turns. On `hard` it looks at the replies.
        skill: Skill = Skill::Normal, key("skill").since(3);
        /// The kinds that it may buy. With none, a human team has the level's, and any other has none.
        for_sale: Option<Vec<String>> = None, key("for_sale").since(3);
        /// The PLACE in which it may put what it buys. With none, that is the area called `build`.
        builds_in: Option<Selector> = None, key("builds_in").since(3);
        /// A VALUE that the computer tries to raise, besides winning and keeping its units.
        wants: Option<ValuePhrase> = None, key("wants").since(3);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub name: String,
    /// The label of the arrow that points the player here. It is empty if there is no arrow.
    pub objective: String,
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

    /// Its own colour. [`Story::teams_in_order`] gives every team one.
    pub fn rgb(&self) -> [u8; 3] {
        self.color.unwrap_or(PLAYER_COLOR).0
    }
}

impl Story {
    /// Whether the pace is turns or steps.
    pub fn takes_turns(&self) -> bool {
        self.pace != Pace::RealTime
    }

    /// In the order of their turns, from `player` to `enemy`, and each with a colour.
    pub fn teams_in_order(&self) -> Vec<Team> {
        let listed = |name: &str, usual_color: Color| {
            let found = self.teams.iter().find(|team| names::same(&team.name, name));
            let mut team = found.cloned().unwrap_or_else(|| Team::new(name));
            team.color.get_or_insert(usual_color);
            team
        };
        let mut teams = vec![Team { is_human: true, ..listed(PLAYER, PLAYER_COLOR) }];
        for team in &self.teams {
            if !names::same(&team.name, PLAYER) && !names::same(&team.name, ENEMY) {
                let usual_color = OTHER_COLORS[(teams.len() - 1) % OTHER_COLORS.len()];
                teams.push(Team { color: team.color.or(Some(usual_color)), ..team.clone() });
            }
        }
        teams.push(listed(ENEMY, ENEMY_COLOR));
        teams
    }

    /// The names of the kinds that a team may buy.
    pub fn for_sale_to<'a>(&'a self, team: &'a Team) -> &'a [String] {
        match &team.for_sale {
            Some(own) => own,
            None if team.is_human => &self.for_sale,
            None => &[],
        }
    }

    /// Whether the player may buy any unit.
    pub fn player_can_buy(&self) -> bool {
        !self.for_sale_to(&self.teams_in_order()[0]).is_empty()
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let sentences: usize = self.triggers.iter().map(|it| it.sentences().len()).sum();
        let areas: usize = self.areas.iter().map(|area| 100 + 16 * area.cells.len()).sum();
        300 * sentences + areas
    }

    pub fn area_index(&self, name: &str) -> Option<usize> {
        self.areas.iter().position(|area| names::same(&area.name, name))
    }

    /// Where what is for sale must be put, if not just anywhere.
    pub fn build_area(&self) -> Option<&Area> {
        self.area_index(BUILD_AREA).map(|index| &self.areas[index])
    }

    /// Every trigger and action.
    pub fn worded_mut(&mut self) -> Vec<&mut dyn Worded> {
        let triggers = self.triggers.iter_mut().map(|trigger| trigger as &mut dyn Worded);
        let abilities = self.abilities.iter_mut().map(|ability| ability as &mut dyn Worded);
        triggers.chain(abilities).collect()
    }

    /// Visits every name that stands for something else, in sentences and in keys.
    pub fn visit_names(&mut self, visit: VisitName<'_>) {
        for worded in self.worded_mut() {
            worded.visit_names(visit);
        }
        visit_names_in_text(&mut self.objective, visit);
        if !self.turn_order.is_empty() {
            visit(Role::Counter, &mut self.turn_order);
        }
        if let Some(carry) = &mut self.carry {
            carry.visit_names(Role::Who, visit);
        }
        for kind in &mut self.for_sale {
            visit(Role::Kind, kind);
        }
        for team in &mut self.teams {
            for ally in &mut team.allies {
                visit(Role::Team, ally);
            }
            for kind in team.for_sale.iter_mut().flatten() {
                visit(Role::Kind, kind);
            }
            if let Some(place) = &mut team.builds_in {
                place.visit_names(Role::Place, visit);
            }
            if let Some(value) = &mut team.wants {
                value.visit_names(visit);
            }
        }
    }
}
