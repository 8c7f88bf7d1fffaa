//! Tells a script where everything is on screen, so that it can play an exported page as a person would.

use serde_json::json;

use super::state::Player;
use crate::formats::file;
use crate::hex::Hex;

impl Player {
    /// As JSON. Places are shares of the window's width and height.
    pub fn describe(&self) -> String {
        let sim = self.play.sim();
        let share = |point: glam::Vec2| (point / self.camera.size.as_vec2()).to_array();
        let mut buttons = Vec::new();
        let mut covered = Vec::new();
        for zone in self.hud.zones.iter().filter(|zone| zone.rect != self.area) {
            covered.push([share(zone.rect.corner), share(zone.rect.end())]);
            let Some(press) = zone.press else { continue };
            buttons.push(json!({
                "name": format!("{press:?}"),
                "label": zone.tip.lines().next(),
                "at": share(zone.rect.center()),
                "is_ready": zone.why_not.is_none(),
            }));
        }
        let cells = [Hex::ZERO, Hex::new(1, 0), Hex::new(0, 1)];
        json!({
            "level": file::name_of(&self.chapter.path),
            "seconds": self.now,
            "orders": sim.commands().len(),
            "takes_orders": self.play.takes_orders() && self.screen.is_none(),
            "takes_any_tap": self.slips.takes_any_tap(self.now),
            "selected": self.selection.first().and_then(|id| sim.unit(id)).map(|unit| unit.cell()),
            "cells": cells.map(|cell| share(self.camera.to_screen(cell.center()))),
            "covered": covered,
            "buttons": buttons,
        })
        .to_string()
    }
}
