//! The HUD and the screens, laid out as plain data: so they can be tested, and drawn without egui.

mod arrows;
mod button;
mod dock;
mod draw;
mod icon;
mod layout;
mod orders;
mod outcome;
mod press;
mod screens;
mod sheet;
mod situation;
mod speech;
mod theme;
mod tip;
mod top;
mod unit_card;

pub(super) use draw::Highlights;
pub(super) use layout::{Hud, Zone};
pub(super) use press::Press;
pub(super) use situation::{Situation, clock};
pub(super) use tip::Tip;
pub(super) use unit_card::LOW_HEALTH;

use crate::view::Camera;

/// All that has a place of its own. What it leaves free is where the camera looks.
pub(super) fn lay_out(now: &Situation<'_>) -> Hud {
    let mut hud = Hud::new(now.area, theme::Theme::of(now.sim().rules()));
    if now.sim().outcome().is_none() {
        top::add(&mut hud, now);
        dock::add(&mut hud, now);
    }
    hud.steady_free = hud.free;
    if let Some(screen) = now.screen {
        hud.clear();
        screens::add(&mut hud, now, screen);
    } else if now.play.dialogue.waits_for_reader() || !now.options.offer.is_empty() {
        hud.clear_below(hud.free.bottom());
        speech::add_speech_or_offer(&mut hud, now);
    } else {
        outcome::add(&mut hud, now);
    }
    hud
}

/// What floats over the map, and keeps out of the way of what the camera now shows.
pub(super) fn add_floating(hud: &mut Hud, now: &Situation<'_>, camera: &Camera, tip: Option<&Tip>) {
    if now.screen.is_none() && !now.play.dialogue.waits_for_reader() {
        speech::add_remark(hud, now, camera);
        arrows::add(hud, now, camera);
    }
    if let Some(tip) = tip {
        tip::add(hud, tip);
    }
}
