//! A game in the studio: the player's own, with the level and the rules changed as it runs.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::actions::Action;
use super::board::Board;
use super::desk::Desk;
use super::notices::Tone;
use crate::editor::{self, thick_line};
use crate::hex::{Direction, Hex};
use crate::host::{Button, HeldKeys, Input};
use crate::level::{Cell, HERO, Story, Unit};
use crate::player::{Framing, Player, Request};
use crate::rules::Rules;
use crate::sim::{Command, News, Sim};
use crate::view::Camera;

const LOG_LINES: usize = 100;

/// One trigger that was set off.
#[derive(Debug, PartialEq)]
pub(crate) struct LogLine {
    pub tick: u32,
    pub trigger: String,
    /// The `if` that stopped it.
    pub failed: Option<String>,
    /// In a row.
    pub times: u32,
}

pub(crate) struct PlayTest {
    pub player: Player,
    /// The oldest first.
    pub log: VecDeque<LogLine>,
    /// Where the hero was put in place of its own cell.
    start: Option<Hex>,
    /// The project's, when the game was last told of them.
    story: Arc<Story>,
    rules: Rules,
    /// While painting, the last cell, if the next may be joined to it.
    stroke: Option<Option<Hex>>,
}

impl PlayTest {
    pub fn new(desk: &mut Desk, start: Option<Hex>, camera: Camera) -> Self {
        let mut level = desk.project.level().clone();
        let rules = desk.project.rules().clone();
        if let Some(cell) = start {
            let hero =
                level.hero().map_or(Unit::new(HERO, Direction::S), |own| level.units[&own].clone());
            desk.notices.check(Tone::Warning, editor::place_unit(&mut level, cell, hero));
        }
        desk.project.editor.set_fenced(true);
        let player =
            Player::new(Sim::new(&level, &rules, 1), desk.project.path(), Framing::Test, camera);
        Self {
            player,
            log: VecDeque::new(),
            start,
            story: level.settings.story,
            rules,
            stroke: None,
        }
    }

    pub fn restart(&mut self, desk: &mut Desk) {
        let area = self.player.area;
        *self = Self::new(desk, self.start, self.player.camera);
        self.player.area = area;
    }

    /// Whether Shift is turning the pointer into a brush.
    pub fn is_painting(&self, keys: &HeldKeys) -> bool {
        (keys.modifiers.shift || self.stroke.is_some()) && self.player.is_on_first_level()
    }

    pub fn take(
        &mut self,
        input: Input,
        is_on_map: bool,
        keys: &HeldKeys,
        desk: &mut Desk,
        board: &mut Board,
    ) {
        match input {
            Input::Key(key)
                if self.is_painting(keys) && key.is_plain_press() && key.slot().is_some() =>
            {
                board.choose_terrain(desk.project.level(), key.slot().unwrap_or_default());
            }
            Input::Press(Button::Left, at)
                if self.is_painting(keys) && is_on_map && !self.player.covers(at) =>
            {
                self.player.take(Input::Move(at), is_on_map, keys);
                self.stroke = Some(None);
            }
            _ => self.player.take(input, is_on_map, keys),
        }
        self.paint(desk, board);
        if matches!(input, Input::Release(Button::Left, _)) && self.stroke.take().is_some() {
            desk.project.editor.settle();
        }
    }

    /// A slider's every step would be a copy of the rules in the recording, so a drag is waited out.
    pub fn update(
        &mut self,
        seconds: f64,
        keys: &HeldKeys,
        is_dragging: bool,
        desk: &mut Desk,
        board: &Board,
    ) {
        for request in std::mem::take(&mut self.player.requests) {
            match request {
                Request::Restart | Request::Resume => self.restart(desk),
                Request::Open(path) => self.player.enter(desk.project.stage(&path)),
                Request::SaveReplay => desk.actions.push(Action::SaveReplay),
            }
        }
        if !is_dragging && self.player.is_on_first_level() {
            self.follow_edits(desk);
        }
        self.player.update(seconds, keys);
        self.paint(desk, board);
        self.write_log();
    }

    /// Redoes (`forward`) or undoes a step, in the level and in the game together.
    pub fn travel(&mut self, forward: bool, desk: &mut Desk) {
        desk.project.editor.settle();
        let mut strokes: BTreeMap<Cell, Vec<Hex>> = BTreeMap::new();
        let cells =
            desk.project.editor.next_step(forward).filter(|_| self.player.is_on_first_level());
        for (cell, terrain) in cells.into_iter().flatten() {
            strokes.entry(terrain).or_default().push(cell);
        }
        let sim = self.player.play.sim();
        if strokes
            .iter()
            .any(|(&terrain, cells)| cells.iter().any(|&cell| !sim.may_paint(cell, terrain)))
        {
            desk.notices.post(Tone::Info, "Someone is standing on that stroke.");
            return;
        }
        desk.travel(forward, " in this play-test");
        for (terrain, cells) in strokes {
            self.tell(cells, terrain);
        }
    }

    fn follow_edits(&mut self, desk: &mut Desk) {
        let level = desk.project.level();
        let rules = desk.project.rules();
        let frame = |it: &crate::level::Level| {
            (
                it.story().takes_turns,
                it.story().has_fog,
                (it.settings.is_void, it.settings.islands),
                it.settings.is_pointy,
                it.settings.sea_cost,
                it.settings.dress.clone(),
            )
        };
        if frame(level) != frame(self.player.play.sim().level()) {
            self.restart(desk);
            return;
        }
        if !std::mem::replace(&mut self.rules, rules.clone()).is_clone_of(rules) {
            let _ = self.player.play.apply(Command::SetRules(rules.clone()));
        }
        if !Arc::ptr_eq(
            &std::mem::replace(&mut self.story, level.settings.story.clone()),
            &level.settings.story,
        ) {
            let mut bare = crate::level::Level::new();
            bare.settings.story = self.story.clone();
            let _ = self.player.play.apply(Command::Revise(Box::new(bare)));
        }
    }

    fn paint(&mut self, desk: &mut Desk, board: &Board) {
        let (Some(last), pointed) = (self.stroke, self.player.pointed_cell()) else { return };
        self.stroke = Some(pointed);
        let Some(to) = pointed.filter(|_| pointed != last) else { return };
        let editor = &mut desk.project.editor;
        let sim = self.player.play.sim();
        let terrain = board.toolbox.terrain(editor.level());
        let is_wanted =
            |&cell: &Hex| sim.level().cells.get(cell) != terrain && sim.may_paint(cell, terrain);
        let cells: Vec<Hex> =
            thick_line(last.unwrap_or(to), to, board.toolbox.radius).filter(is_wanted).collect();
        let painted = editor.change(|level| Ok(level.paint(cells.iter().copied(), terrain)?));
        if desk.notices.check(Tone::Warning, painted).is_some() && !cells.is_empty() {
            self.tell(cells, terrain);
        }
    }

    fn tell(&mut self, cells: Vec<Hex>, terrain: Cell) {
        let terrain = terrain
            .and_then(|id| self.player.play.sim().level().palette.get(id))
            .map(|it| it.name.clone());
        let _ = self.player.play.apply(Command::Paint { cells, terrain });
    }

    fn write_log(&mut self) {
        for (tick, news) in std::mem::take(&mut self.player.play.tried) {
            let News::Tried { trigger, failed } = news else { continue };
            let Some((source, owner)) = self.player.play.sim().trigger(trigger) else { continue };
            let trigger =
                owner.map(|name| format!("{name}: ")).unwrap_or_default() + &source.title();
            let failed =
                failed.and_then(|index| source.conditions.get(index)).map(ToString::to_string);
            match self
                .log
                .back_mut()
                .filter(|last| (&last.trigger, &last.failed) == (&trigger, &failed))
            {
                Some(last) => {
                    last.tick = tick;
                    last.times = last.times + 1;
                }
                None => self.log.push_back(LogLine { tick, trigger, failed, times: 1 }),
            }
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}
