//! What a player sees over the game.

use egui::{Align2, Context, Rect, RichText, Sense, Ui, vec2};

use super::widgets::{action_button, bar, faint, float, hints, main_button, section, text};
use super::{palette, theme};
use crate::app::actions::Action;
use crate::app::play::{Pace, Play};
use crate::app::session::Session;
use crate::sim::{Outcome, Playback, Sim, TICKS_PER_SECOND};
use crate::view::Icons;

pub fn show(context: &Context, session: &mut Session, icons: &Icons) {
    let Some(play) = &session.play else { return };
    float(context, "hero", Align2::LEFT_TOP, false, 300.0, |ui| {
        theme::card().show(ui, |ui| show_hero(ui, play.sim(), icons));
        show_pace(ui, play);
    });
    float(context, "controls", Align2::CENTER_BOTTOM, false, 620.0, |ui| {
        ui.vertical_centered(|ui| match play.playback() {
            Some(playback) => show_progress(ui, playback),
            None => show_controls(ui, play.sim()),
        });
    });
    if let Some(outcome) = play.sim().outcome() {
        let tick = play.ended_at.unwrap_or_default();
        float(context, "outcome", Align2::CENTER_TOP, true, 280.0, |ui| {
            theme::card().show(ui, |ui| show_outcome(ui, session, outcome, tick));
        });
    }
    if session.controls.modifiers.shift && !session.is_watching() {
        float(context, "live palette", Align2::LEFT_CENTER, true, 196.0, |ui| {
            theme::card().show(ui, |ui| {
                section(ui, "Paint while you play");
                palette::choose(ui, session, icons, 270.0);
            });
        });
    }
}

fn show_hero(ui: &mut Ui, sim: &Sim, icons: &Icons) {
    let hero = sim.hero();
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::hover());
        icons.portrait(ui.painter(), rect, hero.data);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let share = hero.health() as f32 / hero.max_health() as f32;
            ui.label(format!("{} / {}", hero.health(), hero.max_health()));
            bar(ui, 150.0, share, if share > 0.3 { theme::GREEN } else { theme::RED });
            let task = match (sim.level().goal(), sim.enemies_left()) {
                _ if sim.outcome() == Some(Outcome::Victory) => "Free to roam".into(),
                (Some(_), _) => "Reach the golden flag".into(),
                (None, 0) => "Explore".into(),
                (None, left) => format!("Defeat every enemy: {left} left"),
            };
            ui.label(RichText::new(task).color(theme::GOLD).size(13.0));
        });
    });
}

fn show_pace(ui: &mut Ui, play: &Play) {
    let tick = format!("at tick {}", play.sim().ticks());
    let pairs = match play.pace {
        _ if play.is_paused => vec![("Paused", tick.as_str()), ("P", "go on"), (".", "step")],
        Pace::Slow => vec![("Slow motion", ""), (",", "ends it")],
        Pace::Fast => vec![("Fast-forward", ""), ("F", "ends it")],
        Pace::Usual => return,
    };
    theme::card().show(ui, |ui| ui.label(hints(&pairs)));
}

/// The attacks and the dodge, each shaded while it cools down, and how to move.
fn show_controls(ui: &mut Ui, sim: &Sim) {
    let hero = sim.hero();
    let attacks =
        hero.data.attacks.iter().zip(hero.cooldowns).enumerate().map(|(slot, (attack, left))| {
            let key = if slot == 0 { "1 or right-click".into() } else { (slot + 1).to_string() };
            (attack.name.as_str(), key, left, attack.total_ticks() + attack.cooldown_ticks)
        });
    let dodge = hero
        .data
        .dodge
        .iter()
        .map(|it| ("dodge", "Space".into(), hero.dodge_cooldown, it.ticks + it.cooldown_ticks));
    let slots: Vec<(&str, String, u32, u32)> = attacks.chain(dodge).collect();
    let width = (ui.available_width() / slots.len().max(1) as f32).min(100.0);
    let (row, _) = ui.allocate_exact_size(vec2(width * slots.len() as f32, 42.0), Sense::hover());
    for (index, (name, key, left, whole)) in slots.into_iter().enumerate() {
        let rect = Rect::from_min_size(
            row.min + vec2(width * index as f32 + 2.0, 0.0),
            vec2(width - 4.0, 42.0),
        );
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 8, theme::card().fill);
        let ready =
            rect.split_left_right_at_fraction(1.0 - (left as f32 / whole as f32).min(1.0)).0;
        ui.painter_at(ready).rect_filled(rect, 8, theme::CHOSEN);
        let color = if left == 0 { theme::TEXT } else { theme::FAINT };
        text(&painter, rect.center() - vec2(0.0, 8.0), Align2::CENTER_CENTER, name, 15.0, color);
        text(
            &painter,
            rect.center() + vec2(0.0, 10.0),
            Align2::CENTER_CENTER,
            key,
            11.5,
            theme::GOLD,
        );
    }
    let pairs =
        [("Click", "go or attack"), ("WASD", "steer"), ("Shift+drag", "paint"), ("Wheel", "zoom")];
    pill(ui, &pairs);
}

/// Hints on a backing that is only as wide as they are.
fn pill(ui: &mut Ui, pairs: &[(&str, &str)]) {
    let galley = ui.fonts(|fonts| fonts.layout_job(hints(pairs)));
    let (rect, _) = ui.allocate_exact_size(galley.size() + vec2(22.0, 8.0), Sense::hover());
    ui.painter().rect_filled(rect, 8, theme::card().fill);
    ui.painter().galley(rect.min + vec2(11.0, 4.0), galley, theme::TEXT);
}

fn show_progress(ui: &mut Ui, playback: &Playback) {
    let (tick, length) = (playback.sim().ticks(), playback.recording().ticks());
    theme::card().show(ui, |ui| {
        ui.label(format!("Replay  {} of {}", clock(tick), clock(length)));
        bar(ui, ui.available_width(), tick as f32 / length.max(1) as f32, theme::GOLD);
        if let Some(divergence) = playback.divergence() {
            ui.colored_label(
                theme::RED,
                format!("It has differed from the recording since tick {}.", divergence.tick),
            );
        }
    });
    pill(
        ui,
        &[("P", "pause"), ("F", "fast-forward"), (",", "slow"), ("R", "again"), ("Tab", "leave")],
    );
}

fn show_outcome(ui: &mut Ui, session: &mut Session, outcome: Outcome, tick: u32) {
    let is_won = outcome == Outcome::Victory;
    ui.vertical_centered(|ui| {
        let (title, color) =
            if is_won { ("Victory!", theme::GOLD) } else { ("Defeated", theme::RED) };
        ui.label(RichText::new(title).size(34.0).color(color));
        let advice = "A red shape shows where a blow will land. Step out of it, or dodge.";
        ui.label(faint(if is_won { format!("in {}", clock(tick)) } else { advice.into() }));
        ui.horizontal(|ui| {
            ui.add_space(14.0);
            if ui.add(main_button("Play again (R)")).clicked() {
                session.perform(Action::Restart);
            }
            action_button(ui, session, "Save replay (F8)", Action::SaveReplay);
        });
    });
}

fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
