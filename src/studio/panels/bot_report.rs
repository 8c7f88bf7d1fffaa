//! How a bot fares on the level.

use egui::{Button, ProgressBar, RichText, Ui};

use super::theme;
use super::widgets::faint;
use crate::balance::Report;
use crate::studio::bot_games::{BotGames, GAMES};

pub fn show(ui: &mut Ui, bot_games: &mut BotGames) {
    let report = &bot_games.report;
    let games = bot_games.report.games();
    let progress = ProgressBar::new(games as f32 / GAMES as f32).desired_height(4.0);
    ui.add(progress.fill(if bot_games.is_busy() { theme::GOLD } else { theme::GREEN }));
    if games == 0 {
        ui.label(faint("A bot is playing…"));
        return;
    }
    let wins = report.win_rate();
    let [rate, least, most] =
        [wins.rate, wins.least, wins.most].map(|share| (100.0 * share).round());
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Wins {rate}%")).size(18.0).strong());
        ui.label(faint(format!("{least} to {most}"))).on_hover_text("The 95% interval");
    });
    let seconds = report.median_seconds().round() as u32;
    ui.label(format!("{games} games of about {}:{:02}", seconds / 60, seconds % 60));
    if !report.unfinished.is_empty() {
        ui.colored_label(theme::GOLD, format!("It could not finish {}", report.unfinished.len()))
            .on_hover_text("It found nothing more to try, or played for 20 minutes");
    }
    ui.label(faint("Darker cells hurt it more. Numbers are falls.").small());
    let choices =
        [("loss", &report.defeats), ("win", &report.victories), ("stall", &report.unfinished)];
    let choices = choices.map(|(name, games)| (name, Report::typical_seed(games)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.label(faint("Watch"));
        for (name, seed) in choices.into_iter().filter(|it| it.1.is_some() || it.0 == "loss") {
            let button = ui.add_enabled(seed.is_some(), Button::new(name).small());
            let is_clicked = button.on_hover_text(format!("Watch a typical {name}")).clicked();
            if let Some(seed) = seed.filter(|_| is_clicked) {
                bot_games.ask_to_watch(seed);
            }
        }
    });
}
