//! How each skill plays. `benches/inside.rs` plays them against each other.

use crate::level::Skill;

pub(super) struct Style {
    /// How many of each sort of plan a unit tries.
    pub attacks: usize,
    pub uses_per_action: usize,
    pub walks: usize,
    /// Walks to cells that have a thing on them, or that a trigger speaks of.
    pub eventful_walks: usize,
    /// For how many turns it holds back from where it would be struck first.
    pub patience: u32,
    /// How much of the damage that it could be dealt counts against a cell.
    pub wariness_percent: i64,
    /// How many of its best plans it plays on through the replies.
    pub plans_foreseen: usize,
    /// For how many more rounds it expects an income to last.
    pub income_rounds: i64,
    /// The most by which it misjudges a plan.
    pub carelessness: i64,
    /// Whether, in turns, it compares all that is for sale before it buys.
    pub is_choosy: bool,
    /// How hard it looks for a cell to build on.
    pub site_care_percent: u32,
}

pub(super) fn style_of(skill: Skill) -> Style {
    let normal = Style {
        attacks: 10,
        uses_per_action: 18,
        walks: 3,
        eventful_walks: 3,
        patience: 1,
        wariness_percent: 30,
        plans_foreseen: 0,
        income_rounds: 0,
        carelessness: 0,
        is_choosy: false,
        site_care_percent: 100,
    };
    match skill {
        Skill::Easy => Style {
            attacks: 3,
            uses_per_action: 6,
            patience: 0,
            wariness_percent: 0,
            carelessness: 500,
            site_care_percent: 20,
            ..normal
        },
        Skill::Normal => normal,
        Skill::Hard => Style {
            attacks: 16,
            uses_per_action: 24,
            walks: 5,
            eventful_walks: 8,
            plans_foreseen: 3,
            income_rounds: 4,
            is_choosy: true,
            ..normal
        },
    }
}
