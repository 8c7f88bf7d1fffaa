//! What belongs to the whole game: its title screen, and the counters and actions of every level.

use egui::Ui;

use super::abilities::AbilityList;
use super::counters;
use super::key_rows::{self, Row};
use crate::rules::GameInfo;
use crate::schema::Table;
use crate::studio::dialog::{ArtSlot, Owner};
use crate::studio::panels::art_fields;
use crate::studio::panels::forms::{Forms, paragraph};
use crate::studio::panels::widgets::{faint, section};

#[derive(Default)]
pub struct GameTab {
    abilities: AbilityList,
}

impl GameTab {
    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        ui.label(faint("F9 shows the game as its players get it."));
        let stored = forms.rules.data().game.clone();
        forms.edit(ui, "game", &stored, show_keys, |_, rules, game| rules.game = game);
        section(ui, "Counters of every level");
        counters::show(ui, forms, Owner::Rules);
        section(ui, "The player's actions in every level");
        self.abilities.show(ui, forms, Owner::Rules);
    }
}

fn show_keys(ui: &mut Ui, forms: &mut Forms<'_>, game: &mut GameInfo) {
    key_rows::show(ui, game, GameInfo::KEY_NAMES, |ui, key, game| {
        let mut file_row = |name: &mut String, slot: ArtSlot| {
            key_rows::row(ui, key, |ui| art_fields::file_name(ui, forms.workspace, name, slot))
        };
        match key.name {
            "picture" => file_row(&mut game.picture, ArtSlot::TitlePicture),
            "icon" => file_row(&mut game.icon, ArtSlot::GameIcon),
            "font" => file_row(&mut game.font, ArtSlot::Font),
            "colors" => {
                key_rows::row(ui, key, |_| {});
                key_rows::inner_rows(ui, &mut game.colors)
            }
            "ending" => key_rows::row(ui, key, |ui| paragraph(ui, key.name, &mut game.ending)),
            "credits" => key_rows::row(ui, key, |ui| paragraph(ui, key.name, &mut game.credits)),
            // The list of levels sets it.
            "first" => Row::Done,
            _ => Row::Usual,
        }
    });
}
