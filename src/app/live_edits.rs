//! Painting and undo during Play, which change the level being edited and the game together.

use std::collections::BTreeMap;

use super::notices::Tone;
use super::play::Play;
use super::session::Session;
use crate::editor::thick_line;
use crate::hex::Hex;
use crate::level::Cell;
use crate::sim::Command;

impl Session {
    pub fn paint_live(&mut self, from: Hex, to: Hex) {
        let Some(play) = &mut self.play else { return };
        let (editor, sim) = (&mut self.document.editor, play.sim());
        let terrain = self.toolbox.terrain(editor.level());
        let is_wanted =
            |&cell: &Hex| sim.level().cells.get(cell) != terrain && sim.may_paint(cell, terrain);
        let cells: Vec<Hex> = thick_line(from, to, self.toolbox.radius).filter(is_wanted).collect();
        let painted = editor.change(|level| Ok(level.paint(cells.iter().copied(), terrain)?));
        if self.notices.check(Tone::Warning, painted).is_some() && !cells.is_empty() {
            tell(play, cells, terrain);
        }
    }

    /// Redoes (`forward`) or undoes a step.
    pub fn travel(&mut self, forward: bool) {
        self.end_gesture();
        let editor = &mut self.document.editor;
        let mut strokes: BTreeMap<Cell, Vec<Hex>> = BTreeMap::new();
        if let Some(play) = &self.play {
            for (cell, terrain) in editor.next_step(forward).into_iter().flatten() {
                if !play.sim().may_paint(cell, terrain) {
                    return self.notices.post(Tone::Info, "Someone is standing on that stroke.");
                }
                strokes.entry(terrain).or_default().push(cell);
            }
        }
        if !editor.travel(forward) {
            let scope = if self.play.is_some() { " in this play-test" } else { "" };
            self.notices.post(
                Tone::Info,
                format!("Nothing to {}{scope}.", if forward { "redo" } else { "undo" }),
            );
        }
        if let Some(play) = &mut self.play {
            strokes.into_iter().for_each(|(terrain, cells)| tell(play, cells, terrain));
        }
    }
}

fn tell(play: &mut Play, cells: Vec<Hex>, terrain: Cell) {
    let terrain =
        terrain.and_then(|id| play.sim().level().palette.get(id)).map(|it| it.name.clone());
    play.apply(Command::Paint { cells, terrain });
}
