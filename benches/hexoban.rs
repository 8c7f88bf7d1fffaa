//! `hexisle solve` on Hexoban puzzles, beside a search that knows only that puzzle.
//!
//! Run it as `cargo bench --bench hexoban -- PUZZLES.jsonl`. Each line of that file has a puzzle's `id`,
//! `floor`, `start`, `crates` and `goals`.

mod common;

use std::collections::VecDeque;
use std::process::Command;

use common::time;
use hexisle::hex::Hex;
use rustc_hash::FxHashSet;
use serde::Deserialize;

const RULES: &str = r#"format = 3
thing = [{ name = "crate", solid = true }]

[[kind]]
name = "hero"
health = 1
speed = 12.0

[[kind.action]]
name = "push"
on_click = true
target = "crate beside this"
if = ["beyond target from this is free"]
do = ["push target from this", "move this to target"]
"#;

#[derive(Deserialize)]
struct Puzzle {
    id: String,
    floor: FxHashSet<Hex>,
    start: Hex,
    crates: Vec<Hex>,
    goals: Vec<Hex>,
}

fn list(cells: impl IntoIterator<Item = Hex>, entry: fn(Hex) -> String) -> String {
    let entries: Vec<String> = cells.into_iter().map(entry).collect();
    entries.join(", ")
}

impl Puzzle {
    fn level(&self) -> String {
        let start = self.start;
        let rows = list(self.floor.clone(), |cell| format!("\"{cell}: f\""));
        let crates =
            list(self.crates.clone(), |cell| format!("{{ kind = \"crate\", at = [{cell}] }}"));
        let goals = list(self.goals.clone(), |cell| format!("[{cell}]"));
        format!(
            r##"format = 3
pace = "steps"
undo = true
outside = "void"
rules = "rules.toml"
terrains = [{{ key = "f", name = "floor", color = "#999999", walk = 3 }}]
areas = [{{ name = "spots", cells = [{goals}] }}]
units = [{{ kind = "hero", at = [{start}] }}]
things = [{crates}]
rows = [{rows}]
trigger = [{{ if = ["count crate in spots = count crate"], do = ["win"] }}]
"##
        )
    }

    /// Breadth first. Gives the fewest steps, and how many states it saw.
    fn search(&self) -> (Option<u64>, usize) {
        let mut first = self.crates.clone();
        first.sort();
        let mut seen = FxHashSet::from_iter([(self.start, first.clone())]);
        let mut waiting = VecDeque::from([(self.start, first, 0)]);
        while let Some((hero, crates, steps)) = waiting.pop_front() {
            for next in hero.neighbors().into_iter().filter(|cell| self.floor.contains(cell)) {
                let mut crates = crates.clone();
                if let Some(pushed) = crates.iter().position(|&cell| cell == next) {
                    let beyond = next + (next - hero);
                    if !self.floor.contains(&beyond) || crates.contains(&beyond) {
                        continue;
                    }
                    crates[pushed] = beyond;
                    crates.sort();
                    if crates.iter().all(|cell| self.goals.contains(cell)) {
                        return (Some(steps + 1), seen.len());
                    }
                }
                if seen.insert((next, crates.clone())) {
                    waiting.push_back((next, crates, steps + 1));
                }
            }
        }
        (None, seen.len())
    }
}

fn main() {
    let Some(path) = std::env::args().skip(1).find(|arg| !arg.starts_with("--")) else {
        println!("hexoban: give it a file of puzzles");
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.toml"), RULES).unwrap();
    let mut states = [0, 0];
    let mut seconds = [0.0, 0.0];
    let puzzles = std::fs::read_to_string(path).unwrap();
    for line in puzzles.lines() {
        let puzzle: Puzzle = serde_json::from_str(line).unwrap();
        std::fs::write(folder.path().join("level.toml"), puzzle.level()).unwrap();
        let mut solve = Command::new(env!("CARGO_BIN_EXE_hexisle"));
        solve.args(["solve", "level.toml", "--json"]).current_dir(&folder);
        let mut answer = serde_json::Value::Null;
        seconds[0] +=
            time(|| answer = serde_json::from_slice(&solve.output().unwrap().stdout).unwrap());
        let mut plain = (None, 0);
        seconds[1] += time(|| plain = puzzle.search());
        assert_eq!(answer["turns"].as_u64(), plain.0, "{}: {answer}", puzzle.id);
        states[0] += answer["states"].as_u64().unwrap();
        states[1] += plain.1 as u64;
    }
    println!("{} puzzles, each in the fewest steps", puzzles.lines().count());
    for (index, name) in ["hexisle solve", "the plain search"].into_iter().enumerate() {
        let rate = states[index] as f64 / seconds[index];
        println!("{name}: {} states in {:.1} s, {rate:.0} a second", states[index], seconds[index]);
    }
}
