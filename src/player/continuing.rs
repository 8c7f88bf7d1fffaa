//! Works out where a saved game goes on, in a game that may have been updated since.

use std::path::Path;
use std::sync::Arc;

use super::saved_game::{Checkpoint, Moment, SavedGame};
use crate::formats::game::{Read, Stage};
use crate::formats::{self, file};
use crate::rules::Rules;
use crate::sim::{Entrance, Playback, Sim, Start, layout_of, room_key};

/// The files of a game as it is now.
pub(super) struct Levels<'a> {
    pub first: &'a Stage,
    /// Those that stand in for every level's own.
    pub rules: Option<&'a Rules>,
    pub read: Read<'a>,
}

pub(super) struct Continued {
    pub stage: Stage,
    pub sim: Sim,
    /// How the level began, to restart it from.
    pub start: Start,
    /// Why the player is not just where they left off.
    pub explanation: Option<String>,
}

impl Levels<'_> {
    /// A level's path from the folder of the first.
    pub fn file_of(&self, path: &Path) -> String {
        let folder = file::tidy(&file::beside(&self.first.path, "."));
        let relative = pathdiff::diff_paths(file::tidy(path), folder).unwrap_or(path.to_owned());
        relative.to_string_lossy().replace('\\', "/")
    }

    /// What a level's room is kept under. The first has the empty name until it is entered again.
    fn room_key_of(&self, stage: &Stage) -> String {
        room_key("", &self.file_of(&stage.path))
    }

    fn all(&self) -> Vec<Stage> {
        let open = |from: &Stage, path: &Path| from.open_sequel(path, self.rules, self.read);
        self.first.clone().with_sequels(&open, |stage| stage.links(|_| true)).0
    }

    pub fn go_on(&self, saved: &SavedGame, checkpoint: &Checkpoint) -> Continued {
        let Some(stage) = self.find(checkpoint) else {
            return self.go_on_from_earlier(saved, checkpoint);
        };
        let start = self.start_at(&stage, &checkpoint.start);
        let is_same_layout = layout_of(&stage.level) == checkpoint.layout;
        let mut explanation = None;
        let sim = match (replayed(saved, &stage), &saved.later) {
            (Some(sim), _) => sim,
            (None, Some(later)) if is_same_layout => Sim::from_start(self.start_at(&stage, later)),
            (None, later) => {
                if later.is_some() || saved.replay.is_some() {
                    explanation = Some(format!(
                        "The game has been updated since you last played, so you go on from the start of {}.",
                        checkpoint.name()
                    ));
                }
                Sim::from_start(start.clone())
            }
        };
        Continued { stage, sim, start, explanation }
    }

    /// The level that the player was in is gone. They keep what they had, in the last that is not.
    fn go_on_from_earlier(&self, saved: &SavedGame, lost: &Checkpoint) -> Continued {
        let earlier = saved.reached.iter().rev().find_map(|checkpoint| self.find(checkpoint));
        let stage = earlier.unwrap_or_else(|| self.first.clone());
        let mut moment = lost.start.clone();
        moment.carryover.entrance = Entrance::Afresh;
        let start = self.start_at(&stage, &moment);
        let explanation = format!(
            "The game has been updated since you last played, and {} is no longer in it. You go on from an earlier level.",
            lost.name()
        );
        Continued {
            sim: Sim::from_start(start.clone()),
            stage,
            start,
            explanation: Some(explanation),
        }
    }

    /// The level that a checkpoint is in, whatever it is called now.
    pub fn find(&self, checkpoint: &Checkpoint) -> Option<Stage> {
        let namesake = Stage::open(&self.first.path_of(&checkpoint.file), self.rules, self.read);
        if let Some(stage) = namesake.ok().filter(|it| layout_of(&it.level) == checkpoint.layout) {
            return Some(stage);
        }
        let all = self.all();
        let likeness = |stage: &&Stage| checkpoint.likeness(stage, &self.file_of(&stage.path));
        if let Some(stage) = all.iter().rev().max_by_key(likeness).filter(|it| likeness(it) > 0) {
            return Some(stage.clone());
        }
        // Renamed and changed at once, it is still where the level before it leads.
        let before = all.iter().find(|stage| self.file_of(&stage.path) == checkpoint.came_from)?;
        let [link] = &before.links(|_| true)[..] else { return None };
        all.iter().find(|stage| file::tidy(&stage.path) == before.path_of(&link.file)).cloned()
    }

    /// With each room filed under the name that its level has now.
    pub fn start_at(&self, stage: &Stage, moment: &Moment) -> Start {
        let mut carryover = moment.carryover.clone();
        let own_key = self.room_key_of(stage);
        if let Some(room) = carryover.rooms.remove(&carryover.level) {
            carryover.rooms.insert(own_key.clone(), room);
        }
        carryover.level = own_key;
        let is_lost =
            |key: &String| !key.is_empty() && (self.read)(&self.first.path_of(key)).is_err();
        let lost_keys: Vec<String> =
            carryover.rooms.keys().filter(|key| is_lost(key)).cloned().collect();
        if !lost_keys.is_empty() {
            for other in self.all() {
                let layout = layout_of(&other.level);
                let is_its =
                    |key: &&String| carryover.rooms.get(*key).is_some_and(|it| it.layout == layout);
                let room = lost_keys.iter().find(is_its).map(|key| carryover.rooms[key].clone());
                if let Some(room) = room {
                    carryover.rooms.entry(self.room_key_of(&other)).or_insert(room);
                }
            }
        }
        let start = Start::new(&stage.level, &stage.rules, moment.seed);
        Start { carryover: Arc::new(carryover), ..start }
    }
}

/// The very game that was saved, if nothing in its level or rules has changed.
fn replayed(saved: &SavedGame, stage: &Stage) -> Option<Sim> {
    let recording = formats::replay_from_json(saved.replay.as_ref()?).ok()?;
    if recording.start.level != stage.level || recording.start.rules != stage.rules {
        return None;
    }
    let mut playback = Playback::new(recording);
    while playback.tick().is_some() {}
    playback.divergence().is_none().then(|| playback.into_sim())
}
