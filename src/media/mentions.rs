//! Every place where a level or its rules name a picture or a sound.

use std::sync::Arc;

use super::synth::Tune;
use crate::level::Level;
use crate::rules::{Look, RulesData};
use crate::trigger::{Slot, Worded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Medium {
    Picture,
    Sprite,
    Sound,
    /// A whole picture for a button, a counter or the title screen.
    Icon,
    Font,
}

/// It may change the name.
type Visit<'a> = &'a mut dyn FnMut(Medium, &mut String);

pub(crate) fn visit_level(level: &mut Level, visit: Visit<'_>) {
    let pictured = level.terrains().filter(|(_, terrain)| !terrain.pictures.is_empty());
    for (id, mut terrain) in Vec::from_iter(pictured.map(|(id, terrain)| (id, terrain.clone()))) {
        let files = terrain.pictures.iter_mut().flat_map(|picture| picture.files_mut());
        for name in files {
            visit_file(Medium::Picture, name, visit);
        }
        level.palette.set(id, Some(terrain));
    }
    let mut art = level.art().clone();
    let mut story = level.story().clone();
    let files = Arc::make_mut(&mut art.tiles).iter_mut().flat_map(|it| it.picture.files_mut());
    for name in files {
        visit_file(Medium::Picture, name, visit);
    }
    visit_file(Medium::Sound, &mut art.music, visit);
    for worded in story.worded_mut() {
        visit_sentences(worded, visit);
    }
    let counter_icons = story.counters.iter_mut().map(|counter| &mut counter.icon);
    for icon in counter_icons.chain(story.abilities.iter_mut().map(|ability| &mut ability.icon)) {
        visit_file(Medium::Icon, icon, visit);
    }
    if art != *level.art() {
        *level.art_mut() = art;
    }
    if story != *level.story() {
        *level.story_mut() = story;
    }
}

pub(crate) fn visit_rules(rules: &mut RulesData, visit: Visit<'_>) {
    for sprite in rules.sprites_mut() {
        visit_file(Medium::Sprite, &mut sprite.file, visit);
    }
    for attack in rules.attacks_mut() {
        visit_file(Medium::Sound, &mut attack.sound, visit);
    }
    for sounds in rules.kinds.iter_mut().map(|kind| &mut kind.sounds) {
        for name in [&mut sounds.hurt, &mut sounds.die, &mut sounds.alert] {
            visit_file(Medium::Sound, name, visit);
        }
    }
    for worded in rules.worded_mut() {
        visit_sentences(worded, visit);
    }
    for icon in rules.icons_mut() {
        visit_file(Medium::Icon, icon, visit);
    }
    visit_file(Medium::Icon, &mut rules.game.picture, visit);
    visit_file(Medium::Icon, &mut rules.game.icon, visit);
    visit_file(Medium::Font, &mut rules.game.font, visit);
}

fn visit_sentences(worded: &mut dyn Worded, visit: Visit<'_>) {
    for sentence in worded.sentences_mut() {
        if let Some(name) = sentence.text_in_mut(Slot::Sound) {
            visit_file(Medium::Sound, name, visit);
        }
    }
}

fn visit_file(medium: Medium, name: &mut String, visit: Visit<'_>) {
    let is_built_in = match medium {
        Medium::Sound => Tune::named(name).is_some(),
        Medium::Icon => Look::try_from(name.clone()).is_ok(),
        Medium::Picture | Medium::Sprite | Medium::Font => false,
    };
    if !name.is_empty() && !is_built_in {
        visit(medium, name);
    }
}
