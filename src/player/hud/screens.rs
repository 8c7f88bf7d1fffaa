//! What is said, how a game ended, and the screens that cover it.

use glam::Vec2;

use super::situation::{Cover, Situation, clock};
use super::widgets::{
    Button, FAINT, Hud, MARGIN, Press, Style, TEXT, height_of_buttons, hint_lines, paragraph,
};
use crate::sim::{Outcome, Team};
use crate::view::text::{self, LINE_HEIGHT};
use crate::view::{Color, GOLD, Rect, fade, opaque};

const RED: Color = 0xff8073ff;
/// The last blow is seen before anything covers it.
const OUTCOME_DELAY_SECONDS: f64 = 0.5;
const TITLE_SECONDS: f64 = 3.0;

/// A heading, some words, hints and buttons, on one card.
struct Notice {
    heading: String,
    color: Color,
    words: String,
    hints: Vec<(&'static str, &'static str)>,
    buttons: Vec<Button>,
}

impl Notice {
    fn new(
        heading: impl Into<String>,
        color: Color,
        words: impl Into<String>,
        buttons: Vec<Button>,
    ) -> Self {
        Self { heading: heading.into(), color, words: words.into(), hints: Vec::new(), buttons }
    }

    /// Its top is at `top`, or else it is in the middle. A click on it does `press`.
    fn add(mut self, hud: &mut Hud, area: Rect, top: Option<f32>, press: Option<Press>) {
        let area = area.shrunk(MARGIN);
        let width = area.size.x.min(if top.is_some() { 380.0 } else { 460.0 });
        let is_low = area.size.y < 340.0;
        let inner = width - 28.0;
        let size = if is_low || width < 380.0 { 24.0 } else { 32.0 };
        let pad = if is_low { 6.0 } else { 14.0 };
        self.hints.truncate(if area.size.y < 260.0 { 0 } else { usize::MAX });
        let heading = paragraph(&self.heading, size, inner, if is_low { 1 } else { 2 });
        let words = paragraph(&self.words, 15.0, inner, if is_low { 2 } else { 7 });
        let hints_height = 19.0 * hint_lines(&self.hints, inner).len() as f32;
        let text_height = (heading.len() as f32 * size + words.len() as f32 * 15.0) * LINE_HEIGHT;
        let gaps = if self.hints.is_empty() { 3.0 } else { 4.0 };
        let height =
            text_height + hints_height + height_of_buttons(&self.buttons, inner) + gaps * pad;
        let top = top
            .unwrap_or(area.center().y - height / 2.0)
            .min(area.end().y - height)
            .max(area.corner.y);
        hud.card(
            Rect::new(Vec2::new(area.center().x - width / 2.0, top), Vec2::new(width, height)),
            press,
        );
        let mut pen = Vec2::new(area.center().x, top + pad);
        pen.y += hud.lines(pen, &heading, size, self.color, true);
        pen.y += hud.lines(pen, &words, 15.0, TEXT, true) + pad;
        pen.y += hud.hints(pen, inner, &self.hints) + (gaps - 3.0) * pad;
        hud.buttons(pen, inner, &self.buttons);
    }
}

/// `top` and `bottom` are where the rest of the HUD ends.
pub(super) fn add_news(hud: &mut Hud, now: &Situation<'_>, top: f32, bottom: f32) {
    let area = now.area.shrunk(MARGIN);
    let title = &now.sim().level().story().title;
    if now.is_test && !title.is_empty() && now.seconds < TITLE_SECONDS {
        let title = text::cut_to(title, 28.0, area.size.x - 40.0);
        let strength = 2.0 * (TITLE_SECONDS - now.seconds);
        let at = Vec2::new(area.center().x, area.corner.y + area.size.y * 0.2);
        hud.plate(
            Rect::around(at, Vec2::new(text::width_of(&title, 28.0) + 40.0, 52.0)),
            9.0,
            fade(super::widgets::PANEL, strength),
        );
        hud.centered(at, &title, 28.0, fade(GOLD, strength));
    }
    if let Some(outcome) = now.sim().outcome().filter(|_| now.seconds_over >= OUTCOME_DELAY_SECONDS)
    {
        let is_wide = area.size.x > 1000.0;
        outcome_notice(now, outcome).add(
            hud,
            now.area,
            Some(if is_wide { area.corner.y } else { top + 4.0 }),
            None,
        );
    }
    if let Some(line) = now.line {
        let width = area.size.x.min(600.0);
        let size = if area.size.min_element() < 400.0 { 14.0 } else { 16.0 };
        let most = ((bottom - top - 40.0) / (size * LINE_HEIGHT)).clamp(2.0, 14.0) as usize;
        let lines = paragraph(line, size, width - 32.0, most);
        let height = lines.len() as f32 * size * LINE_HEIGHT + 36.0;
        let card = Rect::new(
            Vec2::new(area.center().x - width / 2.0, bottom - height - 6.0),
            Vec2::new(width, height),
        );
        hud.card(card, Some(Press::SkipLine));
        hud.rim(card, fade(GOLD, 0.8));
        hud.lines(card.corner + Vec2::new(16.0, 12.0), &lines, size, TEXT, false);
        let hint = if now.is_finger { "tap to go on" } else { "click or Enter" };
        hud.text(
            card.end() - Vec2::new(text::width_of(hint, 11.0) + 14.0, 14.0),
            hint,
            11.0,
            FAINT,
        );
        hud.main = Some(Press::SkipLine);
    }
}

fn button(now: &Situation<'_>, press: Press, label: &str, key: &str) -> Button {
    Button::new(press, label, if now.is_finger { "" } else { key })
        .styled(key == "Enter", Style::Main)
}

fn outcome_notice(now: &Situation<'_>, outcome: Outcome) -> Notice {
    let sim = now.sim();
    let is_live = now.play.playback().is_none();
    let length = match sim.turn() {
        Some((round, _)) => format!("in {round} round{}", if round == 1 { "" } else { "s" }),
        None => format!("in {}", clock(now.ticks_played)),
    };
    let mut notice = match (outcome, sim.next_level()) {
        (Outcome::Victory, Some(_)) => {
            let buttons = vec![
                button(now, Press::NextLevel, "Next level", "Enter"),
                button(now, Press::Restart, "Play again", "R"),
            ];
            Notice::new("Victory!", GOLD, length, buttons)
        }
        (Outcome::Victory, None) => {
            let again = if now.is_test {
                button(now, Press::Restart, "Play again", "R")
            } else {
                button(now, Press::NewGame, "Play again", "N")
            };
            Notice::new(
                "Victory!",
                GOLD,
                if now.is_first_level {
                    length
                } else {
                    format!("The last level, {length}. The end.")
                },
                vec![again],
            )
        }
        (Outcome::Defeat, _) => {
            let has_fallen = sim.has_hero() && sim.hero().health() == 0 && sim.turn().is_none();
            let advice = if has_fallen {
                "A red shape shows where a blow will land. Step out of it, or dodge."
            } else {
                ""
            };
            Notice::new(
                "Defeated",
                RED,
                advice,
                vec![button(now, Press::Restart, "Try again", "Enter")],
            )
        }
    };
    // Where humans play each other, one's defeat is another's victory.
    let rival = sim.human_teams().find(|&team| {
        sim.are_foes(team, Team::PLAYER)
            && (outcome == Outcome::Victory || sim.members(team).len() > 0)
    });
    if let Some(rival) = rival {
        let winner = sim.team(if outcome == Outcome::Victory { Team::PLAYER } else { rival });
        notice.heading = format!("{} wins!", winner.name);
        notice.color = winner.color.map_or(GOLD, opaque);
        notice.words = String::new();
    }
    if now.is_test {
        notice.buttons.push(button(now, Press::SaveReplay, "Save replay", "F8"));
    }
    notice.buttons.retain(|_| is_live);
    notice
}

pub(super) fn add_cover(hud: &mut Hud, now: &Situation<'_>) {
    let Some(cover) = &now.cover else { return };
    let sim = now.sim();
    let title = now.sim().level().story().title.as_str();
    let notice = match *cover {
        Cover::Title { can_resume } => {
            let buttons = if can_resume {
                vec![
                    button(now, Press::Resume, "Continue", "Enter"),
                    button(now, Press::NewGame, "New game", "N"),
                ]
            } else {
                vec![button(now, Press::Go, "      Play      ", "Enter")]
            };
            Notice {
                hints: now.controls(),
                ..Notice::new(
                    if title.is_empty() { "hexisle" } else { title },
                    GOLD,
                    now.objective(),
                    buttons,
                )
            }
        }
        Cover::Paused => {
            let mut buttons = vec![
                button(now, Press::Go, "Continue", "Enter"),
                button(now, Press::Restart, "Restart level", "R"),
            ];
            if !now.is_first_level {
                buttons.push(button(now, Press::NewGame, "New game", "N"));
            }
            let sound = if now.volume.is_muted {
                "Sound off".into()
            } else {
                format!("Sound {} of 5", now.volume.step)
            };
            buttons.extend([
                button(now, Press::Louder(-1), "-", ""),
                button(now, Press::Mute, &sound, "M"),
                button(now, Press::Louder(1), "+", ""),
            ]);
            Notice {
                hints: now.controls(),
                ..Notice::new("Paused", TEXT, now.objective(), buttons)
            }
        }
        Cover::Curtain => {
            let team = sim.team(now.play.viewer);
            let ready = vec![button(now, Press::Go, "   Ready   ", "Enter")];
            Notice::new(
                format!("{}'s turn", team.name),
                team.color.map_or(TEXT, opaque),
                "Everyone else, look away.",
                ready,
            )
        }
        Cover::Resuming => {
            let share =
                100 * u64::from(sim.ticks()) / u64::from(now.play.recording().ticks().max(1));
            Notice::new("Finding your place", TEXT, format!("{share}%"), Vec::new())
        }
        Cover::Broken(message) => Notice::new(
            "The game cannot go on",
            RED,
            message,
            vec![button(now, Press::NewGame, "New game", "Enter")],
        ),
    };
    let anywhere = notice
        .buttons
        .first()
        .map(|button| button.press)
        .filter(|_| matches!(cover, Cover::Title { .. }));
    hud.plate(now.area, 0.0, 0x0c101c90);
    hud.zones.push((now.area, anywhere.or(matches!(cover, Cover::Paused).then_some(Press::Go))));
    notice.add(hud, now.area, None, anywhere);
}
