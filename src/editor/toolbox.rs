//! What pressing, dragging and releasing on cells does with each tool.

use super::clip::{Clip, clear_pieces, erase};
use super::fill;
use super::history::Editor;
use super::layers::{self, Sprinkle};
use super::refusal::Refusal;
use super::selection::Selection;
use super::shapes::{Symmetry, contents_between, rectangle, rectangle_size, thick_line};
use super::stamp::{self, has_piece, paint_area};
use super::tool::{Button, Stamp, Tool};
use crate::geom::angle_of;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{Cell, HERO, Level, MAX_CELLS, TOO_MANY_CELLS, TerrainId, Unit};

/// A preview with more cells than this shows only an outline, or a sample of one.
pub(super) const PREVIEW_CELLS: usize = 8000;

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
    /// Whether a selection takes units and things, and leaves their ground.
    pub selects_pieces_only: bool,
    pub stamp: Stamp,
    pub sprinkle: Sprinkle,
    /// The cell whose unit and thing have their form open.
    pub picked: Option<Hex>,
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
            stamp: Stamp::Unit(Unit::new(HERO, Direction::S)),
            sprinkle: Sprinkle::default(),
            selects_pieces_only: false,
            picked: None,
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
        self.picked.take_if(|_| !matches!(tool, Tool::Piece | Tool::Select | Tool::Patrol));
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

    /// The tool, the first cell and the last of the drag that is going on.
    pub fn dragged(&self) -> Option<(Tool, Hex, Hex)> {
        self.gesture.filter(|_| self.carried.is_none()).map(|it| (it.tool, it.start, it.last))
    }

    fn mirrors(&self) -> (Symmetry, Hex) {
        (self.symmetry, self.symmetry_center)
    }

    pub fn press(&mut self, editor: &mut Editor, cell: Hex, button: Button) -> Result<(), Refusal> {
        self.release(editor)?;
        editor.settle();
        if let Some(clip) = self.carried.take() {
            return if button == Button::Erase { Ok(()) } else { float(editor, clip, cell) };
        }
        let tool = if button == Button::Erase && !self.tool.has_own_eraser() {
            Tool::Eraser
        } else {
            self.tool
        };
        self.sprinkle.seed += 1;
        self.gesture = Some(Gesture { tool, button, start: cell, last: cell, joined: false });
        match (tool, button) {
            (Tool::Fill, _) => {
                let fence = editor.selection().clone();
                editor.change(|level| self.fill(level, cell, &fence))?;
            }
            (Tool::Select, Button::Use) if editor.selection().cells().contains(&cell) => {
                self.carried = Some(lift(editor, Some(cell))?.0);
            }
            (Tool::Select, Button::Use) if has_piece(editor.level(), cell) => {
                editor.select(Selection::default());
                add_to_selection(editor, vec![cell], None, true);
                self.carried = Some(lift(editor, Some(cell))?.0);
            }
            (Tool::Select | Tool::Wand, Button::Use) => editor.select(Selection::default()),
            (Tool::Piece, Button::Use) if has_piece(editor.level(), cell) => {
                self.picked = Some(cell)
            }
            (Tool::Piece, Button::Use | Button::Add) => {
                self.picked = None;
                editor.change(|level| stamp::place(level, &self.stamp, cell, self.mirrors()))?;
            }
            (Tool::Patrol, _) => editor.change(|level| {
                stamp::toggle_stop(level, self.picked, cell, button == Button::Erase)
            })?,
            _ => {}
        }
        if tool == Tool::Wand {
            add_to_selection(
                editor,
                fill::patch(editor.level(), cell, &Selection::default())?,
                None,
                self.selects_pieces_only,
            );
        }
        self.drag(editor, cell)
    }

    pub fn drag(&mut self, editor: &mut Editor, cell: Hex) -> Result<(), Refusal> {
        let Some(gesture) = self.gesture.filter(|it| !it.joined || it.last != cell) else {
            return Ok(());
        };
        self.gesture = Some(Gesture { last: cell, joined: true, ..gesture });
        let from = if gesture.joined { gesture.last } else { cell };
        let erases = gesture.button == Button::Erase;
        let stroke = || self.with_images(thick_line(from, cell, self.radius));
        match gesture.tool {
            Tool::Brush => editor.change(|level| Ok(level.paint(stroke()?, self.terrain(level))?)),
            Tool::Eraser => editor.change(|level| erase(level, &stroke()?)),
            Tool::Area(index) => {
                editor.change(|level| paint_area(level, index, &stroke()?, erases))
            }
            Tool::Art(index) => editor.change(|level| {
                layers::paint(level, index, &stroke()?, (!erases).then_some(&self.sprinkle))
            }),
            Tool::Piece | Tool::Goal if erases => editor.change(|level| {
                self.with_images(from.line_to(cell))?
                    .into_iter()
                    .try_for_each(|cell| clear_pieces(level, cell))
            }),
            Tool::Piece if cell != gesture.start => {
                let facing = Direction::nearest(angle_of((cell - gesture.start).center()));
                if let Stamp::Unit(unit) = &mut self.stamp {
                    unit.facing = facing;
                }
                editor.change(|level| stamp::turn(level, gesture.start, facing, self.mirrors()))
            }
            Tool::Goal => editor.change(|level| Ok(level.set_goal(Some(cell))?)),
            tool => {
                self.terrain = editor
                    .level()
                    .cells
                    .get(cell)
                    .filter(|_| tool == Tool::Eyedropper)
                    .or(self.terrain);
                self.ruler =
                    if tool == Tool::Ruler { Some((gesture.start, cell)) } else { self.ruler };
                Ok(())
            }
        }
    }

    /// The pointer left the map or the camera jumped, so the next cell is not joined to the last.
    pub fn lift(&mut self) {
        if let Some(gesture) = &mut self.gesture {
            gesture.joined = false;
        }
    }

    pub fn release(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let Some(Gesture { tool, start, last, .. }) = self.gesture.take() else { return Ok(()) };
        let mut result = Ok(());
        match (tool, self.carried.take()) {
            (_, Some(clip)) => result = float(editor, clip, last),
            (Tool::Line | Tool::Ring | Tool::Hexagon | Tool::Rectangle, _) => {
                result = editor.change(|level| {
                    Ok(level.paint(self.shape(level, tool, start, last)?, self.terrain(level))?)
                });
            }
            (Tool::Select, _) => add_to_selection(
                editor,
                contents_between(editor.level(), start, last).collect(),
                Some((start, last)),
                self.selects_pieces_only,
            ),
            (Tool::Eyedropper, _) => self.tool = Tool::Brush,
            _ => {}
        }
        if tool == Tool::Select {
            self.picked =
                Some(start).filter(|&cell| cell == last && has_piece(editor.level(), cell));
        }
        editor.settle();
        result
    }

    /// Backs out of one thing: the gesture, the paste, a tool that a form lent, or else the selection.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.gesture.take().is_some() {
            editor.abandon();
        } else if !Tool::ALL.contains(&self.tool) {
            self.tool = Tool::Piece;
        } else if self.carried.is_none() {
            editor.select(Selection::default());
            self.ruler = None;
            self.picked = None;
        }
        self.carried = None;
    }

    /// Forgets all that belongs to one level. The clipboard carries over to the next.
    pub fn leave_level(&mut self) {
        *self = Self { clipboard: self.clipboard.take(), ..Self::new() };
    }

    pub fn copy(&mut self, editor: &Editor) {
        if !editor.selection().cells().is_empty() {
            self.clipboard = Some(editor.selection().copy(editor.level(), None).0);
        }
    }

    pub fn delete_selection(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        self.release(editor)?;
        editor.settle();
        lift(editor, None)?;
        editor.settle();
        Ok(())
    }

    pub fn select_all(&mut self, editor: &mut Editor) {
        let painted = editor.level().cells.iter().map(|(cell, _)| cell);
        editor.select(Selection::of(painted.chain(editor.level().piece_cells()).collect()));
    }

    /// Picks up a copy of the clipboard, if there is anything on it.
    pub fn start_paste(&mut self, level: &Level) -> bool {
        if self.gesture.is_none() {
            self.carried = self.clipboard.as_ref().map(|clip| clip.as_copy_for(level));
        }
        self.clipboard.is_some()
    }

    /// Turns (`Some`) or mirrors (`None`) what is carried, else the unit to place, else the selection.
    pub fn reorient(&mut self, editor: &mut Editor, turns: Option<i32>) -> Result<(), Refusal> {
        if let Some(clip) = self.carried.take() {
            self.carried = Some(clip.reoriented(turns));
        } else if let (Tool::Piece, Stamp::Unit(unit)) = (self.tool, &mut self.stamp) {
            unit.facing = turns.map_or(unit.facing.mirrored(), |turns| unit.facing.rotated(turns));
        } else if !editor.selection().cells().is_empty() && self.gesture.is_none() {
            editor.settle();
            let (clip, handle) = lift(editor, None)?;
            return float(editor, clip.reoriented(turns), handle);
        }
        Ok(())
    }

    /// The cells that the tool would touch with the pointer on `cell`.
    pub fn preview(&self, editor: &Editor, cell: Hex) -> HexSet {
        let level = editor.level();
        let is_pointy = editor.level().settings.is_pointy;
        let (tool, start) = self.gesture.map_or((self.tool, cell), |it| (it.tool, it.start));
        let size = start.distance(cell) as usize;
        let width = self.radius as usize + 1;
        let sparse = |count: usize, at: &dyn Fn(usize) -> Hex| {
            self.with_images((0..count).step_by(1 + count / PREVIEW_CELLS).map(at))
        };
        let cells = match tool {
            Tool::Brush | Tool::Eraser | Tool::Area(_) | Tool::Art(_) => {
                self.with_images(cell.within(self.radius))
            }
            Tool::Line if 6 * width * size > 4 * PREVIEW_CELLS => sparse(size + 1, &|step| {
                Hex::at(start.center().lerp(cell.center(), step as f64 / size as f64))
            }),
            Tool::Ring | Tool::Hexagon
                if 6 * size * if tool == Tool::Ring { width.min(size) } else { size / 2 }
                    > PREVIEW_CELLS =>
            {
                sparse(6 * size, &|step| start.on_ring(size as u32, step as u32))
            }
            Tool::Rectangle
                if rectangle_size(start, cell, is_pointy)
                    .map(u64::from)
                    .iter()
                    .product::<u64>()
                    > PREVIEW_CELLS as u64 =>
            {
                self.with_images(rectangle(start, cell, is_pointy, 2 + 4 * size / PREVIEW_CELLS))
            }
            Tool::Line | Tool::Ring | Tool::Hexagon | Tool::Rectangle => {
                self.shape(level, tool, start, cell)
            }
            Tool::Fill | Tool::Wand => {
                let patch = fill::spread(level, cell, PREVIEW_CELLS, editor.selection());
                let is_endless = patch.len() > PREVIEW_CELLS && level.cells.get(cell).is_none();
                Ok(if is_endless { Vec::new() } else { patch })
            }
            _ => Ok(Vec::new()),
        };
        HexSet::from_iter(cells.unwrap_or_default())
    }

    fn fill(&self, level: &mut Level, cell: Hex, fence: &Selection) -> Result<(), Refusal> {
        for start in self.with_images([cell].into_iter())? {
            if level.cells.get(start) != self.terrain(level) {
                level.paint(fill::patch(level, start, fence)?, self.terrain(level))?;
            }
        }
        Ok(())
    }

    fn shape(&self, level: &Level, tool: Tool, start: Hex, end: Hex) -> Result<Vec<Hex>, Refusal> {
        let size = start.distance(end);
        match tool {
            Tool::Line => self.with_images(thick_line(start, end, self.radius)),
            Tool::Rectangle => self.with_images(rectangle(start, end, level.settings.is_pointy, 1)),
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

fn add_to_selection(
    editor: &mut Editor,
    cells: Vec<Hex>,
    ends: Option<(Hex, Hex)>,
    is_pieces_only: bool,
) {
    let old = editor.selection();
    let level = editor.level();
    let is_wanted =
        |&cell: &Hex| !is_pieces_only || has_piece(level, cell) || level.goal() == Some(cell);
    let mut new =
        Selection::of(old.cells().iter().copied().chain(cells).filter(is_wanted).collect());
    new.boxes =
        old.boxes.iter().copied().chain(ends.filter(|(a, b)| a != b && !is_pieces_only)).collect();
    new.is_pieces_only = is_pieces_only;
    editor.select(new);
}

/// Takes the selection out of the level, as part of the step in progress.
fn lift(editor: &mut Editor, handle: Option<Hex>) -> Result<(Clip, Hex), Refusal> {
    let selection = editor.selection().clone();
    let held = selection.copy(editor.level(), handle);
    editor.change(|level| selection.lift(level))?;
    editor.select(Selection::default());
    Ok(held)
}

/// Ends the step. A move that cannot land goes back to where it came from.
fn float(editor: &mut Editor, clip: Clip, handle: Hex) -> Result<(), Refusal> {
    let mut selection = Selection::default();
    let result =
        editor.change(|level| Selection::floating(level, clip, handle).map(|it| selection = it));
    match result {
        Ok(()) => editor.select(selection),
        Err(_) => editor.abandon(),
    }
    editor.settle();
    result
}
