//! A level's teams.

use egui::{Button, Ui};

use super::key_rows::{self, Row, tip_of};
use super::typing::Typing;
use super::writer::{Pronouns, Writer};
use crate::editor::Named;
use crate::level::{ENEMY, PLAYER, Story, Team};
use crate::schema::{Color, Table};
use crate::studio::panels::forms::{Forms, color};
use crate::studio::panels::widgets::{fold_button, small_button, toggles};
use crate::trigger::{Role, Slot, names};

const NAME_WIDTH: f32 = 140.0;

fn always_exists(name: &str) -> bool {
    names::same(name, PLAYER) || names::same(name, ENEMY)
}

pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, typing: &mut Typing) {
    let level = forms.level.clone();
    let story = level.story();
    for shown in story.teams_in_order() {
        // The two that always exist are put into the level's list once something about them is changed.
        let index = story.teams.iter().position(|team| names::same(&team.name, &shown.name));
        let stored =
            index.map_or_else(|| Team::new(&shown.name), |index| story.teams[index].clone());
        let mut is_removed = false;
        let rows = |ui: &mut Ui, forms: &mut Forms<'_>, team: &mut Team| {
            let mut is_unfolded = false;
            ui.horizontal(|ui| {
                match index.filter(|_| !always_exists(&team.name)) {
                    Some(index) => forms.name(ui, Named::Team(index), NAME_WIDTH),
                    None => {
                        drop(ui.add_sized([NAME_WIDTH + 8.0, 20.0], egui::Label::new(&team.name)))
                    }
                }
                team.color = color(ui, shown.rgb()).map(Color).or(team.color);
                is_unfolded = fold_button(ui, "Its allies, who plays it, and what it may buy");
                is_removed = !always_exists(&team.name) && small_button(ui, "✖", "Remove it");
            });
            if is_unfolded {
                ui.indent("more", |ui| show_keys(ui, forms, typing, team));
            }
        };
        forms.edit(ui, ("team", &shown.name), &stored, rows, |level, _, new| match index {
            Some(index) => level.story_mut().teams[index] = new,
            None => level.story_mut().teams.push(new),
        });
        if is_removed {
            forms.change(|level, _| remove(level.story_mut(), &shown.name));
            return;
        }
    }
    if ui.add_enabled(!forms.is_locked, Button::new("+ team")).clicked() {
        let team = Team {
            allies: vec![PLAYER.into()],
            ..Team::new(&forms.unused_name("team", Role::Who))
        };
        forms.change(|level, _| level.story_mut().teams.push(team));
    }
}

fn show_keys(ui: &mut Ui, forms: &mut Forms<'_>, typing: &mut Typing, team: &mut Team) {
    let is_the_players = names::same(&team.name, PLAYER);
    key_rows::show(ui, team, Team::KEY_NAMES, |ui, key, team| match key.name {
        "name" | "color" | "builds_in" | "wants" => Row::Done,
        "human" if is_the_players => Row::Done,
        "allies" => key_rows::row(ui, key, |ui| {
            let mut others = forms.names(Role::Team);
            others.retain(|other| !names::same(other, &team.name));
            ui.horizontal_wrapped(|ui| toggles(ui, &mut team.allies, &others));
        }),
        "for_sale" => key_rows::row(ui, key, |ui| {
            let old = team.for_sale.clone().unwrap_or_default();
            let mut kinds = old.clone();
            ui.horizontal_wrapped(|ui| toggles(ui, &mut kinds, &forms.unit_names()));
            if kinds != old {
                team.for_sale = (!kinds.is_empty()).then_some(kinds);
            }
        }),
        _ => Row::Usual,
    });
    let mut writer = Writer::new(typing, forms, Pronouns::default());
    writer.phrase(ui, "builds in", Slot::Place, &mut team.builds_in);
    writer.phrase(ui, "wants", Slot::Value, &mut team.wants);
    ui.horizontal(|ui| {
        writer.phrase_adder(
            ui,
            "builds in",
            tip_of::<Team>("builds_in"),
            Slot::Place,
            &mut team.builds_in,
        );
        writer.phrase_adder(ui, "wants", tip_of::<Team>("wants"), Slot::Value, &mut team.wants);
    });
    writer.finish(forms);
}

fn remove(story: &mut Story, name: &str) {
    story.teams.retain(|team| !names::same(&team.name, name));
    for team in &mut story.teams {
        team.allies.retain(|ally| !names::same(ally, name));
    }
}
