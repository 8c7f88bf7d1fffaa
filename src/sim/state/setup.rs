//! What stays the same throughout a level, and is shared by all clones of a game.

use std::collections::BTreeSet;

use super::signals::Listeners;
use super::teams::Teams;
use crate::fingerprint::{packed_cell, scrambled};
use crate::hex::{HexMap, SQRT_3};
use crate::level::{Cell, Level, Pace};
use crate::logic::{Action, Change, CounterRef, Place, Rule, RuleId, Rulebook, Stat, Tag, When};
use crate::rules::{Kind, KindId, Rules};
use crate::sim::edition::Edition;
use crate::sim::ids::TICKS_PER_SECOND;

pub(in crate::sim) struct Setup {
    pub edition: Edition,
    /// The level as its designer left it. The ground has it as it is now.
    pub level: Level,
    pub rules: Rules,
    pub teams: Teams,
    pub book: Rulebook,
    pub listeners: Listeners,
    pub pace: Pace,
    pub has_fog: bool,
    /// Whether there is any trigger or action at all.
    pub has_sentences: bool,
    /// Whether anything happens as turns or seconds pass, or only after a `wait`.
    pub has_delayed_effects: bool,
    pub has_fliers: bool,
    /// How far from the centre of its cell any unit's hit box can be during one tick.
    pub hit_margin: f64,
    pub longest_sight_cells: u32,
    /// The level's own triggers that win it or lose it, each with whether it wins.
    pub decisive_rules: Vec<(RuleId, bool)>,
    /// The kinds of unit that have an action to choose.
    pub kinds_with_actions: Vec<usize>,
    /// The cells, terrains and kinds of thing that some trigger which can kill speaks of. Cells that
    /// are in the same such areas have the same number.
    pub deadly_cells: HexMap<u64>,
    pub deadly_terrains: Vec<Cell>,
    pub deadly_things: Vec<KindId>,
}

impl Setup {
    pub fn new(edition: Edition, level: &Level, rules: &Rules) -> Self {
        let book = Rulebook::compile(level, rules, edition.wording());
        let has_sentences = |rule: &Rule| rule.attack_slot().is_none() || !rule.actions.is_empty();
        let changes_speed = book.rules.iter().flat_map(Rule::all_actions).any(|action| {
            matches!(
                action,
                Action::Change { counter: CounterRef::Named { stat: Some(Stat::Speed), .. }, .. }
            )
        });
        let margins = rules.kinds().iter().map(|kind| hit_margin_of(kind, changes_speed));
        let mut setup = Self {
            edition,
            level: level.clone(),
            rules: rules.clone(),
            teams: Teams::of(level),
            listeners: Listeners::of(&book, level),
            pace: level.story().pace,
            has_fog: level.story().has_fog,
            has_sentences: book.rules.iter().any(has_sentences),
            has_delayed_effects: book.rules.iter().any(has_delayed_effect),
            has_fliers: rules.kinds().iter().any(|kind| kind.flies),
            hit_margin: margins.fold(0.0, f64::max),
            longest_sight_cells: rules.kinds().iter().map(|it| it.sight_cells).max().unwrap_or(0),
            decisive_rules: decisive_rules(&book),
            kinds_with_actions: (0..rules.kinds().len())
                .filter(|&kind| has_actions(&book, kind))
                .collect(),
            deadly_cells: HexMap::default(),
            deadly_terrains: Vec::new(),
            deadly_things: Vec::new(),
            book,
        };
        setup.find_deadly_places();
        setup
    }

    pub fn kind(&self, index: usize) -> &Kind {
        &self.rules.kinds()[index]
    }

    fn find_deadly_places(&mut self) {
        let mut seen_areas = BTreeSet::new();
        for rule in self.book.rules.iter().filter(|rule| rule.is_trigger()) {
            if !rule.all_actions().any(may_kill) {
                continue;
            }
            for place in &rule.mentions.fixed_places {
                match *place {
                    Place::Area(index) if seen_areas.insert(index) => {
                        for &cell in self.level.story().areas[index].cells.iter() {
                            *self.deadly_cells.entry(cell).or_default() ^=
                                scrambled(index as u64 + 1);
                        }
                    }
                    Place::Cell(cell) => {
                        *self.deadly_cells.entry(cell).or_default() |= scrambled(packed_cell(cell))
                    }
                    Place::Terrain(terrain) if !self.deadly_terrains.contains(&terrain) => {
                        self.deadly_terrains.push(terrain);
                    }
                    _ => {}
                }
            }
            let touched =
                rule.when.as_ref().and_then(When::object).and_then(|who| who.tag(rule.owner));
            let touched_kind = match touched {
                Some(Tag::Kind(kind)) => Some(kind),
                _ => None,
            };
            for kind in [rule.owner, touched_kind].into_iter().flatten() {
                if matches!(kind, KindId::Thing(_)) && !self.deadly_things.contains(&kind) {
                    self.deadly_things.push(kind);
                }
            }
        }
    }
}

fn decisive_rules(book: &Rulebook) -> Vec<(RuleId, bool)> {
    let mut decisive = Vec::new();
    for (id, rule) in
        book.rules.iter().enumerate().filter(|(_, rule)| rule.owner.is_none() && rule.is_trigger())
    {
        let wins =
            rule.actions.iter().any(|action| matches!(action, Action::Win | Action::GoTo(_)));
        if wins || rule.actions.contains(&Action::Lose) {
            decisive.push((id, wins));
        }
    }
    decisive
}

fn has_actions(book: &Rulebook, kind: usize) -> bool {
    book.kind(KindId::Unit(kind)).abilities.iter().any(|&id| book.rules[id].can_be_chosen())
}

fn has_delayed_effect(rule: &Rule) -> bool {
    matches!(
        rule.when,
        Some(When::TurnStarts(_) | When::TurnEnds(_) | When::After(_) | When::Every(_))
    ) || rule.all_actions().any(|action| matches!(action, Action::Wait(_)))
}

/// Whether a sentence could be the end of a unit. The computer tries a cell out before it steps there
/// only if this says so.
fn may_kill(action: &Action) -> bool {
    match action {
        Action::Hurt(..) | Action::Remove(_) | Action::Turn(..) | Action::Make { .. } => true,
        Action::Change { counter: CounterRef::Named { stat, .. }, change, .. } => {
            *stat == Some(Stat::Health) && *change != Change::Add
        }
        Action::Change { counter: CounterRef::Damage, .. }
        | Action::Say(_)
        | Action::Says { .. }
        | Action::Objective(_)
        | Action::PointTo { .. }
        | Action::Spawn { .. }
        | Action::Move(..)
        | Action::Push(..)
        | Action::Send(..)
        | Action::Stop(_)
        | Action::Face(..)
        | Action::Heal(..)
        | Action::Cancel
        | Action::Give(..)
        | Action::Offer(_)
        | Action::EndTurn
        | Action::Delay(_)
        | Action::Wait(_)
        | Action::Paint(..)
        | Action::Reveal(_)
        | Action::Warn { .. }
        | Action::LookAt(_)
        | Action::Shake
        | Action::Play(_)
        | Action::GoTo(_)
        | Action::Travel { .. }
        | Action::Win
        | Action::Lose => false,
    }
}

fn hit_margin_of(kind: &Kind, may_be_sped_up: bool) -> f64 {
    /// A body finishes one step and makes one more in a tick, however fast it is.
    const MOST_CELLS_PER_TICK: f64 = 2.0;
    const KNOCKBACK_CELLS_PER_TICK: f64 = 0.5;

    let mut reach: f64 = 0.0;
    for hit_box in &kind.hit_boxes {
        let size = (hit_box.length + hit_box.width) / 2.0 + hit_box.radius;
        reach = reach.max(hit_box.offset.0.length() + size);
    }
    let dash =
        kind.dodge.as_ref().map_or(0.0, |dodge| f64::from(dodge.cells) / f64::from(dodge.ticks));
    let walk = kind.speed / f64::from(TICKS_PER_SECOND);
    let walk = if may_be_sped_up { (4.0 * walk).min(MOST_CELLS_PER_TICK).max(walk) } else { walk };
    reach + SQRT_3 * (1.5 + dash.max(walk).max(KNOCKBACK_CELLS_PER_TICK))
}
