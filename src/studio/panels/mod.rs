//! The egui panels. They show the workspace and the board, and keep only what is open and half typed.

mod art_fields;
mod bot_report;
mod design;
mod dialogs;
mod figures;
mod fonts;
mod forms;
mod game;
mod generator;
mod help;
mod icons;
mod level_list;
mod menus;
mod messages;
mod palette;
mod piece_form;
mod problems;
mod prompts;
mod recipes;
mod slicer;
mod stamps;
mod status;
mod terrain_form;
mod theme;
mod timeline;
mod tools;
mod widgets;

use egui::{Align2, Context};

use super::board::Board;
use super::play_test::PlayTest;
use super::workspace::Workspace;
use crate::editor::Tool;
use crate::player::Player;
pub(crate) use art_fields::slot_at;
pub(crate) use figures::Figures;
use forms::Forms;

/// What the window is showing.
pub(crate) enum OnShow<'a> {
    Level,
    Test {
        test: &'a mut PlayTest,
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
    level_list: level_list::LevelList,
    timeline: timeline::TimelinePanel,
}

impl Panels {
    pub fn new(context: &Context) -> Self {
        theme::apply(context);
        Self::default()
    }

    pub fn show(
        &mut self,
        context: &Context,
        on_show: &mut OnShow<'_>,
        workspace: &mut Workspace,
        board: &mut Board,
        figures: &Figures,
    ) {
        self.has_menu_open = false;
        workspace.lit_place.pointed = None;
        self.fonts.follow(context, &workspace.project);
        art_fields::clear_zones(context);
        icons::set_library(context, &workspace.media.library);
        if !matches!(on_show, OnShow::Preview) {
            self.has_menu_open = menus::show(context, workspace, matches!(on_show, OnShow::Level));
            messages::show_banners(context, workspace);
        }
        match on_show {
            OnShow::Level => self.show_editor(context, workspace, board, figures),
            OnShow::Test { test, is_painting } => {
                self.game.show(context, &mut Forms::in_play(workspace), None);
                self.timeline.show(context, test, workspace);
                if *is_painting {
                    show_live_palette(context, workspace, board);
                }
                figures::show(context, figures, &workspace.shown, Some(&test.player), board);
            }
            OnShow::Replay(player) => {
                self.game.show(context, &mut Forms::locked(workspace, player.play.sim()), None);
                figures::show(context, figures, &workspace.shown, Some(player), board);
            }
            OnShow::Preview => {}
        }
        messages::show_notices(context, &mut workspace.notices);
        help::show(context, &mut workspace.shown.help);
        self.dialogs.show(context, workspace, board);
        self.has_menu_open |= context.memory(|memory| memory.any_popup_open());
    }

    fn show_editor(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
        board: &mut Board,
        figures: &Figures,
    ) {
        status::show(context, &workspace.project, board);
        if workspace.shown.level_list {
            self.level_list.show(context, workspace);
        }
        if workspace.shown.game_panel {
            self.game.show(context, &mut Forms::of(workspace), Some(&mut board.toolbox));
        } else if let Some((level, subject)) = self.design.show(context, workspace, board)
            && workspace.open_level_at(&level)
        {
            board.follow_open_level(&workspace.project);
            self.game.go_to(subject, workspace, board);
        }
        board.follow_open_level(&workspace.project);
        // A narrow window has no room for both.
        if context.available_rect().width() > 400.0 {
            egui::SidePanel::left("tools").exact_width(196.0).resizable(false).show(
                context,
                |ui| {
                    tools::show(ui, workspace, &mut board.toolbox);
                    if matches!(board.toolbox.tool(), Tool::Piece | Tool::Patrol) {
                        stamps::show(ui, workspace.project.rules(), &mut board.toolbox);
                    } else {
                        palette::show(ui, workspace, board, &mut self.is_terrain_form_open);
                    }
                },
            );
        }
        if let Some(cell) = board.toolbox.picked {
            let added =
                piece_form::show(context, &mut Forms::of(workspace), &mut board.toolbox, cell);
            if let Some(subject) = added {
                self.game.go_to(subject, workspace, board);
            }
        } else if self.is_terrain_form_open {
            self.is_terrain_form_open =
                terrain_form::show(context, &mut Forms::of(workspace), &board.toolbox);
        }
        status::show_first_step(context, workspace.project.level());
        status::show_solution(context, workspace, &board.answers.solving);
        figures::show(context, figures, &workspace.shown, None, board);
    }
}

fn show_live_palette(context: &Context, workspace: &Workspace, board: &mut Board) {
    widgets::float(context, "live palette", Align2::LEFT_CENTER, 196.0, |ui| {
        theme::card().show(ui, |ui| {
            widgets::section(ui, "Paint while you play");
            palette::choose(ui, workspace.project.level(), board, 270.0);
        });
    });
}
