//! The strip under a play-test: its timeline, with the triggers marked on it, and their log.

use egui::{Button, Color32, Context, Label, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use super::theme;
use super::widgets::{faint, main_button};
use crate::sim::TICKS_PER_SECOND;
use crate::studio::play_test::PlayTest;
use crate::studio::trigger_log::LogLine;
use crate::studio::workspace::Workspace;

const LOG_HEIGHT: f32 = 130.0;
const LINE_HEIGHT: f32 = 17.0;
/// The timeline stands for at least this long, so that it does not race at the start.
const LEAST_TICKS: u32 = 20 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct TimelinePanel {
    is_log_open: bool,
}

fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn color_of(line: &LogLine) -> Color32 {
    if line.failure.is_some() { theme::RED } else { theme::GREEN }
}

fn text_of(line: &LogLine) -> RichText {
    let times = if line.times > 1 { format!(" ×{}", line.times) } else { String::new() };
    let time = clock(line.last_tick);
    let words = match &line.failure {
        Some(failure) => format!("✖ {time}  {}{times}, but not: {failure}", line.trigger),
        None => format!("✔ {time}  {}{times}", line.trigger),
    };
    RichText::new(words).size(12.5).color(color_of(line))
}

impl TimelinePanel {
    pub fn show(&mut self, context: &Context, test: &mut PlayTest, workspace: &mut Workspace) {
        let mut wanted_tick = None;
        egui::TopBottomPanel::bottom("timeline").resizable(false).show(context, |ui| {
            ui.add_space(2.0);
            ui.horizontal(|ui| wanted_tick = self.show_strip(ui, test));
            if self.is_log_open {
                wanted_tick = show_log(ui, test).or(wanted_tick);
            }
        });
        if let Some(tick) = wanted_tick.filter(|&tick| {
            tick != test.player.play.sim().ticks() || !test.timeline.is_in_the_past()
        }) {
            test.go_to_tick(tick, workspace);
        }
    }

    /// Returns a tick that is dragged to.
    fn show_strip(&mut self, ui: &mut Ui, test: &mut PlayTest) -> Option<u32> {
        ui.add_sized(
            [34.0, 20.0],
            Label::new(faint(clock(test.player.play.sim().ticks())).size(12.5)),
        );
        let width = (ui.available_width() * 0.45).max(120.0);
        let wanted_tick = show_bar(ui, test, width);
        if test.player.is_frozen {
            if ui
                .add(main_button("▶ Go on from here"))
                .on_hover_text("What came after is forgotten. Your edits stay.")
                .clicked()
            {
                test.go_on();
            }
        } else if let Some(newest) = test.log.lines.back() {
            let title =
                faint(if self.is_log_open { "⏷ Triggers" } else { "⏶ Triggers" }).size(12.5);
            if ui.add(Button::new(title).frame(false)).clicked() {
                self.is_log_open = !self.is_log_open;
            }
            ui.add(Label::new(text_of(newest)).truncate());
        }
        wanted_tick
    }
}

fn show_bar(ui: &mut Ui, test: &PlayTest, width: f32) -> Option<u32> {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::click_and_drag());
    let track = rect.shrink2(vec2(6.0, 0.0));
    let now = test.player.play.sim().ticks();
    let last_tick = test.timeline.last_tick(test.player.play.sim());
    let span = last_tick.max(LEAST_TICKS) as f32;
    let x_of = |tick: u32| track.left() + track.width() * tick as f32 / span;
    let painter = ui.painter();
    let rail = |until: f32| {
        Rect::from_x_y_ranges(track.left()..=until, track.center().y - 2.0..=track.center().y + 2.0)
    };
    painter.rect_filled(rail(track.right()), 2, theme::WELL);
    painter.rect_filled(rail(x_of(last_tick)), 2, theme::CHOSEN);
    for line in &test.log.lines {
        let marks = if line.failure.is_some() {
            track.center().y..=track.bottom() - 2.0
        } else {
            track.top() + 2.0..=track.center().y
        };
        painter.vline(x_of(line.first_tick), marks, Stroke::new(1.5, color_of(line)));
    }
    for tick in test.timeline.level_starts() {
        painter.vline(x_of(tick), track.y_range(), Stroke::new(1.5, theme::TEXT));
    }
    painter.circle_filled(pos2(x_of(now), track.center().y), 5.0, theme::GOLD);

    let tick_at =
        |x: f32| (((x - track.left()) / track.width() * span).round() as u32).min(last_tick);
    let wanted_tick = response.interact_pointer_pos().map(|at| tick_at(at.x));
    if let Some(at) = response.hover_pos() {
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(faint(format!(
                "{}. Drag back to any moment, and go on from there.",
                clock(tick_at(at.x))
            )));
            for line in test
                .log
                .lines
                .iter()
                .filter(|line| (x_of(line.first_tick) - at.x).abs() < 4.0)
                .take(8)
            {
                ui.label(text_of(line));
            }
        });
    }
    wanted_tick
}

/// The newest first. Returns the tick just before a line that is clicked.
fn show_log(ui: &mut Ui, test: &PlayTest) -> Option<u32> {
    let lines = &test.log.lines;
    let mut wanted_tick = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical()
        .max_height(LOG_HEIGHT)
        .min_scrolled_height(LOG_HEIGHT)
        .auto_shrink(false);
    area.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, rows| {
        for line in lines.iter().rev().skip(rows.start).take(rows.len()) {
            let row = ui.add(
                Label::new(text_of(line).line_height(Some(LINE_HEIGHT)))
                    .truncate()
                    .sense(Sense::CLICK),
            );
            if row.on_hover_text("Go back to just before this").clicked() {
                wanted_tick = Some(line.first_tick.saturating_sub(1));
            }
        }
    });
    wanted_tick
}
