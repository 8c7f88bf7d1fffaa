//! A private X server with the real program on it, and a user's hands and eyes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use hexisle::hex::Hex;
use image::RgbImage;

use crate::common::{hexisle, output_of};

/// Killed when dropped, even if the test has failed.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub program: Option<Process>,
    /// Where cell 0,0 is in the window.
    pub origin: (f64, f64),
    /// A cell's radius in pixels.
    pub zoom: f64,
    window: String,
    pub display: String,
    _servers: Vec<Process>,
    folder: tempfile::TempDir,
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never: {what}");
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let folder = tempfile::tempdir().unwrap();
        let manager = Command::new("openbox")
            .env("DISPLAY", &display)
            .env("HOME", folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let _servers = vec![Process(manager.expect("openbox")), server];
        let desktop = Self {
            program: None,
            origin: (646.0, 363.0),
            zoom: 32.0,
            window: String::new(),
            display,
            _servers,
            folder,
        };
        eventually("a window manager", || {
            desktop.tool("wmctrl", "-m").output().unwrap().status.success()
        });
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn launch(&mut self, args: &str) {
        self.open_window(hexisle(&self.folder, args), "hexisle");
        self.sees_the_editor();
    }

    /// Runs any command in the desktop's folder, and waits for a window with this in its title.
    pub fn open_window(&mut self, mut command: Command, title: &str) {
        self.program = None;
        eventually("the old window closes", || self.windows().is_empty());
        command.current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.path("data"));
        let log = File::create(self.path("log")).unwrap();
        self.program =
            Some(Process(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()));
        eventually("a window opens", || self.windows().contains(title));
        self.window = self.windows().split(' ').next().unwrap().to_owned();
        self.act(&format!("windowactivate --sync {}", self.window));
    }

    pub fn sees_the_editor(&self) {
        self.sees("the mode button", |screen| {
            count(screen, (1100, 4, 170, 24), |it| it == GOLD) > 500
        });
    }

    pub fn use_layout(&self, name: &str) {
        output_of(&mut self.tool("setxkbmap", name));
    }

    /// Runs xdotool.
    pub fn act(&self, script: &str) {
        output_of(&mut self.tool("xdotool", script));
    }

    pub fn point(&self, (x, y): (u32, u32)) {
        self.act(&format!("mousemove --window {} {x} {y}", self.window));
    }

    pub fn click(&self, at: (u32, u32)) {
        self.point(at);
        self.act("click 1");
    }

    pub fn drag(&self, through: &[(u32, u32)]) {
        self.point(through[0]);
        self.act("mousedown 1");
        for &at in &through[1..] {
            self.point(at);
        }
        self.act("mouseup 1");
    }

    /// Turns the wheel over the Game panel, and waits until that has scrolled as far as it goes.
    pub fn scroll_panel_to_end(&self) {
        self.point((1250, 500));
        self.act("click --repeat 30 --delay 20 5");
        let is_yellowish = |[red, _, blue]: [u8; 3]| red > blue.saturating_add(30);
        let mut last = Vec::new();
        self.sees("the end of the panel", |screen| {
            let ends_in_a_heading = count(screen, (918, 652, 220, 12), is_yellowish) > 100;
            let column: Vec<_> = (110..690).map(|y| screen[(930, y)]).collect();
            std::mem::replace(&mut last, column.clone()) == column && ends_in_a_heading
        });
    }

    pub fn cell(&self, q: i32, r: i32) -> (u32, u32) {
        let at = Hex::new(q, r).center() * self.zoom;
        ((self.origin.0 + at.x) as u32, (self.origin.1 + at.y) as u32)
    }

    pub fn drop_file(&self, name: &str, at: (i16, i16)) {
        let window = u32::from_str_radix(self.window.trim_start_matches("0x"), 16).unwrap();
        crate::dragger::drag_in(&self.display, window, &self.path(name), at);
    }

    pub fn ask_to_close(&self) {
        output_of(&mut self.tool("wmctrl", &format!("-i -c {}", self.window)));
    }

    pub fn has_quit(&mut self) -> bool {
        self.program.as_mut().unwrap().0.try_wait().unwrap().is_some_and(|it| it.success())
    }

    #[track_caller]
    pub fn sees(&self, what: &str, mut holds: impl FnMut(&RgbImage) -> bool) {
        eventually(what, || {
            let png = output_of(
                &mut self
                    .tool("import", &format!("-silent -window {} -quality 10 png:-", self.window)),
            );
            // The last one shows what was there instead.
            if let Ok(folder) = std::env::var("SHOTS") {
                fs::write(format!("{folder}/{what}.png"), &png).unwrap();
            }
            holds(&image::load_from_memory(&png).unwrap().into_rgb8())
        });
        // Wine reports on its own set-up, and on a machine with no sound card.
        let is_from_wine = |line: &str| line.starts_with("wine: ") || line.starts_with("ALSA lib ");
        for line in fs::read_to_string(self.path("log")).unwrap().lines() {
            assert!(is_from_wine(line), "the program said: {line}");
        }
    }

    /// The middle of the pixels of the map that pass a test, once there are some and they have come to rest.
    #[track_caller]
    pub fn finds(&self, what: &str, is: impl Fn([u8; 3]) -> bool) -> (u32, u32) {
        let mut last = (0, 0);
        self.sees(what, |screen| {
            let mut sum = (0, 0, 0);
            for (x, y, pixel) in screen.enumerate_pixels() {
                if (200..1080).contains(&x) && (130..560).contains(&y) && is(pixel.0) {
                    sum = (sum.0 + x, sum.1 + y, sum.2 + 1);
                }
            }
            let middle = (sum.0 / sum.2.max(1), sum.1 / sum.2.max(1));
            let before = std::mem::replace(&mut last, middle);
            sum.2 > 30 && before.0.abs_diff(middle.0) < 3 && before.1.abs_diff(middle.1) < 3
        });
        last
    }

    /// A line for each. The window manager may not have a list yet.
    fn windows(&self) -> String {
        String::from_utf8(self.tool("wmctrl", "-l").output().unwrap().stdout).unwrap()
    }

    fn tool(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).env("DISPLAY", &self.display);
        command
    }
}

pub const GOLD: [u8; 3] = [0xff, 0xd1, 0x66];

/// The pixels of a box, given as left, top, width and height, that pass a test.
pub fn count(
    screen: &RgbImage,
    (x, y, width, height): (u32, u32, u32, u32),
    is: impl Fn([u8; 3]) -> bool,
) -> usize {
    let pixels = (y..y + height).flat_map(|y| (x..x + width).map(move |x| screen[(x, y)].0));
    pixels.filter(|&pixel| is(pixel)).count()
}

pub fn like(color: [u8; 3]) -> impl Fn([u8; 3]) -> bool {
    move |pixel| (0..3).all(|it| pixel[it].abs_diff(color[it]) < 14)
}

/// Whether most of the ground around a point has a colour.
pub fn ground_is(screen: &RgbImage, (x, y): (u32, u32), color: [u8; 3]) -> bool {
    count(screen, (x - 10, y - 10, 20, 20), like(color)) > 200
}
