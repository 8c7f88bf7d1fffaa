//! Times whole frames, with ocean and panels, beside macroquad's `draw_hexagon`.

use glam::{DVec2, DVec3, Vec2};
use macroquad::prelude as mq;

use super::mode::Mode;
use super::studio_window::StudioWindow;
use super::window::Window;
use crate::editor::{Island, Tool};
use crate::formats::{bare, builtin_rules};
use crate::hex::{Direction, Hex, SQRT_3};
use crate::host::platform::{Store, with_window};
use crate::host::window::now;
use crate::host::{Button, HeldKeys, Input};
use crate::level::{Level, Picture, Terrain, Unit};
use crate::project::Project;
use crate::sim::Sim;
use crate::studio::{Board, OnScreen, Workspace};
use crate::view::Camera;

type Studio = StudioWindow<OnScreen>;

/// The contestants take turns, and each keeps its best round.
const ROUNDS: u32 = 3;

/// Prints the ratios.
pub fn run() -> Result<(), String> {
    with_window("hexisle", async {
        let workspace = Workspace::new(Project::new(Level::new(), None), Store::none());
        let mut window = Window::new(StudioWindow::new(workspace, OnScreen::new()))?;
        let island = Island::new(1, 834).generate(&builtin_rules());
        let coast = island.hero().unwrap_or_default();
        for (cells, place, middle) in [
            (1e3, "among crags", Hex::ZERO),
            (1e3, "on a coast", coast),
            (1e5, "inland", Hex::ZERO),
        ] {
            let zoom = (1280.0 * 720.0 / cells / (1.5 * SQRT_3)).sqrt();
            let camera = Camera::new(middle.center(), zoom);
            let mut least = DVec3::MAX;
            let mut worst = f64::MAX;
            for _ in 0..ROUNDS {
                let peer = median_frame(|_| draw_hexagons(&island, camera)).await;
                show(&mut window, &island, camera);
                let times = frames(|_| window.frame()).await;
                let edit = times[times.len() / 2];
                worst = worst.min(times[times.len() - 1]);
                window.program.start_test(Some(middle));
                window.frame();
                if let Some(player) = window.program.mode.player_mut() {
                    player.camera = camera;
                }
                least = least.min(DVec3::new(peer, edit, median_frame(|_| window.frame()).await));
            }
            let [peer, edit, play] = least.into();
            println!(
                "{cells} cells in view, {place}: draw_hexagon {peer:.1} ms; Edit {edit:.1} ms ({:.1}× faster), {worst:.1} ms at most; Play {play:.1} ms ({:.1}×)",
                peer / edit,
                peer / play
            );
        }
        // The same ground is in view on both, so only the size of the level differs.
        let mut middle = Level { cells: Default::default(), ..island.clone() };
        let _ =
            middle.cells.set_all(Hex::ZERO.within(57).map(|cell| (cell, island.cells.get(cell))));
        for (name, act) in [("panning", pan as fn(&mut Studio, u32)), ("painting", paint)] {
            let mut times = [f64::MAX; 2];
            for (index, level) in (0..ROUNDS).flat_map(|_| [(0, &middle), (1, &island)]) {
                show(&mut window, level, Camera::new(DVec2::ZERO, 19.0));
                let frame = |number: u32| {
                    act(&mut window.program, number);
                    window.frame();
                };
                times[index] = times[index].min(median_frame(frame).await);
            }
            println!(
                "{name}: {:.1} ms on 10,000 cells, {:.1} ms on a million ({:.2}×)",
                times[0],
                times[1],
                times[1] / times[0]
            );
        }
        pictures(&mut window, &island, &middle).await;
        heavy_edits(&mut window, &island).await;
        println!(
            "hovering across a million cells: at most {:.1} ms a frame",
            (0..ROUNDS).map(|_| longest_hover(&island)).fold(f64::MAX, f64::min)
        );
        Ok(())
    })
}

/// The same views with a picture for each terrain, against the built-in look.
async fn pictures(window: &mut Window<Studio>, island: &Level, middle: &Level) {
    let Ok(folder) = tempfile::tempdir() else { return };
    let dressed = |level: &Level| {
        let mut level = level.clone();
        for (id, terrain) in island.terrains() {
            let path = folder.path().join(format!("{}.png", terrain.name));
            let mut tile = island.clone();
            tile.cells = Default::default();
            let _ = tile.paint([Hex::ZERO], Some(id));
            let _ = bare::draw(&tile, &Default::default()).map(|png| std::fs::write(&path, png));
            let pictures = vec![Picture::of(&path.to_string_lossy())];
            level.palette.set(id, Some(Terrain { pictures, ..terrain.clone() }));
        }
        level
    };
    let levels = [island.clone(), dressed(island), dressed(middle)];
    let mut far = DVec3::MAX;
    for cells in [1e3, 1e4] {
        let camera = Camera::new(DVec2::ZERO, (1280.0 * 720.0 / cells / (1.5 * SQRT_3)).sqrt());
        far = DVec3::MAX;
        for index in (0..ROUNDS).flat_map(|_| 0..3) {
            show(window, &levels[index], camera);
            let frame = |number: u32| {
                pan(&mut window.program, number);
                window.frame();
            };
            far[index] = far[index].min(median_frame(frame).await);
        }
        println!(
            "{cells} cells of pictures: {:.1} ms, {:.2}× the built-in look",
            far.y,
            far.y / far.x
        );
    }
    println!("pictures on a million cells: {:.2}× the time on 10,000", far.y / far.z);
}

/// With the whole of a level in view.
async fn heavy_edits(window: &mut Window<Studio>, island: &Level) {
    let mut crowded = island.clone();
    for cell in Hex::ZERO.within(999).step_by(3).take(99_000) {
        let _ = crowded.set_unit(cell, Some(Unit::new("imp", Direction::S)));
    }
    for (name, level, zoom) in [
        ("100,000 units", &crowded, 0.7),
        ("100,000 units, close up", &crowded, 19.0),
        ("a wide hexagon drag", island, 0.25),
    ] {
        show(window, level, Camera::new(DVec2::ZERO, zoom));
        median_frame(|_| window.frame()).await;
        let is_drag = level.is_clone_of(island);
        let keys = HeldKeys::default();
        let StudioWindow { workspace, board, .. } = &mut window.program;
        board.toolbox.choose(Tool::Hexagon);
        if is_drag {
            board.take(Input::Press(Button::Left, Vec2::new(640.0, 360.0)), true, &keys, workspace);
        }
        let times = frames(|number| {
            let StudioWindow { workspace, board, .. } = &mut window.program;
            board.take(
                Input::Move(Vec2::new(650.0 + (number * 37 % 400) as f32, 360.0)),
                true,
                &keys,
                workspace,
            );
            pan(&mut window.program, number * u32::from(!is_drag));
            window.frame();
        });
        let times = times.await;
        println!(
            "{name}: {:.1} ms a frame, and {:.1} ms at most",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}

/// The most milliseconds that the path preview takes of one frame, once it has seen the level.
fn longest_hover(level: &Level) -> f64 {
    let sim = Sim::new(level, &builtin_rules(), 1);
    let mut longest: f64 = 0.0;
    for (number, (goal, _)) in level.cells().step_by(level.cell_count() / 100).enumerate() {
        let mut answer = None;
        while answer.is_none() {
            let began = now();
            answer = sim.preview_route(sim.hero().id(), goal);
            longest = longest.max(if number == 0 { 0.0 } else { now() - began });
        }
    }
    longest * 1e3
}

async fn median_frame(draw: impl FnMut(u32)) -> f64 {
    let times = frames(draw).await;
    times[times.len() / 2]
}

/// In milliseconds and sorted, once the first few have warmed the caches.
async fn frames(mut draw: impl FnMut(u32)) -> Vec<f64> {
    let mut times = Vec::new();
    let began = now();
    while times.len() < 7 || now() - began < 1.0 {
        let frame_began = now();
        draw(times.len() as u32);
        mq::next_frame().await;
        times.push((now() - frame_began) * 1e3);
    }
    times.drain(..3);
    times.sort_by(f64::total_cmp);
    times
}

fn draw_hexagons(level: &Level, camera: Camera) {
    for cell in camera.cells_in_view() {
        let [red, green, blue] = level.terrain_at(cell).map_or(crate::art::SEA, |it| it.color);
        let at = camera.to_screen(cell.center());
        let color = mq::Color::from_rgba(red, green, blue, 255);
        mq::draw_hexagon(at.x, at.y, camera.zoom() as f32, 1.0, false, mq::DARKGRAY, color);
    }
}

fn show(window: &mut Window<Studio>, level: &Level, camera: Camera) {
    let StudioWindow { mode, workspace, board, .. } = &mut window.program;
    *mode = Mode::Edit;
    workspace.project = Project::new(level.clone(), None);
    *board = Board::new(&workspace.project);
    board.camera = camera;
    board.wants_fit = false;
}

fn circling(frame: u32) -> Vec2 {
    Vec2::from_angle(frame as f32 * 0.21)
}

fn pan(studio: &mut Studio, frame: u32) {
    studio.board.camera.pan(circling(frame) * 30.0);
}

/// A new stroke in each frame, of ground and wall in turn.
fn paint(StudioWindow { workspace, board, .. }: &mut Studio, frame: u32) {
    let at = Vec2::new(640.0, 360.0) + circling(frame) * 200.0;
    board.choose_terrain(workspace.project.level(), frame as usize % 7);
    board.take(Input::Press(Button::Left, at), true, &HeldKeys::default(), workspace);
    board.take(Input::Release(Button::Left, at + 40.0), true, &HeldKeys::default(), workspace);
}
