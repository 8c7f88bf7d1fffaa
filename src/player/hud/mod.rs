//! The HUD and the screens, laid out as plain data: so they can be tested, and drawn without egui.

mod bar;
mod screens;
mod situation;
mod status;
mod widgets;

pub(super) use situation::{Cover, Situation};
pub(super) use widgets::{Hud, Press};

pub(super) fn lay_out(now: &Situation<'_>) -> Hud {
    let mut hud = Hud::default();
    if now.cover.is_none() {
        let top = status::add(&mut hud, now);
        let bottom = bar::add(&mut hud, now);
        screens::add_news(&mut hud, now, top, bottom);
    }
    screens::add_cover(&mut hud, now);
    hud
}
