//! Files that are too much for a small machine are refused by name, and never bring the program down.
#![cfg(all(feature = "app", target_os = "linux"))]

use std::process::Command;

const HEAD: &str =
    "format = 1\nterrains = [{ key = \"g\", name = \"grass\", color = \"#8cc063\", walk = 3 }]\n";

/// Under a cap of 1 GB. Returns what it says.
fn info(text: String, args: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("big.toml"), text).unwrap();
    let script = format!("ulimit -v 1048576 && exec \"$0\" info big.toml {args}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_hexisle")])
        .current_dir(&folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

fn units(count: u32) -> String {
    let units: String = (0..count)
        .map(|it| {
            format!("{{ kind = \"imp\", at = [{}, {}], facing = \"S\" }},\n", it % 1000, it / 1000)
        })
        .collect();
    format!("{HEAD}rows = []\nunits = [\n{units}]\n")
}

#[test]
fn a_million_units_are_refused_and_as_many_as_can_be_saved_open() {
    let (code, message) = info(units(1_000_000), "");
    assert!(code == Some(1) && message.contains("100,000 units"), "{code:?}: {message}");
    assert!(info(units(100_000), "").1.contains("100000 imp"));
}

#[test]
fn millions_of_rows_open_or_are_refused() {
    let rows: String =
        (0..2_000_000).map(|it| format!("\"{},{}: g\",\n", it % 2000, it / 2000)).collect();
    assert!(info(format!("{HEAD}rows = [\n{rows}]\n"), "").1.starts_with("2000000 cells"));
    let scattered: String = (0..1_000_000)
        .map(|it| format!("\"{},{}: g\",\n", it % 1000 * 64, it / 1000 * 64))
        .collect();
    let (code, message) = info(format!("{HEAD}rows = [\n{scattered}]\n"), "");
    assert!(code == Some(1) && message.contains("limit"), "{code:?}: {message}");
}

#[test]
fn millions_of_tables_are_refused_in_a_level_or_in_rules() {
    for (entry, args) in [
        ("[[units]]\nkind = \"imp\"\nat = [0, 0]\n", ""),
        ("[[kind]]\n", "--rules big.toml"),
        ("a.b.c.d = 1\n", ""),
    ] {
        let (code, message) = info(format!("{HEAD}rows = []\n{}", entry.repeat(2_000_000)), args);
        assert!(code == Some(1) && message.contains("past the limit"), "{code:?}: {message}");
    }
}
