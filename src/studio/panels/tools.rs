//! The tools, and the options of the one in hand.

use egui::{Align2, Rect, Ui, vec2};

use super::piece_form::team_and_facing;
use super::widgets::{action_button, faint, section, text, tile};
use super::{icons, theme};
use crate::editor::{Stamp, Symmetry, Tool, Toolbox};
use crate::hex::Hex;
use crate::studio::actions::Action;
use crate::studio::workspace::Workspace;

pub fn how_to_use(tool: Tool) -> &'static str {
    match tool {
        Tool::Brush => "Drag to paint. The right button erases.",
        Tool::Eraser => "Drag to turn cells back into sea.",
        Tool::Line => "Drag from one end to the other.",
        Tool::Ring | Tool::Hexagon => "Drag from the middle to the rim.",
        Tool::Rectangle => "Drag from one corner to the other.",
        Tool::Fill => "Click to repaint a patch or a lake. Inside a selection, it stays inside.",
        Tool::Eyedropper => "Click a cell to paint with its terrain.",
        Tool::Select => "Drag a box; Shift adds. Drag the selection, or one unit, to move it.",
        Tool::Wand => "Click to select a patch of one terrain; Shift adds.",
        Tool::Piece => "Click to place, drag to turn, right-click to remove. Click one to name it.",
        Tool::Area(_) => "Drag to add cells to the area. The right button takes them out.",
        Tool::Art(_) => "Drag to paint the layer. The right button erases.",
        Tool::Patrol => "Click to add a stop. The right button takes one away.",
        Tool::Goal => "Click where the player must go to win.",
        Tool::Ruler => "Drag to measure the distance and the path cost.",
    }
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, toolbox: &mut Toolbox) {
    section(ui, "Tools");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.5, 3.0);
        for row in Tool::ALL.chunks(4) {
            ui.horizontal(|ui| {
                for &tool in row {
                    tool_button(ui, toolbox, tool);
                }
            });
        }
    });
    // Always the same height, so that the palette below never moves.
    let top = ui.cursor().top();
    match (toolbox.tool(), &mut toolbox.stamp) {
        (Tool::Piece, Stamp::Unit(unit)) => {
            ui.horizontal(|ui| {
                team_and_facing(ui, workspace.project.level(), workspace.project.rules(), unit)
            });
            symmetry_options(ui, toolbox);
        }
        (Tool::Piece, _) => symmetry_options(ui, toolbox),
        (Tool::Select | Tool::Wand, _) => selection_options(ui, workspace, toolbox),
        (tool @ (Tool::Eyedropper | Tool::Goal | Tool::Ruler | Tool::Patrol), _) => {
            ui.label(faint(how_to_use(tool)));
        }
        _ => brush_options(ui, toolbox),
    }
    ui.add_space((top + 76.0 - ui.cursor().top()).max(0.0));
}

fn tool_button(ui: &mut Ui, toolbox: &mut Toolbox, tool: Tool) {
    let (name, key) = Action::Choose(tool).label();
    let response = tile(ui, vec2(43.0, 42.0), toolbox.tool() == tool, theme::BUTTON);
    let rect = response.rect;
    let painter = ui.painter();
    draw_icon(painter, rect.center_top() + vec2(0.0, 15.0), tool);
    text(
        painter,
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        name,
        10.0,
        theme::TEXT,
    );
    text(painter, rect.right_top() + vec2(-4.0, 2.0), Align2::RIGHT_TOP, key, 10.0, theme::GOLD);
    if response.on_hover_text(format!("{name} ({key})\n{}", how_to_use(tool))).clicked() {
        toolbox.choose(tool);
    }
}

/// The tools that paint a shape show that shape.
fn draw_icon(painter: &egui::Painter, at: egui::Pos2, tool: Tool) {
    let cells: Vec<Hex> = match tool {
        Tool::Line => Hex::new(-1, 1).line_to(Hex::new(1, -1)).collect(),
        Tool::Ring => Hex::ZERO.ring(1).collect(),
        Tool::Hexagon => Hex::ZERO.within(1).collect(),
        Tool::Rectangle => {
            [(-1, 0), (0, -1), (1, -1), (-1, 1), (0, 0), (1, 0)].map(|(q, r)| Hex::new(q, r)).into()
        }
        _ => Vec::new(),
    };
    for offset in cells.iter().map(|cell| cell.center().as_vec2() * 4.4) {
        let rect = Rect::from_center_size(at + vec2(offset.x, offset.y), vec2(8.4, 8.4));
        icons::hexagon(painter, rect, true, theme::TEXT);
    }
    let glyph = match tool {
        Tool::Brush => "✏",
        Tool::Fill => "🌊",
        Tool::Eyedropper => "💧",
        Tool::Select => "⛶",
        Tool::Wand => "✨",
        Tool::Piece => "👤",
        Tool::Goal => "🚩",
        Tool::Ruler => "📏",
        _ => "",
    };
    if tool == Tool::Eraser {
        icons::hexagon(painter, Rect::from_center_size(at, vec2(21.0, 21.0)), false, theme::TEXT);
        text(painter, at, Align2::CENTER_CENTER, "×", 16.0, theme::TEXT);
    } else {
        text(painter, at, Align2::CENTER_CENTER, glyph, 17.0, theme::TEXT);
    }
}

fn brush_options(ui: &mut Ui, toolbox: &mut Toolbox) {
    ui.horizontal(|ui| {
        ui.label(faint("Radius")).on_hover_text("[ and ] change it");
        ui.spacing_mut().slider_width = 84.0;
        let slider = egui::Slider::new(&mut toolbox.radius, 0..=Toolbox::MAX_RADIUS);
        ui.add(slider.logarithmic(true).smallest_positive(0.5));
    });
    symmetry_options(ui, toolbox);
}

fn symmetry_options(ui: &mut Ui, toolbox: &mut Toolbox) {
    ui.label(faint("Symmetry"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (symmetry, name) in Symmetry::ALL.into_iter().zip(["off", "mirror", "2", "3", "6"]) {
            let option = ui.selectable_value(&mut toolbox.symmetry, symmetry, name);
            option.on_hover_text("Y takes the next. C moves the centre to the pointer.");
        }
    });
}

fn selection_options(ui: &mut Ui, workspace: &mut Workspace, toolbox: &mut Toolbox) {
    let rows = [
        [("Cut", Action::Cut), ("Copy", Action::Copy), ("Paste", Action::Paste)],
        [("Turn", Action::Turn(1)), ("Mirror", Action::Mirror), ("Delete", Action::Delete)],
    ];
    for row in rows {
        ui.horizontal(|ui| {
            for (name, it) in row {
                action_button(ui, &mut workspace.actions, name, it);
            }
        });
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.checkbox(&mut toolbox.selects_pieces_only, "Pieces only")
            .on_hover_text("Select units and things, and leave their ground");
        ui.label(faint(format!("{}", workspace.project.editor.selection().cells().len())))
            .on_hover_text("Cells selected");
    });
}
