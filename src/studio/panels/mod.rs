//! The egui panels. They show the desk and the board, and keep only what is open and half typed.

mod design;
mod dialogs;
mod figures;
mod fonts;
mod forms;
mod game;
mod generator;
mod help;
mod icons;
mod log;
mod menus;
mod messages;
mod palette;
mod piece_form;
mod prompts;
mod slicer;
mod stamps;
mod status;
mod study;
mod terrain_form;
mod theme;
mod tools;
mod wardrobe;
mod widgets;

use egui::{Align2, Context};

use super::board::Board;
use super::desk::Desk;
use super::play_test::PlayTest;
use crate::editor::Tool;
use crate::player::Player;
pub(crate) use figures::Figures;
use forms::Forms;
pub(crate) use wardrobe::wearer_at;

/// What the window is showing.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Level,
    Test {
        test: &'a PlayTest,
        is_painting: bool,
    },
    Replay(&'a Player),
    /// The game as its players get it.
    Preview,
}

#[derive(Default)]
pub(crate) struct Panels {
    /// While one is, a click on the map only closes it.
    pub has_menu_open: bool,
    is_terrain_form_open: bool,
    fonts: fonts::Fonts,
    design: design::Design,
    dialogs: dialogs::Dialogs,
    game: game::GamePanel,
    log: log::Log,
}

impl Panels {
    pub fn new(context: &Context) -> Self {
        theme::apply(context);
        Self::default()
    }

    pub fn show(
        &mut self,
        context: &Context,
        subject: Subject<'_>,
        desk: &mut Desk,
        board: &mut Board,
        figures: &Figures,
    ) {
        self.has_menu_open = false;
        self.fonts.follow(context, &desk.project);
        wardrobe::clear_zones(context);
        icons::set_library(context, &desk.media.library);
        if !matches!(subject, Subject::Preview) {
            self.has_menu_open = menus::show(context, desk, matches!(subject, Subject::Level));
            messages::show_banners(context, desk);
        }
        match subject {
            Subject::Level => self.show_editor(context, desk, board, figures),
            Subject::Test { test, is_painting } => {
                self.game.show(context, &mut Forms::of(desk), None);
                self.log.show(context, &test.log);
                if is_painting {
                    show_live_palette(context, desk, board);
                }
                figures::show(context, figures, &desk.shown, Some(&test.player), board);
            }
            Subject::Replay(player) => {
                self.game.show(context, &mut Forms::locked(desk, player.play.sim()), None);
                figures::show(context, figures, &desk.shown, Some(player), board);
            }
            Subject::Preview => {}
        }
        messages::show_notices(context, &mut desk.notices);
        help::show(context, &mut desk.shown.help);
        self.dialogs.show(context, desk, board);
        self.has_menu_open |= context.memory(|memory| memory.any_popup_open());
    }

    fn show_editor(
        &mut self,
        context: &Context,
        desk: &mut Desk,
        board: &mut Board,
        figures: &Figures,
    ) {
        status::show(context, &desk.project, board);
        if desk.shown.game_panel {
            self.game.show(context, &mut Forms::of(desk), Some(board));
        } else if let Some(subject) = self.design.show(context, desk, board) {
            self.game.go_to(subject, desk, board);
        }
        // A narrow window has no room for both.
        if context.available_rect().width() > 400.0 {
            egui::SidePanel::left("tools").exact_width(196.0).resizable(false).show(
                context,
                |ui| {
                    tools::show(ui, desk, &mut board.toolbox);
                    if matches!(board.toolbox.tool(), Tool::Piece | Tool::Patrol) {
                        stamps::show(ui, desk.project.rules(), &mut board.toolbox);
                    } else {
                        palette::show(ui, desk, board, &mut self.is_terrain_form_open);
                    }
                },
            );
        }
        if let Some(cell) = board.toolbox.picked {
            let added = piece_form::show(context, &mut Forms::of(desk), &mut board.toolbox, cell);
            if let Some(subject) = added {
                self.game.go_to(subject, desk, board);
            }
        } else if self.is_terrain_form_open {
            self.is_terrain_form_open =
                terrain_form::show(context, &mut Forms::of(desk), &board.toolbox);
        }
        status::show_first_step(context, desk.project.level());
        figures::show(context, figures, &desk.shown, None, board);
    }
}

fn show_live_palette(context: &Context, desk: &Desk, board: &mut Board) {
    widgets::float(context, "live palette", Align2::LEFT_CENTER, 196.0, |ui| {
        theme::card().show(ui, |ui| {
            widgets::section(ui, "Paint while you play");
            palette::choose(ui, desk.project.level(), board, 270.0);
        });
    });
}
