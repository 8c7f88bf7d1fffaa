//! A level's areas, counters and teams, and what it has for sale.

use egui::{Button, Ui};

use crate::editor::{Named, Tool, Toolbox};
use crate::level::{Area, ENEMY, Level, PLAYER, Team};
use crate::rules::RulesData;
use crate::studio::panels::forms::{Forms, color};
use crate::studio::panels::widgets::{faint, number, section, small_button};
use crate::trigger::{Counter, Role, names};

/// With more rows than this, a list is for its file to hold and not for a form to show.
const MOST_ROWS: usize = 200;

/// Returns a name that is free, if one more is wanted.
fn heading(
    ui: &mut Ui,
    forms: &Forms<'_>,
    title: &str,
    (stem, role): (&str, Role),
) -> Option<String> {
    section(ui, title);
    let is_wanted = ui.add_enabled(!forms.is_locked, Button::new(format!("+ {stem}"))).clicked();
    is_wanted.then(|| names::unused(stem, |name| forms.vocabulary().meaning(role, name).is_some()))
}

fn row(ui: &mut Ui, add: impl FnOnce(&mut Ui)) -> bool {
    let removes = |ui: &mut Ui| {
        add(ui);
        small_button(ui, "✖", "Remove it")
    };
    ui.horizontal(removes).inner
}

pub fn areas(ui: &mut Ui, forms: &mut Forms<'_>, mut toolbox: Option<&mut Toolbox>) {
    let level = forms.level.clone();
    if let Some(name) = heading(ui, forms, "Areas", ("area", Role::Area)) {
        let added =
            forms.change(|level, _| level.story_mut().areas.push(Area { name, ..Area::default() }));
        for it in toolbox.iter_mut().filter(|_| added) {
            it.choose(Tool::Area(level.story().areas.len()));
        }
    }
    for (index, area) in level.story().areas.iter().enumerate().take(MOST_ROWS) {
        let is_painting = toolbox.as_ref().is_some_and(|it| it.tool() == Tool::Area(index));
        let is_removed = row(ui, |ui| {
            forms.name(ui, Named::Area(index), 140.0);
            if ui
                .add_enabled(toolbox.is_some(), Button::new("Paint").selected(is_painting))
                .clicked()
            {
                if let Some(it) = &mut toolbox {
                    it.choose(if is_painting { Tool::Brush } else { Tool::Area(index) })
                }
            }
            ui.label(faint(format!("{} cells", area.cells.len())));
        });
        if is_removed && forms.change(|level, _| drop(level.story_mut().areas.remove(index))) {
            for it in toolbox.iter_mut().filter(|it| matches!(it.tool(), Tool::Area(_))) {
                it.choose(Tool::Brush);
            }
        }
    }
}

/// Those of the rules are in every level.
pub fn counters(ui: &mut Ui, forms: &mut Forms<'_>, are_the_rules: bool) {
    fn list<'a>(
        level: &'a mut Level,
        rules: &'a mut RulesData,
        are_the_rules: bool,
    ) -> &'a mut Vec<Counter> {
        if are_the_rules { &mut rules.counters } else { &mut level.story_mut().counters }
    }
    let all = if are_the_rules {
        forms.rules.data().counters.clone()
    } else {
        forms.level.story().counters.clone()
    };
    if let Some(name) = heading(
        ui,
        forms,
        if are_the_rules { "Counters of every level" } else { "Counters" },
        ("counter", Role::Counter),
    ) {
        forms.change(|level, rules| list(level, rules, are_the_rules).push(Counter::new(name)));
    }
    for (index, counter) in all.iter().enumerate().take(MOST_ROWS) {
        let fields = |ui: &mut Ui, forms: &mut Forms<'_>, slot: &mut Option<Counter>| {
            let Some(counter) = slot else { return };
            let is_removed = row(ui, |ui| {
                forms.name(
                    ui,
                    if are_the_rules { Named::RulesCounter(index) } else { Named::Counter(index) },
                    110.0,
                );
                ui.label(faint("from"));
                number(ui, &mut counter.start, -1_000_000_000..=1_000_000_000, 0.2);
                ui.checkbox(&mut counter.show, "shown");
            });
            slot.take_if(|_| is_removed);
        };
        forms.edit(ui, ("counter", index), &Some(counter.clone()), fields, |level, rules, new| {
            drop(list(level, rules, are_the_rules).splice(index..=index, new))
        });
    }
}

pub fn teams(ui: &mut Ui, forms: &mut Forms<'_>) {
    let level = forms.level.clone();
    if let Some(name) = heading(ui, forms, "Teams, besides player and enemy", ("team", Role::Who)) {
        forms.change(|level, _| {
            level.story_mut().teams.push(Team { allies: vec![PLAYER.into()], ..Team::new(&name) })
        });
    }
    let everyone = level.story().teams_in_order();
    for (index, team) in level.story().teams.iter().enumerate() {
        let fields = |ui: &mut Ui, forms: &mut Forms<'_>, slot: &mut Option<Team>| {
            let Some(team) = slot else { return };
            let usual = everyone
                .iter()
                .find(|it| it.name == team.name)
                .and_then(|it| it.color)
                .unwrap_or_default();
            let is_removed = row(ui, |ui| {
                forms.name(ui, Named::Team(index), 140.0);
                team.color = color(ui, usual).or(team.color);
                ui.checkbox(&mut team.is_human, "human");
            });
            ui.horizontal_wrapped(|ui| {
                ui.label(faint("   allied with"));
                toggles(
                    ui,
                    &mut team.allies,
                    everyone.iter().map(|it| it.name.as_str()).filter(|&it| it != team.name),
                );
            });
            slot.take_if(|_| is_removed);
        };
        forms.edit(ui, ("team", index), &Some(team.clone()), fields, |level, _, new| {
            let is_gone = |name: &str| {
                new.is_none()
                    && names::same(name, &team.name)
                    && ![PLAYER, ENEMY].iter().any(|it| names::same(it, name))
            };
            for other in &mut level.story_mut().teams {
                other.allies.retain(|ally| !is_gone(ally));
            }
            drop(level.story_mut().teams.splice(index..=index, new))
        });
    }
}

pub fn for_sale(ui: &mut Ui, forms: &mut Forms<'_>) {
    section(ui, "For sale");
    ui.label(
        faint("At the price that each has under Units. An area called build limits where they go.")
            .small(),
    );
    let fields = |ui: &mut Ui, forms: &mut Forms<'_>, kinds: &mut Vec<String>| {
        ui.horizontal_wrapped(|ui| toggles(ui, kinds, forms.rules.kind_names().take(MOST_ROWS)));
    };
    let stored = forms.level.story().for_sale.clone();
    forms.edit(ui, "for sale", &stored, fields, |level, _, kinds| {
        level.story_mut().for_sale = kinds
    });
}

/// A button for each name that could be in a list. One that is there but unknown gets one too.
pub fn toggles<'a>(ui: &mut Ui, list: &mut Vec<String>, known: impl Iterator<Item = &'a str>) {
    let mut all: Vec<String> = known.map(str::to_owned).collect();
    let unknown: Vec<String> =
        list.iter().filter(|it| !all.iter().any(|known| names::same(it, known))).cloned().collect();
    all.extend(unknown);
    ui.spacing_mut().item_spacing.x = 3.0;
    for name in all {
        let is_in = list.iter().any(|it| names::same(it, &name));
        if ui.add(Button::new(&name).selected(is_in)).clicked() {
            list.retain(|it| !names::same(it, &name));
            if !is_in {
                list.push(name);
            }
        }
    }
}
