//! A game by itself, with someone at it who has a mouse, keys and fingers.

use super::*;

pub struct Table {
    pub game: Standalone,
    keys: HeldKeys,
}

/// Each file's name and text. The first is the first level.
pub type Files = Vec<(String, String)>;

/// The scenes share the rules of the first.
pub fn files_of(scenes: &[(&str, Scene)]) -> Files {
    let mut files = Files::new();
    for (name, scene) in scenes {
        let mut level = scene.level.clone();
        level.settings.rules_file = Some("rules.toml".into());
        files.push((name.to_string(), level_to_toml(&level)));
    }
    files.push((
        "rules.toml".into(),
        rules_to_toml(&Rules::new(scenes[0].1.rules.clone()).unwrap(), ""),
    ));
    files
}

impl Table {
    pub fn open(files: Files, store: Store) -> Self {
        let first = files[0].0.clone();
        let read = move |path: &Path| {
            let found = files.iter().find(|it| Path::new(&it.0) == path);
            found.map(|it| it.1.clone()).ok_or(Error::new("not found").in_file(path))
        };
        let mut table = Self {
            game: Standalone::open(first.as_ref(), None, Box::new(read), store).unwrap(),
            keys: HeldKeys::default(),
        };
        table.resize(Vec2::new(1280.0, 720.0));
        table
    }

    pub fn of_template(template: Template, size: Vec2, store: Store) -> Self {
        let mut files =
            Files::from_iter(template.files().map(|(name, text)| (name.into(), text.into())));
        files.sort_by_key(|it| it.0 != template.first_level());
        let mut table = Self::open(files, store);
        table.resize(size);
        table
    }

    pub fn with_store(scene: Scene, store: Store) -> Self {
        Self::open(files_of(&[("a.toml", scene)]), store)
    }

    /// Past the title.
    pub fn new(scene: Scene) -> Self {
        let mut table = Self::with_store(scene, Store::none());
        table.press(Press::Play);
        table.settle();
        table
    }

    pub fn resize(&mut self, size: Vec2) {
        self.game.player.area = Rect::new(Vec2::ZERO, size);
        self.game.player.camera.size = size.as_dvec2();
        self.wait(2);
    }

    pub fn player(&self) -> &Player {
        &self.game.player
    }

    pub fn sim(&self) -> &Sim {
        self.player().play.sim()
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.game.update(1.0 / 60.0, &self.keys);
        }
    }

    /// For as long as a new button is deaf.
    pub fn settle(&mut self) {
        self.wait(32);
    }

    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            if matches!(input, Input::Stick(_)) {
                self.keys.take(input, false);
            }
            self.game.player.take(input, true, &self.keys);
            self.wait(1);
        }
    }

    pub fn at(&self, q: i32, r: i32) -> Vec2 {
        self.player().camera.to_screen(Hex::new(q, r).center())
    }

    pub fn click_at(&mut self, at: Vec2) {
        self.send([
            Input::Move(at),
            Input::Press(Button::Left, at),
            Input::Release(Button::Left, at),
        ]);
    }

    pub fn click(&mut self, q: i32, r: i32) {
        self.click_at(self.at(q, r));
    }

    pub fn tap_at(&mut self, at: Vec2) {
        self.send([Phase::Started, Phase::Ended].map(|phase| Input::Touch(phase, 1, at)));
    }

    pub fn tap(&mut self, q: i32, r: i32) {
        self.tap_at(self.at(q, r));
    }

    #[track_caller]
    pub fn place_of(&self, press: Press) -> Vec2 {
        let hud = &self.player().hud;
        hud.zone_of(press)
            .unwrap_or_else(|| panic!("no {press:?} beside {:?}", hud.texts()))
            .rect
            .center()
    }

    /// Once it has been there long enough.
    #[track_caller]
    pub fn press(&mut self, press: Press) {
        self.settle();
        self.click_at(self.place_of(press));
        self.wait(2);
    }

    pub fn offers(&self, press: Press) -> bool {
        self.player().hud.offers(press)
    }

    /// With its lines joined.
    pub fn says(&self, words: &str) -> bool {
        Vec::from_iter(self.player().hud.texts().into_iter().map(|it| it.0))
            .join(" ")
            .contains(words)
    }

    pub fn commands(&self) -> Vec<Command> {
        let all = self.sim().commands().iter().map(|it| it.1.clone());
        all.filter(|it| *it != Command::Steer { x: 0, y: 0 }).collect()
    }
}
