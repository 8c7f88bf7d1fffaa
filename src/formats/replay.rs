//! A recorded game as one JSON file, with its level and rules inside as text.

use serde::{Deserialize, Serialize};

use super::error::{Error, check_version};
use super::file::without_bom;
use super::level_read::level_from_toml;
use super::level_write::level_to_toml;
use super::rules_edit::rules_to_toml;
use super::rules_toml::rules_from_toml;
use crate::hex::Hex;
use crate::sim::{Carryover, Command, Edition, Recording, Start, TICKS_PER_SECOND, UnitId};

const MAX_TICKS: u32 = 24 * 3600 * TICKS_PER_SECOND;

#[derive(Deserialize)]
struct Header {
    format: Option<i64>,
}

#[derive(Deserialize)]
struct ReplayFile {
    edition: Option<u32>,
    seed: u64,
    ticks: u32,
    hash: String,
    level: String,
    rules: String,
    #[serde(default)]
    carryover: Carryover,
    commands: Vec<(u32, Entry)>,
    hash_every: u32,
    hashes: String,
}

/// A command as the file spells it. It is apart from `Command` so that the format stays put.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Go(Hex),
    Engage(u32),
    Steer(i8, i8),
    Attack { slot: u8, aim_degrees: i16 },
    Dodge { aim_degrees: i16 },
    Paint { terrain: Option<String>, cells: Vec<Hex> },
    Rules(String),
    Send { units: Vec<u32>, to: Hex },
    Fight { units: Vec<u32>, target: u32, slot: Option<u8>, from: Option<Hex> },
    Build { kind: String, at: Hex },
    EndTurn,
    Delegate,
    TakeBack,
    Revise(String),
    Enter { name: String, level: String, rules: String },
    Use { unit: Option<u32>, name: String, target: Option<Hex>, from: Option<Hex> },
    Choose { name: String, target: Option<Hex> },
    Upgrade(u32),
}

impl Entry {
    fn from_command(command: Command) -> Self {
        let numbers = |units: Vec<UnitId>| units.into_iter().map(|id| id.0).collect();
        match command {
            Command::Go(cell) => Self::Go(cell),
            Command::Engage(unit) => Self::Engage(unit.0),
            Command::Steer { x, y } => Self::Steer(x, y),
            Command::Attack { slot, aim_degrees } => Self::Attack { slot, aim_degrees },
            Command::Dodge { aim_degrees } => Self::Dodge { aim_degrees },
            Command::Paint { cells, terrain } => Self::Paint { terrain, cells },
            Command::SetRules(rules) => Self::Rules(rules_to_toml(&rules, "")),
            Command::Send { units, to } => Self::Send { units: numbers(units), to },
            Command::Fight { units, target, slot, from } => {
                Self::Fight { units: numbers(units), target: target.0, slot, from }
            }
            Command::Build { kind, at } => Self::Build { kind, at },
            Command::Use { unit, name, target, from } => {
                Self::Use { unit: unit.map(|id| id.0), name, target, from }
            }
            Command::Choose { name, target } => Self::Choose { name, target },
            Command::Upgrade { edition } => Self::Upgrade(edition),
            Command::EndTurn => Self::EndTurn,
            Command::Delegate => Self::Delegate,
            Command::TakeBack => Self::TakeBack,
            Command::Revise(level) => Self::Revise(level_to_toml(&level)),
            Command::Enter { name, level, rules } => {
                Self::Enter { name, level: level_to_toml(&level), rules: rules_to_toml(&rules, "") }
            }
        }
    }

    fn into_command(self) -> Result<Command, Error> {
        let ids = |units: Vec<u32>| units.into_iter().map(UnitId).collect();
        Ok(match self {
            Self::Go(cell) => Command::Go(cell),
            Self::Engage(unit) => Command::Engage(UnitId(unit)),
            Self::Steer(x, y) => Command::Steer { x, y },
            Self::Attack { slot, aim_degrees } => Command::Attack { slot, aim_degrees },
            Self::Dodge { aim_degrees } => Command::Dodge { aim_degrees },
            Self::Paint { terrain, cells } => Command::Paint { cells, terrain },
            Self::Rules(text) => {
                Command::SetRules(rules_from_toml(&text).map_err(inside("changed rules"))?)
            }
            Self::Send { units, to } => Command::Send { units: ids(units), to },
            Self::Fight { units, target, slot, from } => {
                Command::Fight { units: ids(units), target: UnitId(target), slot, from }
            }
            Self::Build { kind, at } => Command::Build { kind, at },
            Self::Use { unit, name, target, from } => {
                Command::Use { unit: unit.map(UnitId), name, target, from }
            }
            Self::Choose { name, target } => Command::Choose { name, target },
            Self::Upgrade(edition) => Command::Upgrade { edition },
            Self::EndTurn => Command::EndTurn,
            Self::Delegate => Command::Delegate,
            Self::TakeBack => Command::TakeBack,
            Self::Revise(text) => {
                Command::Revise(level_from_toml(&text).map_err(inside("changed triggers"))?.into())
            }
            Self::Enter { name, level, rules } => Command::Enter {
                level: level_from_toml(&level).map_err(inside(&name))?.into(),
                rules: rules_from_toml(&rules).map_err(inside(&name))?,
                name,
            },
        })
    }
}

fn inside(part: &str) -> impl Fn(Error) -> Error {
    move |error| Error::new(format!("in its {part}, {error}"))
}

/// The text of a `.replay` file.
pub fn replay_to_json(recording: &Recording) -> String {
    let Recording { start, ticks, final_hash, hash_every, .. } = recording;
    let seed = start.seed;
    let has_carryover = *start.carryover != Carryover::default();
    let carryover = if has_carryover {
        format!("\n  \"carryover\": {},", serde_json::json!(start.carryover))
    } else {
        String::new()
    };
    let commands = recording.commands.iter().map(|(tick, command)| {
        format!("\n    {}", serde_json::json!([tick, Entry::from_command(command.clone())]))
    });
    let hashes: Vec<String> = recording.hashes.iter().map(|hash| format!("{hash:016x}")).collect();
    let is_upgraded =
        recording.commands.iter().any(|(_, command)| matches!(command, Command::Upgrade { .. }));
    let header = match start.edition {
        Edition::First if !is_upgraded => "\"format\": 1".to_owned(),
        Edition::Second if !is_upgraded => "\"format\": 2,\n  \"edition\": 2".to_owned(),
        edition => format!("\"format\": 3,\n  \"edition\": {}", edition as u32),
    };
    format!(
        r#"{{
  {header},
  "made_by": "hexisle {version}",
  "seed": {seed},
  "ticks": {ticks},
  "hash": "{final_hash:016x}",
  "level": {level},
  "rules": {rules},{carryover}
  "commands": [{commands}
  ],
  "hash_every": {hash_every},
  "hashes": "{hashes}"
}}
"#,
        version = env!("CARGO_PKG_VERSION"),
        level = serde_json::json!(level_to_toml(&start.level)),
        rules = serde_json::json!(rules_to_toml(&start.rules, "")),
        commands = commands.collect::<Vec<_>>().join(","),
        hashes = hashes.join(" "),
    )
}

/// Reads the text of a `.replay` file, whichever release made it.
pub fn replay_from_json(text: &str) -> Result<Recording, Error> {
    let recording = replay_of_any_length(text)?;
    if recording.ticks > MAX_TICKS {
        return Err(Error::new("\"ticks\" is past the limit of 24 hours of play"));
    }
    Ok(recording)
}

/// The same with no limit, for a player's own saved game.
pub(crate) fn replay_of_any_length(text: &str) -> Result<Recording, Error> {
    let text = without_bom(text);
    let header: Header = serde_json::from_str(text).map_err(|error| Error::from_json(&error))?;
    check_version("replay", header.format)?;
    let file: ReplayFile = serde_json::from_str(text).map_err(|error| Error::from_json(&error))?;
    let number = if header.format == Some(1) {
        1
    } else {
        file.edition.unwrap_or(header.format.unwrap_or(2) as u32)
    };
    let edition = Edition::numbered(number).ok_or_else(|| {
        Error::new(format!("this replay is of edition {number}, from a newer hexisle"))
    })?;
    if file.hash_every == 0 {
        return Err(Error::new("\"hash_every\" must be at least 1"));
    } else if !file.commands.is_sorted_by_key(|&(tick, _)| tick) {
        return Err(Error::new("\"commands\" are not in the order of their ticks"));
    }
    let hash = |digits: &str| {
        u64::from_str_radix(digits, 16).map_err(|_| Error::new(format!("{digits:?} is not a hash")))
    };
    let commands = file.commands.into_iter().map(|(tick, entry)| Ok((tick, entry.into_command()?)));
    let start = Start {
        edition,
        level: level_from_toml(&file.level).map_err(inside("level"))?,
        rules: rules_from_toml(&file.rules).map_err(inside("rules"))?,
        seed: file.seed,
        carryover: file.carryover.into(),
    };
    Ok(Recording {
        start,
        commands: commands.collect::<Result<Vec<_>, Error>>()?.into(),
        hashes: file.hashes.split_whitespace().map(hash).collect::<Result<Vec<u64>, _>>()?.into(),
        hash_every: file.hash_every,
        ticks: file.ticks,
        final_hash: hash(&file.hash)?,
    })
}
