//! A game of your own on the library: hexisle has the map and the rules, and you do the drawing.
//!
//! `cargo run --example own_game`. Click to walk; the right button attacks.

use hexisle::editor::Island;
use hexisle::hex::Hex;
use hexisle::sim::{Command, Sim, TICKS_PER_SECOND};
use macroquad::prelude::*;

const ZOOM: f32 = 22.0;

#[macroquad::main("My own game")]
async fn main() {
    let rules = hexisle::formats::builtin_rules();
    let mut sim = Sim::new(&Island::new(3, 16).generate(&rules), &rules, 1);
    let mut owed_ticks = 0.0;
    loop {
        owed_ticks += f64::from(get_frame_time().min(0.25)) * f64::from(TICKS_PER_SECOND);
        while owed_ticks >= 1.0 {
            sim.tick();
            owed_ticks -= 1.0;
        }

        let hero = sim.hero().pose(owed_ticks).position;
        let middle = vec2(screen_width(), screen_height()) / 2.0;
        let aim = (Vec2::from(mouse_position()) - middle) / ZOOM;
        if is_mouse_button_pressed(MouseButton::Left) {
            sim.apply(Command::Go(Hex::at(hero + aim.as_dvec2())));
        } else if is_mouse_button_pressed(MouseButton::Right) {
            sim.apply(Command::Attack { slot: 0, aim_degrees: aim.to_angle().to_degrees() as i16 });
        }

        let on_screen = |point: DVec2| middle + (point - hero).as_vec2() * ZOOM;
        clear_background(DARKBLUE);
        for (cell, terrain) in sim.level().cells() {
            let at = on_screen(cell.center());
            let [red, green, blue] = terrain.color;
            draw_poly(at.x, at.y, 6, ZOOM - 1.0, 0.0, Color::from_rgba(red, green, blue, 255));
        }
        for unit in sim.units() {
            let at = on_screen(unit.pose(owed_ticks).position);
            draw_circle(at.x, at.y, ZOOM / 2.0, if unit.attack().is_some() { RED } else { BLACK });
            draw_text(
                format!("{} {}", unit.kind(), unit.health()),
                at.x - 24.0,
                at.y - 16.0,
                20.0,
                WHITE,
            );
        }
        next_frame().await;
    }
}
