//! The card that says how a level ended. It takes the dock's place, and all else is gone by then.

use super::button::{Button, Style};
use super::layout::{Hud, MARGIN};
use super::press::Press;
use super::screens::{extras, main_button, new_game, restart};
use super::sheet::{Anchor, Sheet};
use super::situation::{Situation, clock};
use crate::level::Pace;
use crate::logic::TeamId;
use crate::sim::Outcome;
use crate::view::opaque;

/// The last blow is seen before anything covers it.
const DELAY_SECONDS: f64 = 0.5;

pub(super) fn add(hud: &mut Hud, now: &Situation<'_>) {
    let sim = now.sim();
    let Some(outcome) = sim.outcome().filter(|_| now.chapter.seconds_over >= DELAY_SECONDS) else {
        return;
    };
    let mut sheet = match outcome {
        Outcome::Victory if sim.exit().is_some() => victory(now),
        Outcome::Victory => ending(now),
        Outcome::Defeat => defeat(now),
    };
    sheet.heading_color =
        if outcome == Outcome::Victory { hud.theme.accent } else { hud.theme.warning };
    if let Some(winner) = winner_among_humans(now, outcome) {
        let team = sim.team(winner);
        sheet.heading = format!("{} wins!", team.name);
        sheet.heading_color = opaque(team.rgb());
    }
    if now.is_test {
        let tip = "Saves this game as a file that can be watched.";
        sheet.rows[0].push(Button::new(Press::SaveReplay, "Save replay", now.key("F8", ""), tip));
    }
    if !now.play.is_live() {
        sheet.rows.clear();
    }
    let mut area = now.area.shrunk(MARGIN);
    // A long ending is read a page at a time, so that it leaves some of the last scene in view.
    let height = area.height().min((0.62 * area.height()).max(250.0));
    area.corner.y = area.bottom() - height;
    area.size.y = height;
    let card = sheet.add(hud, area, Anchor::Bottom, now.screen_page);
    hud.take_from_bottom(card.top());
}

fn time_taken(now: &Situation<'_>) -> String {
    let sim = now.sim();
    let Some(round) = sim.round() else {
        let last_tick = now.chapter.last_tick.unwrap_or(sim.ticks());
        return format!("in {}", clock(last_tick.saturating_sub(now.chapter.first_tick)));
    };
    let unit = if sim.pace() == Pace::Steps { "turn" } else { "round" };
    format!("in {round} {unit}{}", if round == 1 { "" } else { "s" })
}

fn victory(now: &Situation<'_>) -> Sheet {
    let next = main_button(now, Press::NextLevel, "Next level", "Goes on with the game.");
    Sheet {
        heading: "Victory!".into(),
        byline: time_taken(now),
        rows: vec![vec![restart(now, "Play again"), next]],
        ..Sheet::default()
    }
}

fn ending(now: &Situation<'_>) -> Sheet {
    let mut buttons = extras(now);
    if now.is_test || now.chapter.is_first {
        buttons.push(restart(now, "Play again"));
    } else {
        buttons.push(new_game(now));
    }
    let mut byline = time_taken(now);
    if !now.chapter.is_first {
        byline = format!("The last level, {byline}. The end.");
    }
    Sheet {
        heading: "Victory!".into(),
        byline,
        words: now.sim().rules().data().game.ending.clone(),
        rows: vec![buttons],
        ..Sheet::default()
    }
}

fn defeat(now: &Situation<'_>) -> Sheet {
    let sim = now.sim();
    let mut sheet = Sheet { heading: "Defeated".into(), ..Sheet::default() };
    let hero = sim.hero();
    if sim.has_hero() && hero.health() == 0 && sim.turn().is_none() {
        let dodge = if hero.data.dodge.is_some() { ", or dodge" } else { "" };
        sheet.words = format!("A red shape shows where a blow will land. Step out of it{dodge}.");
    }
    if sim.can_take_back() {
        let undo =
            Button::new(Press::TakeBack, "Undo", now.key("U", "B"), "Takes back your last order.");
        sheet.rows.push(vec![restart(now, "Start again"), undo.styled_if(true, Style::Main)]);
    } else {
        sheet.rows.push(vec![main_button(
            now,
            Press::Restart,
            "Try again",
            "Starts this level again.",
        )]);
    }
    sheet
}

/// Where humans play each other, one's defeat is another's victory.
fn winner_among_humans(now: &Situation<'_>, outcome: Outcome) -> Option<TeamId> {
    let sim = now.sim();
    let mut rivals = sim.human_teams().filter(|&team| sim.are_foes(team, TeamId::PLAYER));
    match outcome {
        Outcome::Victory => rivals.next().map(|_| TeamId::PLAYER),
        Outcome::Defeat => rivals.find(|&team| sim.members(team).len() > 0),
    }
}
