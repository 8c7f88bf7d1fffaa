//! Someone who reads the screen, and has a mouse and a keyboard.

use std::path::PathBuf;

use egui::{Context, Event, Shape};
use glam::{DVec2, Vec2};
use macroquad::miniquad::KeyMods;

use super::*;
use crate::app::studio_window::StudioWindow;
use crate::app::window::Program;
use crate::host::Key;
use crate::host::platform::Store;
use crate::level::Level;
use crate::sim::Sim;
use crate::studio::{Backend, Workspace};
use crate::trigger::Worded;
use crate::view::Camera;

#[derive(Default)]
pub struct Headless {
    context: Context,
    input: egui::RawInput,
    /// What the last frame wrote, from the bottom up, with the middle of each.
    texts: Vec<(String, Vec2)>,
}

impl Backend for Headless {
    fn context(&self) -> &Context {
        &self.context
    }

    fn send(&mut self, input: Input) {
        let pos = input.position().unwrap_or_default().to_array().into();
        let modifiers = self.input.modifiers;
        self.input.events.extend(match input {
            Input::Move(_) => Some(Event::PointerMoved(pos)),
            Input::Press(..) | Input::Release(..) => Some(Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed: matches!(input, Input::Press(..)),
                modifiers,
            }),
            Input::Char(letter) => Some(Event::Text(letter.into())),
            Input::Key(key) => {
                let modifiers = if key.modifiers.command {
                    egui::Modifiers::COMMAND
                } else {
                    egui::Modifiers::NONE
                };
                let named = egui::Key::from_name(&format!("{:?}", key.code));
                named.map(|name| Event::Key {
                    key: name,
                    physical_key: None,
                    pressed: key.stroke != Stroke::Up,
                    repeat: false,
                    modifiers,
                })
            }
            _ => None,
        });
    }

    fn run(&mut self, panels: &mut dyn FnMut(&Context)) {
        self.input.screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 900.0)));
        let shapes = self.context.run(self.input.take(), panels).shapes.into_iter();
        let texts = shapes
            .filter_map(|it| if let Shape::Text(text) = it.shape { Some(text) } else { None });
        self.texts = texts
            .map(|it| {
                (
                    it.galley.text().to_owned(),
                    <[f32; 2]>::from(it.visual_bounding_rect().center()).into(),
                )
            })
            .collect();
    }
}

pub struct User {
    pub app: StudioWindow<Headless>,
    pub folder: tempfile::TempDir,
}

impl User {
    /// Editing a meadow with a hero and an imp, and its own rules, with sand in hand.
    pub fn new() -> Self {
        Self::editing(Scene::new().foe("imp", 0, 3).level, BUILTIN_RULES)
    }

    pub fn editing(mut level: Level, rules: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        level.settings.rules_file = Some("rules.toml".into());
        fs::write(folder.path().join("rules.toml"), rules).unwrap();
        fs::write(&path, "# Mine.\n".to_owned() + &formats::level_to_toml(&level)).unwrap();
        let workspace =
            Workspace::start(Some(&path), None, Store { folder: Some(folder.path().join("data")) })
                .unwrap();
        let mut user = Self { app: StudioWindow::new(workspace, Headless::default()), folder };
        user.frames(4);
        user.press("3");
        user
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn frames(&mut self, count: u32) {
        let mut window = Camera::new(DVec2::ZERO, 1.0);
        window.size.y = 900.0;
        for _ in 0..count {
            self.app.update(1.0 / 60.0, &window);
            self.app.media();
            self.app.show_panels();
        }
    }

    pub fn send(&mut self, input: Input) {
        for _ in 0..10 {
            if self.app.take(input) {
                return;
            }
            self.frames(1);
        }
        panic!("{input:?} is never taken");
    }

    /// As in "Ctrl+S", on a US keyboard.
    pub fn key(&mut self, chord: &str, stroke: Stroke) {
        use Code::*;
        let name = chord.rsplit('+').next().unwrap();
        let held = KeyMods {
            ctrl: chord.contains("Ctrl+"),
            shift: chord.contains("Shift"),
            ..KeyMods::default()
        };
        let codes = [
            A, D, E, P, R, S, T, U, Y, Z, Key1, Key2, Key3, Tab, Enter, Escape, F1, F2, F8, F9,
            LeftShift,
        ];
        let code = codes
            .into_iter()
            .find(|it| format!("{it:?}").trim_start_matches("Key") == name)
            .unwrap();
        self.send(Input::Key(Key::new(code, None, stroke, held)));
    }

    /// Several, with spaces between.
    pub fn press(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            self.key(chord, Stroke::Down);
            self.key(chord.rsplit('+').next().unwrap(), Stroke::Up);
            self.frames(3);
        }
    }

    /// In place of what the field with the focus holds.
    pub fn write(&mut self, text: &str) {
        self.press("Ctrl+A");
        self.add(text);
    }

    pub fn add(&mut self, text: &str) {
        for letter in text.chars() {
            self.send(Input::Char(letter));
            self.frames(1);
        }
    }

    pub fn sees(&self, words: &str) -> bool {
        self.app.gui.backend.texts.iter().any(|it| it.0.contains(words))
    }

    /// The topmost place that says just this.
    #[track_caller]
    pub fn find(&self, text: &str) -> Vec2 {
        let texts = &self.app.gui.backend.texts;
        texts
            .iter()
            .rfind(|it| it.0 == text)
            .unwrap_or_else(|| {
                panic!("no {text:?} in {:?}", Vec::from_iter(texts.iter().map(|it| &it.0)))
            })
            .1
    }

    pub fn click_at(&mut self, at: Vec2) {
        for input in
            [Input::Move(at), Input::Press(Button::Left, at), Input::Release(Button::Left, at)]
        {
            self.send(input);
            self.frames(1);
        }
        self.frames(3);
    }

    /// Several texts, with ` > ` between.
    #[track_caller]
    pub fn click(&mut self, texts: &str) {
        for text in texts.split(" > ") {
            self.click_at(self.find(text));
        }
    }

    /// The nearest text to the right of a label.
    #[track_caller]
    pub fn click_beside(&mut self, label: &str, skipped: usize) {
        let label = self.find(label);
        let mut row = Vec::from_iter(
            self.app
                .gui
                .backend
                .texts
                .iter()
                .map(|it| it.1)
                .filter(|it| (it.y - label.y).abs() < 6.0 && it.x > label.x),
        );
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        self.click_at(row[skipped]);
    }

    pub fn at(&self, q: i32, r: i32) -> Vec2 {
        self.app
            .mode
            .player()
            .map_or(self.app.board.camera, |it| it.camera)
            .to_screen(Hex::new(q, r).center())
    }

    pub fn click_cell(&mut self, q: i32, r: i32) {
        self.click_at(self.at(q, r));
    }

    pub fn level(&self) -> &Level {
        self.app.workspace.project.level()
    }

    pub fn sim(&self) -> &Sim {
        self.app.mode.player().unwrap().play.sim()
    }

    pub fn sand(&self) -> usize {
        self.level().cells().filter(|it| it.1.name == "sand").count()
    }

    pub fn sentences(&self) -> Vec<String> {
        self.level()
            .story()
            .triggers
            .iter()
            .flat_map(|it| it.sentences().into_iter().map(ToString::to_string))
            .collect()
    }
}
