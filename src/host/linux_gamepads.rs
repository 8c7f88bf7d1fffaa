//! The gamepads of Linux, straight from the kernel, since gilrs needs libudev's headers to build there.
//! The codes are those of the kernel's Documentation/input/gamepad.rst.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};

use super::gamepad::Gamepad;
use super::input::PadButton;
use crate::formats::file;

/// How often it looks for a gamepad that has been plugged in.
const SCAN_SECONDS: u64 = 2;

pub(super) enum Report {
    Key(KeyCode, bool),
    /// From -1 at one end to 1 at the other.
    Axis(AbsoluteAxisCode, f32),
    Unplugged,
}

pub(super) struct Gamepads {
    reports: Receiver<Report>,
    are_triggers_held: [bool; 2],
}

impl Gamepads {
    pub fn open() -> Self {
        let (sender, reports) = mpsc::channel();
        thread::spawn(move || watch_for_gamepads(&sender));
        Self::of(reports)
    }

    pub(super) fn of(reports: Receiver<Report>) -> Self {
        Self { reports, are_triggers_held: [false; 2] }
    }

    pub fn poll(&mut self, pad: &mut Gamepad) {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::Key(code, is_down) => take_key(pad, code, is_down),
                Report::Axis(axis, value) => self.take_axis(pad, axis, value),
                Report::Unplugged => (pad.stick, pad.cross) = Default::default(),
            }
        }
    }

    fn take_axis(&mut self, pad: &mut Gamepad, axis: AbsoluteAxisCode, value: f32) {
        let mut pull = |side: usize, button: PadButton| {
            let was_held = std::mem::replace(&mut self.are_triggers_held[side], value > 0.2);
            if self.are_triggers_held[side] && !was_held {
                pad.press(button);
            }
        };
        match axis {
            AbsoluteAxisCode::ABS_Z => pull(0, PadButton::LeftTrigger),
            AbsoluteAxisCode::ABS_RZ => pull(1, PadButton::RightTrigger),
            AbsoluteAxisCode::ABS_X => pad.stick.x = value,
            AbsoluteAxisCode::ABS_Y => pad.stick.y = value,
            AbsoluteAxisCode::ABS_HAT0X => pad.cross.x = value,
            AbsoluteAxisCode::ABS_HAT0Y => pad.cross.y = value,
            _ => {}
        }
        if matches!(axis, AbsoluteAxisCode::ABS_HAT0X | AbsoluteAxisCode::ABS_HAT0Y) {
            pad.note_direction();
        }
    }
}

/// Xbox pads report X as north and Y as west, though X lies to the west. They are the commonest.
fn take_key(pad: &mut Gamepad, code: KeyCode, is_down: bool) {
    let held = f32::from(is_down);
    match code {
        KeyCode::BTN_DPAD_LEFT => pad.cross.x = -held,
        KeyCode::BTN_DPAD_RIGHT => pad.cross.x = held,
        KeyCode::BTN_DPAD_UP => pad.cross.y = -held,
        KeyCode::BTN_DPAD_DOWN => pad.cross.y = held,
        _ if !is_down => {}
        KeyCode::BTN_SOUTH => pad.press(PadButton::A),
        KeyCode::BTN_EAST => pad.press(PadButton::B),
        KeyCode::BTN_NORTH => pad.press(PadButton::X),
        KeyCode::BTN_WEST => pad.press(PadButton::Y),
        KeyCode::BTN_TL => pad.press(PadButton::LeftBumper),
        KeyCode::BTN_TR => pad.press(PadButton::RightBumper),
        KeyCode::BTN_START => pad.press(PadButton::Start),
        _ => {}
    }
    pad.note_direction();
}

/// Only a joystick's device has a `js` twin, so no keyboard or other device is ever opened.
fn gamepad_devices() -> Vec<PathBuf> {
    let mut devices = Vec::new();
    for entry in file::list(Path::new("/sys/class/input")) {
        if file::name_of(&entry).starts_with("js") {
            let twins = file::list(&entry.join("device")).into_iter().map(|it| file::name_of(&it));
            let events = twins.filter(|name| name.starts_with("event"));
            devices.extend(events.map(|name| Path::new("/dev/input").join(name)));
        }
    }
    devices
}

fn watch_for_gamepads(sender: &Sender<Report>) {
    let mut readers: Vec<(PathBuf, thread::JoinHandle<()>)> = Vec::new();
    loop {
        readers.retain(|(_, reader)| !reader.is_finished());
        for path in gamepad_devices() {
            if readers.iter().all(|(known, _)| *known != path)
                && let Ok(device) = Device::open(&path)
                && device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
            {
                let sender = sender.clone();
                readers.push((path, thread::spawn(move || read_until_unplugged(device, &sender))));
            }
        }
        thread::sleep(Duration::from_secs(SCAN_SECONDS));
    }
}

fn read_until_unplugged(mut device: Device, sender: &Sender<Report>) {
    let mut ranges = Vec::new();
    for (axis, info) in device.get_absinfo().into_iter().flatten() {
        ranges.push((axis, info.minimum(), info.maximum()));
    }
    while let Ok(events) = device.fetch_events() {
        for report in events.filter_map(|event| report_of(event, &ranges)) {
            let _ = sender.send(report);
        }
    }
    let _ = sender.send(Report::Unplugged);
}

/// `ranges` has the least and the most value of each axis.
pub(super) fn report_of(
    event: InputEvent,
    ranges: &[(AbsoluteAxisCode, i32, i32)],
) -> Option<Report> {
    match event.destructure() {
        // A value of 2 is a repeat.
        EventSummary::Key(_, code, value @ (0 | 1)) => Some(Report::Key(code, value == 1)),
        EventSummary::AbsoluteAxis(_, axis, value) => {
            let &(_, least, most) =
                ranges.iter().find(|range| range.0 == axis && range.1 < range.2)?;
            let share = (value as f32 - least as f32) / (most as f32 - least as f32);
            Some(Report::Axis(axis, 2.0 * share - 1.0))
        }
        _ => None,
    }
}
