//! A level or rules that are saved in another folder must name the same files from there.

use std::path::Path;

use super::file;

use super::shelf::Source;
use crate::level::Level;
use crate::media;
use crate::rules::{Rules, RulesData};
use crate::trigger::{Slot, Worded};

/// It is told each level's file that is named, and may change the name.
type VisitExit<'a> = &'a mut dyn FnMut(&mut String);

fn visit_exits(all: Vec<&mut dyn Worded>, visit: VisitExit<'_>) {
    for sentence in all.into_iter().flat_map(|worded| worded.sentences_mut()) {
        if let Some(name) = sentence.text_in_mut(Slot::File) {
            visit(name);
        }
    }
}

/// A level that does not change stays a clone of what it was.
pub(crate) fn visit_exits_of_level(level: &mut Level, visit: VisitExit<'_>) {
    let mut story = level.story().clone();
    if !story.next.is_empty() {
        visit(&mut story.next);
    }
    visit_exits(story.worded_mut(), visit);
    if story != *level.story() {
        *level.story_mut() = story;
    }
}

pub(crate) fn visit_exits_of_rules(rules: &mut RulesData, visit: VisitExit<'_>) {
    visit_exits(rules.worded_mut(), visit);
}

/// Makes a name mean, in a file at `new`, what it does in one at `old`.
fn rename(name: &mut String, old: &Path, new: &Path) {
    let path = Source::DISK.find(&file::beside(old, name));
    if old.parent() != new.parent() && Source::DISK.has(&path) && !path.is_dir() {
        *name = file::name_from(new, &path);
    }
}

/// A level as a file elsewhere must hold it, to name the same rules, levels and art from there.
pub(crate) fn moved_level(level: &Level, old: &Path, new: &Path) -> Level {
    moved_with_others(level, old, new, &|_| false)
}

/// The same, where some other levels move along with it, and so keep their names.
pub(crate) fn moved_with_others(
    level: &Level,
    old: &Path,
    new: &Path,
    moves_too: &dyn Fn(&Path) -> bool,
) -> Level {
    let mut level = level.clone();
    if let Some(name) = &mut level.settings.rules_file {
        rename(name, old, new);
    }
    media::visit_level(&mut level, &mut |_, name| rename(name, old, new));
    visit_exits_of_level(&mut level, &mut |name| {
        if !moves_too(&file::beside(old, name)) {
            rename(name, old, new);
        }
    });
    level
}

/// Rules as a file elsewhere must hold them, to name the same art from there.
pub(crate) fn moved_rules(rules: &Rules, old: &Path, new: &Path) -> Rules {
    let mut data = rules.data().clone();
    media::visit_rules(&mut data, &mut |_, name| rename(name, old, new));
    if data == *rules.data() { rules.clone() } else { Rules::new(data).unwrap_or(rules.clone()) }
}
