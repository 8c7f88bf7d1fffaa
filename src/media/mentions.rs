//! Every place where a level or its rules name a picture or a sound.

use std::sync::Arc;

use super::synth::Tune;
use crate::level::Level;
use crate::rules::RulesData;
use crate::trigger::{Arg, Form, Trigger};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Medium {
    Picture,
    Sprite,
    Sound,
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
    let mut dress = level.dress().clone();
    let mut story = level.story().clone();
    let files = Arc::make_mut(&mut dress.tiles).iter_mut().flat_map(|it| it.picture.files_mut());
    for name in files {
        visit_file(Medium::Picture, name, visit);
    }
    visit_file(Medium::Sound, &mut dress.music, visit);
    for trigger in &mut story.triggers {
        visit_trigger(trigger, visit);
    }
    if dress != *level.dress() {
        *level.dress_mut() = dress;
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
    for trigger in rules.triggers_mut() {
        visit_trigger(trigger, visit);
    }
}

fn visit_trigger(trigger: &mut Trigger, visit: Visit<'_>) {
    for action in trigger.actions.iter_mut().filter(|action| action.form == Form::Play) {
        if let [Arg::Text(name)] = &mut action.args[..] {
            visit_file(Medium::Sound, name, visit);
        }
    }
}

fn visit_file(medium: Medium, name: &mut String, visit: Visit<'_>) {
    let is_built_in = medium == Medium::Sound && Tune::named(name).is_some();
    if !name.is_empty() && !is_built_in {
        visit(medium, name);
    }
}
