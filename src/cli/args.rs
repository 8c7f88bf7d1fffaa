//! The commands and their options. The comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::balance::Variation;
use crate::editor::Island;
use crate::formats::templates::Template;
use crate::hex::Hex;
use crate::sim::solver::DEFAULT_MAX_STATES;

/// Paint a hex island, press Tab, and play it.
#[derive(Parser)]
#[command(name = "hexisle", version)]
pub(super) struct Args {
    #[command(subcommand)]
    pub action: Option<Action>,
    /// A level (.toml), a Tiled map (.tmx, .tmj, .json) or a game's folder or .zip to edit, or a
    /// .replay to watch. Without one, the built-in campaign opens in Play.
    pub level: Option<PathBuf>,
    /// Use these rules in place of the level's own. The window reloads them when they are saved.
    #[arg(long, global = true, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

impl Args {
    /// The level that the command reads, if it reads one.
    pub fn level_mut(&mut self) -> Option<&mut PathBuf> {
        let Some(action) = &mut self.action else { return self.level.as_mut() };
        match action {
            Action::Play { level } | Action::Export { level, .. } => Some(level),
            Action::Run(args) => Some(&mut args.level),
            Action::Balance(args) => Some(&mut args.level),
            Action::Solve(args) => Some(&mut args.level),
            Action::Info(args) => Some(&mut args.level),
            Action::Path(args) => Some(&mut args.level),
            Action::Convert(args) => Some(&mut args.input),
            Action::Check(args) => Some(&mut args.level),
            Action::Generate(_) | Action::Replay { .. } | Action::Init { .. } => None,
        }
    }
}

#[derive(Subcommand)]
pub(super) enum Action {
    /// Open a game as its players get it, with no editor
    Play { level: PathBuf },
    /// Play a game with no window, by a script
    Run(RunArgs),
    /// Have a bot play a level many times, and say how often it wins
    Balance(BalanceArgs),
    /// Search a level in steps or in turns for a victory
    Solve(SolveArgs),
    /// Pack a whole game into one .html file, a .zip that holds it, or a desktop program
    Export {
        level: PathBuf,
        /// For a desktop program, a name that ends in .exe on Windows and has no ending elsewhere
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Summarise a level
    Info(InfoArgs),
    /// Find cheapest paths
    Path(PathArgs),
    /// Convert a level to .toml, .tmx, .tmj or .png
    Convert(ConvertArgs),
    /// Generate a playable level
    Generate(GenerateArgs),
    /// List the design faults of a level and those that follow it, and exit with 1 if there are any
    Check(CheckArgs),
    /// Run a recorded game with no window, and exit with 1 if it diverges
    Replay {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the built-in rules and levels into a folder, to start your own from
    Init {
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// Write this whole game instead
        #[arg(long, value_name = "NAME", long_help = templates())]
        template: Option<String>,
    },
}

fn templates() -> String {
    format!(
        "Write this whole game instead: {}",
        Vec::from_iter(Template::all().map(Template::name)).join(", ")
    )
}

#[derive(clap::Args)]
pub(super) struct RunArgs {
    pub level: PathBuf,
    /// A file with an order on each line: select, go, attack, use, choose, build, wait, end or undo
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// The same seed gives the same game
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Stop after this many, at 60 a second
    #[arg(long, value_name = "N", default_value_t = 36_000)]
    pub ticks: u32,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    pub level: PathBuf,
    /// Search each level in steps or turns too, and fail for one that is proved impossible
    #[arg(long)]
    pub solve: bool,
}

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    pub level: PathBuf,
    /// Write the solution as a script for `hexisle run`
    #[arg(long, value_name = "OUT")]
    pub script: Option<PathBuf>,
    /// The solution is for the game with this seed
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Give up after seeing this many. With the default it takes under 1 GB of memory.
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_states: u32,
    /// It does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    pub threads: Option<u32>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct BalanceArgs {
    pub level: PathBuf,
    /// Go on from level to level, to the end of the game
    #[arg(long)]
    pub whole_game: bool,
    /// How many to play, for each value
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub games: u32,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Try each value for a key of a kind or of its attacks, such as imp.damage=4,6,8
    #[arg(long, value_name = "KIND.KEY=A,B,C")]
    pub vary: Option<Variation>,
    /// It does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    pub threads: Option<u32>,
    /// Print one line of JSON for each value
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct InfoArgs {
    pub level: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// List every painted cell too
    #[arg(long)]
    pub cells: bool,
}

#[derive(clap::Args)]
pub(super) struct PathArgs {
    pub level: PathBuf,
    /// The start
    #[arg(
        long,
        value_name = "Q,R",
        allow_hyphen_values = true,
        requires = "to",
        required_unless_present = "queries"
    )]
    pub from: Option<Hex>,
    /// The goal
    #[arg(long, value_name = "Q,R", allow_hyphen_values = true, requires = "from")]
    pub to: Option<Hex>,
    /// A file with "Q,R Q,R" on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pub queries: Option<PathBuf>,
    /// How to travel
    #[arg(long, value_enum, ignore_case = true, default_value_t = MoverArg::Walk)]
    pub mover: MoverArg,
    /// Print one line of JSON for each query
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum MoverArg {
    Walk,
    Sail,
    Both,
}

#[derive(clap::Args)]
pub(super) struct ConvertArgs {
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// For a .png: pixels from a cell's centre to its corner [default: 24, or less to fit 4,096]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    pub cell_size: Option<u32>,
    /// For a .png: outline the cells
    #[arg(long)]
    pub grid: bool,
    /// For a .png: only the cells' art and layers, on a clear ground, at the art's own size
    #[arg(long, conflicts_with_all = ["cell_size", "grid"])]
    pub bare: bool,
    /// For a Tiled map: a finite one, which other engines can open
    #[arg(long)]
    pub finite: bool,
}

#[derive(clap::Args)]
pub(super) struct GenerateArgs {
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// The same seed gives the same level
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// In cells
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(Island::MIN_RADIUS as i64..=Island::MAX_RADIUS as i64))]
    pub radius: u32,
    /// Several islands in place of one
    #[arg(long)]
    pub archipelago: bool,
    /// This many islands, of unlike sizes
    #[arg(long, value_name = "N", conflicts_with = "archipelago", value_parser = clap::value_parser!(u32).range(1..=200))]
    pub islands: Option<u32>,
    /// The share of the radius that is land
    #[arg(long, value_name = "PERCENT", default_value_t = Island::USUAL_LAND, value_parser = clap::value_parser!(u32).range(10..=80))]
    pub land: u32,
    /// Against the usual amount
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u32).range(0..=400))]
    pub mountains: u32,
    /// Against the usual amount
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u32).range(0..=400))]
    pub forests: u32,
    /// How many run from the hills to the sea
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=100))]
    pub rivers: u32,
    /// Leave out the roads
    #[arg(long)]
    pub no_roads: bool,
    /// Caves in a void, in place of islands
    #[arg(long, conflicts_with_all = ["archipelago", "islands", "rooms"])]
    pub caves: bool,
    /// Rooms and corridors in a void, in place of islands
    #[arg(long, conflicts_with_all = ["archipelago", "islands"])]
    pub rooms: bool,
}
