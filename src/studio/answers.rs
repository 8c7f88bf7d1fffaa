//! What the editor can tell a designer about the level, kept up to date while they paint.

use super::bot_games::BotGames;
use super::solving::Solving;
use crate::hex::{Hex, HexSet};
use crate::host::window::now;
use crate::level::{Level, Mover};
use crate::nav::{CostField, Path, PathError, Pathfinder, field_of_view};
use crate::project::{GameCheck, Project};
use crate::rules::Rules;
use crate::sim::{CELLS_PER_FRAME, SEARCH_BUDGET};

/// The most cells that a heat map covers.
const MAX_FIELD_CELLS: usize = 1_500_000;
/// How much of a frame may go to checking the levels that are not open.
const CHECKING_SECONDS: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lens {
    Off,
    TravelTime,
    Range,
    Sight,
    Unreachable,
    Balance,
}

impl Lens {
    pub const ALL: [Self; 6] =
        [Self::Off, Self::TravelTime, Self::Range, Self::Sight, Self::Unreachable, Self::Balance];

    pub fn has_origin(self) -> bool {
        matches!(self, Self::TravelTime | Self::Range | Self::Sight)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Question {
    pub lens: Lens,
    pub origin: Hex,
    pub mover: Mover,
    pub budget: u32,
    pub sight_cells: u32,
    pub ruler: Option<(Hex, Hex)>,
}

pub(crate) struct Answers {
    pub question: Question,
    /// Whether the origin stays put, or follows the pointer.
    pub is_pinned: bool,
    pub solving: Solving,
    pub field: CostField,
    /// The highest cost in the field of any painted cell.
    pub farthest: u32,
    /// Whether the field ran out before it had every painted cell that can be reached.
    pub is_cut_short: bool,
    pub seen: HexSet,
    pub ruler: Option<Result<Path, PathError>>,
    pub bot_games: BotGames,
    pub finder: Pathfinder,
    pub search_seconds: f64,
    rules: Rules,
    answered: (Level, Question),
    /// Slow answers are worked out less often, so that painting stays smooth.
    rest_seconds: f64,
}

impl Answers {
    pub fn new(project: &Project) -> Self {
        let rules = project.rules();
        let mover = project.rules().hero_mover();
        let question = Question {
            lens: Lens::Off,
            origin: Hex::ZERO,
            mover,
            budget: 20,
            sight_cells: 8,
            ruler: None,
        };

        Self {
            question,
            is_pinned: false,
            solving: Solving::default(),
            field: CostField::new(mover),
            farthest: 0,
            is_cut_short: false,
            seen: HexSet::default(),
            ruler: None,
            bot_games: BotGames::default(),
            finder: Pathfinder::new(mover).with_budget(SEARCH_BUDGET),
            search_seconds: 0.0,
            rules: rules.clone(),
            answered: (Level::new(), question),
            rest_seconds: 0.0,
        }
    }

    pub fn update(&mut self, project: &Project, check: &mut GameCheck, seconds: f64) {
        let level = project.level();
        self.solving.update(level, project.rules(), seconds);
        self.rest_seconds -= seconds;
        if self.rest_seconds <= 0.0 {
            let began = now();
            check.update(project, &|| now() < began + CHECKING_SECONDS);
            if !self.is_of(project) {
                self.rules = project.rules().clone();
                self.answer(level);
                self.answered = (level.clone(), self.question);
            }
            self.rest_seconds = 4.0 * (now() - began - CHECKING_SECONDS);
        }
        self.measure();
    }

    fn is_of(&self, project: &Project) -> bool {
        project.level().is_clone_of(&self.answered.0)
            && project.rules().is_clone_of(&self.rules)
            && self.question == self.answered.1
    }

    pub fn is_busy(&self, project: &Project, check: &GameCheck) -> bool {
        let is_measuring = self.question.ruler.is_some() && self.ruler.is_none();
        is_measuring
            || self.bot_games.is_busy()
            || self.solving.is_busy()
            || !self.is_of(project)
            || check.is_busy(project)
    }

    fn answer(&mut self, level: &Level) {
        let Question { lens, origin, mover, budget, sight_cells, .. } = self.question;
        if mover != self.answered.1.mover {
            self.field = CostField::new(mover);
            self.finder = Pathfinder::new(mover).with_budget(SEARCH_BUDGET);
        }
        match lens {
            Lens::TravelTime => self.spread_over_all(level, origin),
            Lens::Range => {
                self.field.set_budget(MAX_FIELD_CELLS as u32);
                self.field.fill(level, origin, budget);
            }
            Lens::Sight => self.seen = seen_from(level, &self.rules, origin, sight_cells),
            Lens::Off | Lens::Unreachable | Lens::Balance => {}
        }
        self.ruler = None;
        self.search_seconds = 0.0;
    }

    /// The sea has no end, so the field grows only until it has all the land that can be reached.
    fn spread_over_all(&mut self, level: &Level, origin: Hex) {
        let mut budget = 6 * level.cell_count() + 4000;
        loop {
            self.field.set_budget(budget.min(MAX_FIELD_CELLS) as u32);
            self.field.fill(level, origin, u32::MAX);
            let mut missed = level
                .cells
                .iter()
                .map(|(cell, _)| cell)
                .filter(|&cell| self.field.cost(cell).is_none());
            self.is_cut_short = missed.any(|cell| self.finder.connects(level, origin, cell));
            if !self.is_cut_short || budget >= MAX_FIELD_CELLS {
                break;
            }
            budget *= 4;
        }
        self.farthest = level
            .cells
            .iter()
            .filter_map(|(cell, _)| self.field.cost(cell))
            .max()
            .unwrap_or(0)
            .max(1);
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

/// What the unit on a cell would see in fog, with every door shut.
fn seen_from(level: &Level, rules: &Rules, origin: Hex, usual_cells: u32) -> HexSet {
    let kind = level.units.get(&origin).and_then(|unit| rules.kind_named(&unit.kind));
    let is_shut = |cell: Hex| {
        level
            .things
            .get(&cell)
            .and_then(|it| rules.thing_named(&it.kind))
            .is_some_and(|it| it.blocks)
    };
    let radius = kind.map_or(usual_cells, |kind| kind.sight_cells.min(64));
    field_of_view(origin, radius, |cell| level.blocks(cell) || is_shut(cell)).into_iter().collect()
}
