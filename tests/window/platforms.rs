//! The program under Wine, under Wayland, with a sound server, and as an exported game.

use std::process::Stdio;

use super::*;
use crate::common::{project, text_of, tone};

/// Paints a strip of grass, saves it with a hero and an imp on it, and wins it.
fn paint_save_and_play(desktop: &Desktop, name: &str) {
    // Weston has to see the pointer come in from outside, and that first move is not reported.
    desktop.act("mousemove 1399 899 sleep 0.3");
    desktop.point(desktop.cell(0, 0));
    desktop.act("sleep 0.5");
    desktop.drag(&[desktop.cell(-2, 1), desktop.cell(2, -1)]);
    desktop.sees("grass", |screen| ground_is(screen, desktop.cell(0, 0), GRASS));
    desktop.act("key u");
    for at in [desktop.cell(-2, 1), IMP, desktop.cell(2, -1)] {
        desktop.click(at);
    }
    desktop.act("key ctrl+s");
    let level = saved(desktop, name);
    assert_eq!((level.cell_count(), level.units().count()), (5, 2));
    desktop.act("key Tab");
    // The editor shows the imp too, in another place.
    desktop.sees("the hero's card", |screen| count(screen, CARD, like(HEALTH)) > 500);
    desktop.click(desktop.finds("the imp", is_imp));
    desktop.sees("victory", is_won);
}

fn wine(args: &str) -> Command {
    let program = std::env::var("HEXISLE_EXE").expect("$HEXISLE_EXE, the Windows program");
    let mut command = Command::new("wine");
    command.env("WINEDEBUG", "-all").arg(program).args(args.split_whitespace());
    command
}

#[test]
#[ignore = "needs Wine, and the Windows program in $HEXISLE_EXE"]
fn under_wine_recorded_games_keep_their_hashes_and_a_game_is_exported() {
    for replay in files_in(&project().join("tests/replays"), "replay") {
        output_of(wine("replay").arg(replay));
    }
    let folder = tempfile::tempdir().unwrap();
    for args in ["init игра --template puzzle", "export игра game.html", "export игра game.exe"]
    {
        output_of(wine(args).env("LC_ALL", "C.UTF-8").current_dir(&folder));
    }
    assert!(fs::read_to_string(folder.path().join("game.html")).unwrap().contains("Low Tide"));
    assert!(fs::read(folder.path().join("game.exe")).unwrap().starts_with(b"MZ"));
}

#[test]
#[ignore = "needs Wine, the Windows program in $HEXISLE_EXE, and Xvfb"]
fn under_wine_a_level_is_painted_saved_and_won() {
    let mut desktop = Desktop::new();
    // Wine's server keeps the display that it started with.
    output_of(Command::new("wineserver").arg("-w"));
    desktop.open_window(wine("new.toml"), "hexisle");
    desktop.sees_the_editor();
    paint_save_and_play(&desktop, "new.toml");
}

#[test]
#[ignore = "needs Weston and Xvfb"]
fn under_wayland_a_level_is_painted_saved_and_won() {
    let mut desktop = Desktop::new();
    let mut weston = Command::new("weston");
    weston.args(
        "--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config".split(' '),
    );
    weston.args("--width=1280 --height=720 --socket=wayland-test --log=weston.log".split(' '));
    weston.env("XDG_RUNTIME_DIR", desktop.path(""));
    desktop.open_window(weston, "Weston");
    eventually("the compositor's socket", || desktop.path("wayland-test").exists());

    let mut program = hexisle(&desktop.path(""), "new.toml");
    program.env("XDG_RUNTIME_DIR", desktop.path("")).env("WAYLAND_DISPLAY", "wayland-test");
    let _program = Process(program.env("XDG_DATA_HOME", desktop.path("data")).spawn().unwrap());
    desktop.sees_the_editor();
    paint_save_and_play(&desktop, "new.toml");
}

#[test]
#[ignore = "needs PulseAudio and Xvfb"]
fn a_levels_music_reaches_the_sound_server() {
    let mut desktop = Desktop::new();
    let socket = desktop.path("pulse.socket");
    let address = format!("unix:{}", socket.display());
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "-L", "module-null-sink sink_name=ear", "-L"]);
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    server.env("HOME", desktop.path("")).env("XDG_RUNTIME_DIR", desktop.path(""));
    let _server = Process(server.stderr(Stdio::null()).spawn().unwrap());
    eventually("the sound server", || socket.exists());
    let mut recorder = Command::new("parec");
    recorder.args(
        "--device=ear.monitor --format=s16le --channels=1 --rate=8000 --latency-msec=50".split(' '),
    );
    recorder.env("PULSE_SERVER", &address).stdout(fs::File::create(desktop.path("heard")).unwrap());
    let _recorder = Process(recorder.spawn().unwrap());

    fs::write(desktop.path("music.wav"), tone(2)).unwrap();
    let level = r##"format = 2
music = "music.wav"
goal = [2, -1]
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
units = [{ kind = "hero", at = [0, 0] }]
rows = ["0,0: g g g"]"##;
    fs::write(desktop.path("loud.toml"), level).unwrap();
    let mut program = hexisle(&desktop.path(""), "loud.toml");
    program.env("PULSE_SERVER", &address);
    desktop.open_window(program, "hexisle");
    desktop.sees_the_editor();
    desktop.act("key Tab");
    // The tone's saw falls steeply 200 times in a second.
    eventually("the tone is heard", || {
        let bytes = fs::read(desktop.path("heard")).unwrap();
        let samples: Vec<i16> =
            bytes.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)).collect();
        let last_second = &samples[samples.len().saturating_sub(8000)..];
        let falls = last_second.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
        (195..=205).contains(&falls)
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn a_game_that_is_exported_as_a_program_opens_on_its_title_and_is_played_by_keys() {
    let mut desktop = Desktop::new();
    for args in ["init puzzle --template puzzle", "export puzzle game"] {
        text_of(&mut hexisle(&desktop.path(""), args));
    }
    fs::remove_dir_all(desktop.path("puzzle")).unwrap();
    desktop.open_window(Command::new(desktop.path("game")), "Low Tide");
    desktop.sees("the title", |screen| count(screen, (440, 250, 400, 220), like(GOLD)) > 500);
    desktop.act("key Return");
    desktop.sees("the first level", |screen| count(screen, MIDDLE, like(SAND)) > 10_000);
    desktop.act("key w sleep 0.5 key w sleep 0.5 key w");
    desktop.sees("the button for the next level", |screen| {
        count(screen, (420, 560, 440, 150), like(GOLD)) > 4000
    });
}

#[test]
#[ignore = "needs glslangValidator"]
fn each_shader_passes_the_reference_compiler() {
    let folder = project().join("src/view/shaders");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let shaders = [files_in(&folder, "vert"), files_in(&folder, "frag")].concat();
    assert!(shaders.len() >= 13);
    for shader in shaders {
        let name = shader.file_name().unwrap().to_str().unwrap();
        let is_ground = ["plain.frag", "inland.frag", "shore.frag", "sheet.frag"].contains(&name);
        let library = if is_ground { read("shade.glsl") } else { String::new() };
        let source = [read("common.glsl"), library, read(name)].concat();
        // A desktop driver reserves more words than version 100 does, such as `patch`.
        for version in ["#version 100", "#version 400 compatibility"] {
            fs::write(scratch.path().join(name), source.replace("#version 100", version)).unwrap();
            let checked =
                Command::new("glslangValidator").arg(name).current_dir(&scratch).output().unwrap();
            assert!(
                checked.status.success(),
                "{version}: {}",
                String::from_utf8_lossy(&checked.stdout)
            );
        }
    }
}
