//! The past of a play-test. Any moment of it is made again from the copy of the game before it.

use std::path::{Path, PathBuf};

use crate::sim::{Command, Sim};

/// With more copies than this, every other one is dropped.
const MAX_COPIES: usize = 64;
const FIRST_SPACING_TICKS: u32 = 60;

/// The game at one moment, with the file of the level that it is in.
#[derive(Clone)]
pub(crate) struct Moment {
    pub sim: Sim,
    pub path: PathBuf,
}

pub(crate) struct Timeline {
    /// In order. There is one for the start of each level, so no level is entered between two of them.
    copies: Vec<Moment>,
    spacing_ticks: u32,
    /// While an earlier moment is on show, the latest that has been played.
    end: Option<Sim>,
}

impl Timeline {
    pub fn new(sim: &Sim, path: &Path) -> Self {
        let start = Moment { sim: sim.clone(), path: path.to_owned() };
        Self { copies: vec![start], spacing_ticks: FIRST_SPACING_TICKS, end: None }
    }

    pub fn is_in_the_past(&self) -> bool {
        self.end.is_some()
    }

    pub fn last_tick(&self, on_show: &Sim) -> u32 {
        self.end.as_ref().unwrap_or(on_show).ticks()
    }

    /// The tick at which each level after the first was entered.
    pub fn level_starts(&self) -> impl Iterator<Item = u32> {
        let entries = self.copies.windows(2).filter(|pair| enters_a_level(&pair[0], &pair[1]));
        entries.map(|pair| pair[1].sim.ticks())
    }

    /// Keeps a copy of the game, if one is due.
    pub fn note(&mut self, sim: &Sim, path: &Path) {
        let Some(last) = self.copies.last() else { return };
        let is_due = sim.ticks() >= last.sim.ticks() + self.spacing_ticks;
        if !is_due && sim.levels_entered() == last.sim.levels_entered() {
            return;
        }
        self.copies.push(Moment { sim: sim.clone(), path: path.to_owned() });
        if self.copies.len() > MAX_COPIES + self.level_starts().count() {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        self.spacing_ticks *= 2;
        for (index, copy) in std::mem::take(&mut self.copies).into_iter().enumerate() {
            if index % 2 == 0 || self.copies.last().is_some_and(|last| enters_a_level(last, &copy))
            {
                self.copies.push(copy);
            }
        }
    }

    /// The game as it was after a tick, before any order that was given then.
    pub fn go_to(&mut self, tick: u32, on_show: &Sim) -> Moment {
        let end = self.end.get_or_insert_with(|| on_show.clone());
        let tick = tick.min(end.ticks());
        let nearest = self.copies.iter().rev().find(|copy| copy.sim.ticks() <= tick);
        let mut moment = nearest.unwrap_or(&self.copies[0]).clone();
        let mut commands = end.commands().iter().skip(moment.sim.commands().len()).peekable();
        while moment.sim.ticks() < tick {
            while let Some((_, command)) = commands.next_if(|(at, _)| *at <= moment.sim.ticks()) {
                moment.sim.apply(command.clone());
            }
            moment.sim.tick();
        }
        moment
    }

    /// Forgets what came after the moment on show. Returns what had been painted since in its level,
    /// since the level in the editor still has that.
    pub fn go_on_from(&mut self, tick: u32, command_count: usize) -> Vec<Command> {
        let Some(end) = self.end.take() else { return Vec::new() };
        self.copies
            .retain(|copy| copy.sim.ticks() <= tick && copy.sim.commands().len() <= command_count);
        let later = end.commands().iter().skip(command_count).map(|(_, command)| command);
        let in_this_level = later.take_while(|command| !matches!(command, Command::Enter { .. }));
        in_this_level.filter(|command| matches!(command, Command::Paint { .. })).cloned().collect()
    }
}

fn enters_a_level(earlier: &Moment, later: &Moment) -> bool {
    earlier.sim.levels_entered() != later.sim.levels_entered()
}
