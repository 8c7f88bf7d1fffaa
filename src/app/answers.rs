//! What the editor can tell a designer about the level, kept up to date while they paint.

use super::now;
use crate::editor::{Checker, Problem};
use crate::hex::{Hex, HexSet};
use crate::level::{Level, Mover};
use crate::nav::{CostField, Path, PathError, Pathfinder, can_see};
use crate::rules::Rules;
use crate::sim::{CELLS_PER_FRAME, SEARCH_BUDGET};

/// The most cells that a heat map covers.
const MAX_FIELD_CELLS: usize = 1_500_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lens {
    Off,
    TravelTime,
    Range,
    Sight,
    Unreachable,
}

impl Lens {
    pub const ALL: [Self; 5] =
        [Self::Off, Self::TravelTime, Self::Range, Self::Sight, Self::Unreachable];

    pub fn has_origin(self) -> bool {
        matches!(self, Self::TravelTime | Self::Range | Self::Sight)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    pub lens: Lens,
    pub origin: Hex,
    pub mover: Mover,
    pub budget: u32,
    pub sight_cells: u32,
    pub ruler: Option<(Hex, Hex)>,
}

pub(super) struct Answers {
    pub question: Question,
    /// Whether the origin stays put, or follows the pointer.
    pub is_pinned: bool,
    pub problems: Vec<Problem>,
    pub field: CostField,
    /// The highest cost in the field of any painted cell.
    pub farthest: u32,
    pub seen: HexSet,
    pub ruler: Option<Result<Path, PathError>>,
    pub finder: Pathfinder,
    pub search_seconds: f64,
    checker: Checker,
    hero: Option<Hex>,
    answered: (Level, Question),
    /// Slow answers are worked out less often, so that painting stays smooth.
    rest_seconds: f64,
}

impl Answers {
    pub fn new(rules: &Rules) -> Self {
        let mover = rules.hero().moves;
        let question = Question {
            lens: Lens::Off,
            origin: Hex::ZERO,
            mover,
            budget: 20,
            sight_cells: 8,
            ruler: None,
        };
        let (is_pinned, problems, farthest, seen, ruler, search_seconds, hero, rest_seconds) =
            Default::default();
        let (field, finder) =
            (CostField::new(mover), Pathfinder::new(mover).with_budget(SEARCH_BUDGET));
        let (checker, answered) = (Checker::new(rules), (Level::new(), question));
        Self {
            question,
            is_pinned,
            problems,
            field,
            farthest,
            seen,
            ruler,
            finder,
            search_seconds,
            checker,
            hero,
            answered,
            rest_seconds,
        }
    }

    pub fn update(&mut self, level: &Level, rules: &Rules, seconds: f64) {
        self.rest_seconds -= seconds;
        let has_changed =
            !level.is_clone_of(&self.answered.0) || !rules.is_clone_of(&self.checker.rules);
        if self.rest_seconds > 0.0 || (!has_changed && self.question == self.answered.1) {
            return self.measure();
        }
        let began = now();
        if has_changed {
            if !rules.is_clone_of(&self.checker.rules) {
                self.checker = Checker::new(rules);
            }
            (self.problems, self.hero) = (self.checker.check(level), level.hero());
        }
        self.answer(level);
        self.answered = (level.clone(), self.question);
        self.rest_seconds = 4.0 * (now() - began);
        self.measure();
    }

    /// Whether the hero could be on a cell, but cannot get there.
    pub fn is_cut_off(&self, cell: Hex) -> bool {
        let regions = &self.checker.regions;
        self.hero
            .is_some_and(|hero| regions.region(cell).is_some() && !regions.connects(hero, cell))
    }

    fn answer(&mut self, level: &Level) {
        let Question { lens, origin, mover, budget, sight_cells, .. } = self.question;
        if mover != self.answered.1.mover {
            (self.field, self.finder) =
                (CostField::new(mover), Pathfinder::new(mover).with_budget(SEARCH_BUDGET));
        }
        match lens {
            Lens::TravelTime => {
                self.field.set_budget((6 * level.cell_count() + 4000).min(MAX_FIELD_CELLS) as u32);
                self.field.fill(level, origin, u32::MAX);
                let painted =
                    self.field.cells().filter(|&(cell, _)| level.cells.get(cell).is_some());
                self.farthest = painted.map(|(_, cost)| cost).max().unwrap_or(0).max(1);
            }
            Lens::Range => {
                self.field.set_budget(MAX_FIELD_CELLS as u32);
                self.field.fill(level, origin, budget);
            }
            Lens::Sight => {
                self.seen =
                    origin.within(sight_cells).filter(|&it| can_see(level, origin, it)).collect()
            }
            Lens::Off | Lens::Unreachable => {}
        }
        (self.ruler, self.search_seconds) = (None, 0.0);
    }

    /// A long path takes a few frames.
    fn measure(&mut self) {
        if let (Some((from, to)), None) = (self.answered.1.ruler, &self.ruler) {
            let began = now();
            self.ruler = self.finder.find_a_little(&self.answered.0, from, to, CELLS_PER_FRAME);
            self.search_seconds += now() - began;
        }
    }
}
