//! The browser build, in headless Chromium.
#![cfg(feature = "app")]

#[path = "../common/mod.rs"]
mod common;

use std::process::Command;

use common::*;

#[test]
#[ignore = "needs the wasm32 target, Chromium, Node and `npm install` in tests/browser"]
fn the_site_is_small_keeps_work_and_replays_to_the_native_hash() {
    let site = tempfile::tempdir().unwrap();
    let report = text_of(Command::new(project().join("web/build")).env("OUT", site.path()));
    let gzipped: u32 = report.split(' ').nth_back(2).unwrap().parse().unwrap();
    assert!(gzipped <= 2_000_000, "{report}");

    let replay = project().join("tests/replays/island-win.replay");
    let native = json_of(hexisle(".", "replay --json").arg(&replay));
    let mut node = Command::new("node");
    node.arg(project().join("tests/browser/play.js")).arg(site.path()).arg(replay);
    output_of(node.arg(native["hash"].as_str().unwrap()));
}
