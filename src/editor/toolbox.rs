//! What pressing, dragging and releasing on cells does with each tool.

use super::clip::{Clip, clear_pieces, erase, place_unit};
use super::shapes::{Symmetry, contents_between, middle_of, thick_line};
use super::{Editor, Refusal, fill};
use crate::geom::angle_of;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{Cell, HERO, Level, MAX_CELLS, TOO_MANY_CELLS, TerrainId, Unit};

/// A preview with more cells than this shows only an outline or a part.
const PREVIEW_CELLS: usize = 8000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Eraser,
    Line,
    Ring,
    Hexagon,
    Fill,
    Eyedropper,
    Select,
    Wand,
    Unit,
    Goal,
    Ruler,
}

impl Tool {
    pub const ALL: [Self; 12] = {
        use Tool::*;
        [Brush, Eraser, Line, Ring, Hexagon, Fill, Eyedropper, Select, Wand, Unit, Goal, Ruler]
    };

    /// Whether it lays down the chosen terrain.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Ring | Self::Hexagon | Self::Fill)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Button {
    Use,
    /// As `Use`, but a selection grows and is not replaced.
    Add,
    Erase,
}

/// From a press to its release.
#[derive(Clone, Copy)]
struct Gesture {
    tool: Tool,
    button: Button,
    start: Hex,
    last: Hex,
    /// Whether the pointer has come straight from `last`, so a line may join the two.
    joined: bool,
}

pub(crate) struct Toolbox {
    tool: Tool,
    pub terrain: Option<TerrainId>,
    pub radius: u32,
    pub symmetry: Symmetry,
    pub symmetry_center: Hex,
    pub unit: Unit,
    pub selection: HexSet,
    pub ruler: Option<(Hex, Hex)>,
    /// What is being pasted or moved. It follows the pointer.
    pub carried: Option<Clip>,
    clipboard: Option<Clip>,
    gesture: Option<Gesture>,
}

impl Toolbox {
    pub const MAX_RADIUS: u32 = 50;

    pub fn new() -> Self {
        Self {
            tool: Tool::Brush,
            terrain: None,
            radius: 0,
            symmetry: Symmetry::Off,
            symmetry_center: Hex::ZERO,
            unit: Unit::new(HERO, Direction::S),
            selection: HexSet::default(),
            ruler: None,
            carried: None,
            clipboard: None,
            gesture: None,
        }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        if self.gesture.is_none() {
            self.carried = None;
        }
    }

    /// The chosen terrain, or the first if that one is gone.
    pub fn terrain(&self, level: &Level) -> Cell {
        self.terrain
            .filter(|&id| level.palette.get(id).is_some())
            .or_else(|| Some(level.terrains().next()?.0))
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// The corners of the box that is being dragged out.
    pub fn marquee(&self) -> Option<(Hex, Hex)> {
        let gesture =
            self.gesture.filter(|it| it.tool == Tool::Select && self.carried.is_none())?;
        Some((gesture.start, gesture.last))
    }

    pub fn press(&mut self, editor: &mut Editor, cell: Hex, button: Button) -> Result<(), Refusal> {
        self.release(editor)?;
        editor.settle();
        if let Some(clip) = self.carried.take() {
            return if button == Button::Erase {
                Ok(())
            } else {
                self.put_down(editor, &clip, cell)
            };
        }
        let places = matches!(self.tool, Tool::Unit | Tool::Goal);
        let tool = if button == Button::Erase && !places { Tool::Eraser } else { self.tool };
        self.gesture = Some(Gesture { tool, button, start: cell, last: cell, joined: false });
        match tool {
            Tool::Fill => editor.change(|level| self.fill(level, cell))?,
            Tool::Select if button == Button::Use && self.selection.contains(&cell) => {
                self.carried = Some(Clip::copy(editor.level(), &self.selection, cell));
                editor.change(|level| erase(level, &Vec::from_iter(self.selection.drain())))?;
            }
            Tool::Select | Tool::Wand if button == Button::Use => self.selection.clear(),
            _ => {}
        }
        if tool == Tool::Wand {
            self.selection.extend(fill::patch(editor.level(), cell)?);
        }
        self.drag(editor, cell)
    }

    pub fn drag(&mut self, editor: &mut Editor, cell: Hex) -> Result<(), Refusal> {
        let Some(gesture) = self.gesture.filter(|it| !it.joined || it.last != cell) else {
            return Ok(());
        };
        self.gesture = Some(Gesture { last: cell, joined: true, ..gesture });
        let from = if gesture.joined { gesture.last } else { cell };
        let stroke = || self.with_images(thick_line(from, cell, self.radius));
        match gesture.tool {
            Tool::Brush => {
                return editor.change(|level| Ok(level.paint(stroke()?, self.terrain(level))?));
            }
            Tool::Eraser => return editor.change(|level| erase(level, &stroke()?)),
            Tool::Unit | Tool::Goal if gesture.button == Button::Erase => {
                return editor.change(|level| {
                    from.line_to(cell).try_for_each(|cell| clear_pieces(level, cell))
                });
            }
            Tool::Unit => {
                if cell != gesture.start {
                    self.unit.facing =
                        Direction::nearest(angle_of((cell - gesture.start).center()));
                }
                return editor.change(|level| place_unit(level, gesture.start, self.unit.clone()));
            }
            Tool::Goal => return editor.change(|level| Ok(level.set_goal(Some(cell))?)),
            Tool::Eyedropper => self.terrain = editor.level().cells.get(cell).or(self.terrain),
            Tool::Ruler => self.ruler = Some((gesture.start, cell)),
            _ => {}
        }
        Ok(())
    }

    /// The pointer left the map or the camera jumped, so the next cell is not joined to the last.
    pub fn lift(&mut self) {
        self.gesture.iter_mut().for_each(|gesture| gesture.joined = false);
    }

    pub fn release(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let Some(Gesture { tool, start, last, .. }) = self.gesture.take() else { return Ok(()) };
        let mut result = Ok(());
        match (tool, self.carried.take()) {
            (_, Some(clip)) => result = self.put_down(editor, &clip, last),
            (Tool::Line | Tool::Ring | Tool::Hexagon, _) => {
                result = editor.change(|level| {
                    Ok(level.paint(self.shape(tool, start, last)?, self.terrain(level))?)
                });
            }
            (Tool::Select, _) => {
                self.selection.extend(contents_between(editor.level(), start, last))
            }
            (Tool::Eyedropper, _) => self.tool = Tool::Brush,
            _ => {}
        }
        editor.settle();
        result
    }

    /// Backs out of one thing: the gesture, else the paste, else the selection and the ruler.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.gesture.take().is_some() {
            editor.abandon();
        } else if self.carried.is_none() {
            (self.selection, self.ruler) = Default::default();
        }
        self.carried = None;
    }

    /// Forgets all that belongs to one level. The clipboard carries over to the next.
    pub fn leave_level(&mut self) {
        *self = Self { clipboard: self.clipboard.take(), ..Self::new() };
    }

    pub fn copy(&mut self, level: &Level) {
        if !self.selection.is_empty() {
            self.clipboard = Some(Clip::copy(level, &self.selection, middle_of(&self.selection)));
        }
    }

    pub fn delete_selection(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        editor.step(|level| erase(level, &Vec::from_iter(self.selection.drain())))
    }

    pub fn select_all(&mut self, level: &Level) {
        let painted = level.cells.iter().map(|(cell, _)| cell);
        self.selection =
            painted.chain(level.units().map(|(cell, _)| cell)).chain(level.goal()).collect();
    }

    /// Picks up a copy of the clipboard, if there is anything on it.
    pub fn start_paste(&mut self) -> bool {
        if self.gesture.is_none() {
            self.carried.clone_from(&self.clipboard);
        }
        self.clipboard.is_some()
    }

    /// Turns (`Some`) or mirrors (`None`) what is carried, else the unit to place, else the selection.
    pub fn reorient(&mut self, editor: &mut Editor, turns: Option<i32>) -> Result<(), Refusal> {
        let apply = |clip: &mut Clip| match turns {
            Some(turns) => clip.rotate(turns),
            None => clip.mirror(),
        };
        if let Some(clip) = &mut self.carried {
            apply(clip);
        } else if self.tool == Tool::Unit {
            self.unit.facing =
                turns.map_or(self.unit.facing.mirrored(), |turns| self.unit.facing.rotated(turns));
        } else if !self.selection.is_empty() && self.gesture.is_none() {
            let handle = middle_of(&self.selection);
            let mut clip = Clip::copy(editor.level(), &self.selection, handle);
            apply(&mut clip);
            editor.change(|level| erase(level, &Vec::from_iter(self.selection.drain())))?;
            return self.put_down(editor, &clip, handle);
        }
        Ok(())
    }

    /// The cells that the tool would touch with the pointer on `cell`.
    pub fn preview(&self, level: &Level, cell: Hex) -> HexSet {
        let (tool, start) = self.gesture.map_or((self.tool, cell), |it| (it.tool, it.start));
        let cells = match tool {
            Tool::Brush | Tool::Eraser => self.with_images(cell.within(self.radius)),
            Tool::Hexagon if start.distance(cell) > Self::MAX_RADIUS => {
                self.with_images(start.ring(start.distance(cell)))
            }
            Tool::Line | Tool::Ring | Tool::Hexagon => self.shape(tool, start, cell),
            Tool::Fill | Tool::Wand => {
                let patch = fill::spread(level, cell, PREVIEW_CELLS);
                let is_endless = patch.len() > PREVIEW_CELLS && level.cells.get(cell).is_none();
                Ok(if is_endless { Vec::new() } else { patch })
            }
            _ => Ok(Vec::new()),
        };
        HexSet::from_iter(cells.unwrap_or_default())
    }

    fn put_down(&mut self, editor: &mut Editor, clip: &Clip, handle: Hex) -> Result<(), Refusal> {
        let result = editor
            .change(|level| clip.paste(level, handle).map(|covered| self.selection = covered));
        // A move that cannot land goes back to where it came from.
        if result.is_ok() {
            editor.settle()
        } else {
            editor.abandon()
        }
        result
    }

    fn fill(&self, level: &mut Level, cell: Hex) -> Result<(), Refusal> {
        for start in self.with_images([cell].into_iter())? {
            if level.cells.get(start) != self.terrain(level) {
                level.paint(fill::patch(level, start)?, self.terrain(level))?;
            }
        }
        Ok(())
    }

    fn shape(&self, tool: Tool, start: Hex, end: Hex) -> Result<Vec<Hex>, Refusal> {
        let size = start.distance(end);
        match tool {
            Tool::Line => self.with_images(thick_line(start, end, self.radius)),
            Tool::Ring => self.with_images(
                (size.saturating_sub(self.radius)..=size).flat_map(|it| start.ring(it)),
            ),
            _ if 3 * u64::from(size).pow(2) > MAX_CELLS as u64 => Err(TOO_MANY_CELLS.into()),
            _ => self.with_images(start.within(size)),
        }
    }

    fn with_images(&self, cells: impl Iterator<Item = Hex>) -> Result<Vec<Hex>, Refusal> {
        let cells: Vec<Hex> = cells.take(MAX_CELLS + 1).collect();
        if cells.len() * self.symmetry.count() as usize > MAX_CELLS {
            return Err(TOO_MANY_CELLS.into());
        }
        let image = |index: i32| {
            cells.iter().map(move |&cell| self.symmetry.image(index, self.symmetry_center, cell))
        };
        Ok((0..self.symmetry.count()).flat_map(image).collect())
    }
}
