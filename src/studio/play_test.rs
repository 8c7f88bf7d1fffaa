//! A game in the studio: the player's own, with the level and the rules changed as it runs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::actions::Action;
use super::board::Board;
use super::notices::Tone;
use super::timeline::Timeline;
use super::trigger_log::TriggerLog;
use super::workspace::Workspace;
use crate::editor::{self, Way, thick_line};
use crate::hex::{Direction, Hex};
use crate::host::{Button, HeldKeys, Input};
use crate::level::{Cell, HERO, Level, Story, Unit};
use crate::player::{Framing, Player, Request};
use crate::rules::Rules;
use crate::sim::{Command, Sim};
use crate::view::Camera;

/// A drag with Shift, which paints.
#[derive(Clone, Copy, Default)]
struct Stroke {
    /// The next cell is joined to it.
    last_cell: Option<Hex>,
}

/// How far the game on show had come when it was gone back to.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    tick: u32,
    command_count: usize,
}

impl Progress {
    fn of(sim: &Sim) -> Self {
        Self { tick: sim.ticks(), command_count: sim.commands().len() }
    }
}

pub(crate) struct PlayTest {
    pub player: Player,
    pub log: TriggerLog,
    pub timeline: Timeline,
    /// The level that it started in.
    pub first_path: PathBuf,
    /// Where the hero was put in place of its own cell.
    start: Option<Hex>,
    gone_back_to: Option<Progress>,
    /// The project's, when the game was last told of them.
    story: Arc<Story>,
    rules: Rules,
    stroke: Option<Stroke>,
}

impl PlayTest {
    pub fn new(workspace: &mut Workspace, start: Option<Hex>, camera: Camera) -> Self {
        let mut level = workspace.project.level().clone();
        let rules = workspace.project.rules().clone();
        if let Some(cell) = start {
            let placed = put_hero_at(&mut level, &rules, cell);
            workspace.notices.check(Tone::Warning, placed);
        }
        workspace.project.editor.set_fenced(true);
        let path = workspace.project.path();
        let sim = Sim::new(&level, &rules, 1);
        Self {
            timeline: Timeline::new(&sim, &path),
            player: Player::new(sim, path.clone(), Framing::Test, camera),
            log: TriggerLog::default(),
            first_path: path,
            start,
            gone_back_to: None,
            story: level.settings.story,
            rules,
            stroke: None,
        }
    }

    /// Starts the open level afresh.
    pub fn restart(&mut self, workspace: &mut Workspace) {
        let area = self.player.area;
        let start = self.start.filter(|_| workspace.project.path() == self.first_path);
        *self = Self::new(workspace, start, self.player.camera);
        self.player.area = area;
    }

    /// It is not when it has gone on to a level from outside the project.
    fn is_in_open_level(&self, workspace: &Workspace) -> bool {
        self.player.level_path() == workspace.project.path()
    }

    /// Whether Shift is turning the pointer into a brush.
    pub fn is_painting(&self, keys: &HeldKeys, workspace: &Workspace) -> bool {
        (keys.modifiers.shift || self.stroke.is_some()) && self.is_in_open_level(workspace)
    }

    pub fn take(
        &mut self,
        input: Input,
        is_on_map: bool,
        keys: &HeldKeys,
        workspace: &mut Workspace,
        board: &mut Board,
    ) {
        let is_painting = self.is_painting(keys, workspace);
        match input {
            Input::Key(key) if is_painting && key.is_plain_press() && key.slot().is_some() => {
                board.choose_terrain(workspace.project.level(), key.slot().unwrap_or_default());
            }
            Input::Press(Button::Left, at)
                if is_painting && is_on_map && !self.player.covers(at) =>
            {
                self.player.take(Input::Move(at), is_on_map, keys);
                self.stroke = Some(Stroke::default());
            }
            Input::Press(Button::Left, _) if is_on_map && self.timeline.is_in_the_past() => {
                self.go_on()
            }
            _ => self.player.take(input, is_on_map, keys),
        }
        self.paint(workspace, board);
        if matches!(input, Input::Release(Button::Left, _)) && self.stroke.take().is_some() {
            workspace.project.editor.settle();
        }
    }

    /// A slider's every step would be a copy of the rules in the recording, so a drag is waited out.
    pub fn update(
        &mut self,
        seconds: f64,
        keys: &HeldKeys,
        is_dragging: bool,
        workspace: &mut Workspace,
        board: &Board,
    ) {
        if self.gone_back_to.is_some_and(|then| {
            then != Progress::of(self.player.play.sim()) || !self.player.is_frozen
        }) {
            self.forget_the_future();
        }
        if self.timeline.is_in_the_past() {
            // The past stays as it was until the designer changes something, or goes on.
            self.player.requests.clear();
        }
        for request in std::mem::take(&mut self.player.requests) {
            self.serve(request, workspace);
        }
        if !is_dragging && self.is_in_open_level(workspace) {
            self.follow_edits(workspace);
        }
        self.player.update(seconds, keys);
        self.paint(workspace, board);
        if self.timeline.is_in_the_past() {
            return;
        }
        for tried in std::mem::take(&mut self.player.play.tried) {
            self.log.note(self.player.play.sim(), &tried);
        }
        self.timeline.note(self.player.play.sim(), self.player.level_path());
    }

    fn serve(&mut self, request: Request, workspace: &mut Workspace) {
        match request {
            Request::RestartLevel => self.restart_level(workspace),
            Request::NewGame | Request::Continue | Request::ChooseLevel(_) => {
                workspace.open_level_at(&self.first_path);
                self.restart(workspace);
            }
            Request::Open(path) => {
                self.player.enter(workspace.project.stage(&path));
                self.follow_the_game(workspace);
            }
            Request::SaveReplay => workspace.actions.push(Action::SaveReplay),
        }
    }

    /// A later level starts as it was entered, with the party and the counters that came along.
    fn restart_level(&mut self, workspace: &mut Workspace) {
        if self.player.is_on_first_level() {
            self.restart(workspace);
            return;
        }
        self.go_to_tick(self.timeline.level_starts().last().unwrap_or(0), workspace);
        self.go_on();
    }

    /// Opens the level that the game is in, so that edits go to that.
    fn follow_the_game(&mut self, workspace: &mut Workspace) {
        if !self.is_in_open_level(workspace) && workspace.open_level_at(self.player.level_path()) {
            workspace.project.editor.set_fenced(true);
            self.story = workspace.project.level().settings.story.clone();
        }
    }

    /// Shows an earlier moment, with the clock stopped.
    pub fn go_to_tick(&mut self, tick: u32, workspace: &mut Workspace) {
        let moment = self.timeline.go_to(tick, self.player.play.sim());
        self.gone_back_to = Some(Progress::of(&moment.sim));
        self.player.go_back_to(moment.sim, moment.path);
        self.player.is_frozen = true;
        self.follow_the_game(workspace);
    }

    pub fn go_on(&mut self) {
        self.player.is_frozen = false;
    }

    /// The game goes on from the moment on show, with all the edits that were made since.
    fn forget_the_future(&mut self) {
        let Some(then) = self.gone_back_to.take() else { return };
        self.log.forget_after(then.tick);

        for stroke in self.timeline.go_on_from(then.tick, then.command_count) {
            let _ = self.player.play.apply(stroke);
        }
        self.rules = self.player.play.sim().rules().clone();
        self.story = self.player.play.sim().level().settings.story.clone();
    }

    /// Undoes or redoes a step, in the level and in the game together.
    pub fn undo_or_redo(&mut self, way: Way, workspace: &mut Workspace) {
        workspace.project.editor.settle();
        let mut strokes: BTreeMap<Cell, Vec<Hex>> = BTreeMap::new();
        if self.is_in_open_level(workspace) {
            for (cell, terrain) in workspace.project.editor.cells_of_next_step(way) {
                if !self.player.play.sim().may_paint(cell, terrain) {
                    workspace.notices.post(Tone::Info, "Someone is standing on that stroke.");
                    return;
                }
                strokes.entry(terrain).or_default().push(cell);
            }
        }
        workspace.undo_or_redo(way, " in this play-test");
        for (terrain, cells) in strokes {
            self.tell_of_painting(cells, terrain);
        }
    }

    fn follow_edits(&mut self, workspace: &mut Workspace) {
        let level = workspace.project.level().clone();
        let rules = workspace.project.rules().clone();
        if needs_restart(self.player.play.sim().level(), &level) {
            self.restart(workspace);
            return;
        }
        if !self.rules.is_clone_of(&rules) || !Arc::ptr_eq(&self.story, &level.settings.story) {
            self.forget_the_future();
        }
        if !self.rules.is_clone_of(&rules) && self.rules != rules {
            let _ = self.player.play.apply(Command::SetRules(rules.clone()));
        }
        if !Arc::ptr_eq(&self.story, &level.settings.story) && self.story != level.settings.story {
            let mut bare = Level::new();
            bare.settings.story = level.settings.story.clone();
            let _ = self.player.play.apply(Command::Revise(Box::new(bare)));
        }
        self.rules = rules;
        self.story = level.settings.story;
    }

    fn paint(&mut self, workspace: &mut Workspace, board: &Board) {
        let Some(Stroke { last_cell }) = self.stroke else { return };
        let pointed = self.player.pointed_cell();
        self.stroke = Some(Stroke { last_cell: pointed });
        let Some(to) = pointed.filter(|_| pointed != last_cell) else { return };
        self.forget_the_future();
        let editor = &mut workspace.project.editor;
        let sim = self.player.play.sim();
        let terrain = board.toolbox.terrain(editor.level());
        let mut cells: Vec<Hex> =
            thick_line(last_cell.unwrap_or(to), to, board.toolbox.radius).collect();
        cells
            .retain(|&cell| sim.level().cells.get(cell) != terrain && sim.may_paint(cell, terrain));
        let painted = editor.change(|level| Ok(level.paint(cells.iter().copied(), terrain)?));
        if workspace.notices.check(Tone::Warning, painted).is_some() && !cells.is_empty() {
            self.tell_of_painting(cells, terrain);
        }
    }

    fn tell_of_painting(&mut self, cells: Vec<Hex>, terrain: Cell) {
        let palette = &self.player.play.sim().level().palette;
        let terrain = terrain.and_then(|id| palette.get(id)).map(|terrain| terrain.name.clone());
        let _ = self.player.play.apply(Command::Paint { cells, terrain });
    }
}

fn put_hero_at(level: &mut Level, rules: &Rules, cell: Hex) -> Result<(), editor::Refusal> {
    let kind = rules.hero().map_or(HERO, |kind| &kind.name);
    let mut hero = Unit::new(kind, Direction::S);
    if let Some(own_cell) = rules.hero_in(level) {
        hero = level.units[&own_cell].clone();
        level.set_unit(own_cell, None)?;
    }
    editor::place_unit(level, cell, hero)
}

/// Whether an edit has changed something that a running game cannot take in.
fn needs_restart(running: &Level, edited: &Level) -> bool {
    let [old, new] = [&running.settings, &edited.settings];
    old.story.pace != new.story.pace
        || old.story.turn_order.is_empty() != new.story.turn_order.is_empty()
        || old.story.has_fog != new.story.has_fog
        || old.is_void != new.is_void
        || old.islands != new.islands
        || old.is_pointy != new.is_pointy
        || old.sea_cost != new.sea_cost
        || (!Arc::ptr_eq(&old.art, &new.art) && old.art != new.art)
}
