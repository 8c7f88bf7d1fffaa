//! The search itself. In steps it goes breadth first, a turn at a time, so the first victory has the
//! fewest turns. In turns that would take too long, so it goes on from the state that stands best.
//!
//! States are expanded in batches, on any number of threads, and their successors are then taken in the
//! batch's own order. So the answer does not depend on the threads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::relevance::{does_time_matter, irrelevant_in, is_worth_passing};
use crate::level::{Level, Pace};
use crate::logic::TeamId;
use crate::rules::Rules;
use crate::sim::command::Command;
use crate::sim::computer::{Planner, standing_of};
use crate::sim::digest::{self, Irrelevant};
use crate::sim::event::Outcome;
use crate::sim::obey::{Commander, obey};
use crate::sim::state::{GameState, Snapshot};
use crate::sim::travel::{self, Start};
use crate::sim::turns::status::waiting_team;
use crate::sim::{legal, referee, tick};

/// Each state that has been seen takes up to 30 bytes.
pub(crate) const DEFAULT_MAX_STATES: usize = 5_000_000;
/// The states that wait to be expanded may take this much memory. Past it, the answer is unknown.
pub(crate) const MAX_FRONTIER_BYTES: usize = 700 << 20;
/// An order that has not played out after this many ticks, the computer's replies included, is dropped.
const MAX_TICKS_PER_ORDER: u32 = 100_000;
/// In turns, a state seems worse by this much for each turn that it took to get there.
const COST_OF_A_TURN: i64 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub max_states: usize,
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solution {
    /// Each is given as soon as the game waits for one.
    pub commands: Vec<Command>,
    /// How many of the player's turns it takes.
    pub turns: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Solved(Solution),
    Impossible,
    /// With the reason.
    Unknown(&'static str),
}

/// How a state was first reached: from which, and by which of that one's commands.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    command: u32,
}

/// A state that has yet to be expanded.
struct Node {
    /// The lowest goes first.
    rank: i64,
    /// Its place among the links.
    number: u32,
    turns_done: u32,
    state: Box<Snapshot>,
}

impl Ord for Node {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        Reverse((self.rank, self.number)).cmp(&Reverse((other.rank, other.number)))
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Node {}

struct Successor {
    key: u64,
    link: Link,
    /// Its number is not known yet.
    node: Node,
}

/// What came of one part of a batch.
#[derive(Default)]
struct Harvest {
    successors: Vec<Successor>,
    /// With the turns that it took.
    victory: Option<(Link, u32)>,
    /// Why the search is no longer sure to have seen everything.
    doubt: Option<&'static str>,
}

pub(crate) struct Search {
    limits: Limits,
    irrelevant: Irrelevant,
    /// One copy of the game for each thread.
    games: Vec<GameState>,
    first: Snapshot,
    seen: FxHashSet<u64>,
    links: Vec<Link>,
    frontier: BinaryHeap<Node>,
    frontier_bytes: usize,
    doubt: Option<&'static str>,
    answer: Option<Answer>,
}

impl Search {
    /// The error says why the level cannot be searched.
    pub fn new(level: &Level, rules: &Rules, seed: u64, limits: Limits) -> Result<Self, String> {
        if !level.story().takes_turns() {
            return Err(
                "it is in real time, and only a level in steps or in turns can be solved".into()
            );
        }
        let start = Start::new(level, rules, seed);
        let mut games: Vec<GameState> =
            (0..limits.threads.max(1)).map(|_| travel::start_afresh(&start)).collect();
        let game = &mut games[0];
        if game.setup.teams.humans().count() > 1 {
            return Err(
                "it has more than one human team, and the search plays only against the computer"
                    .into(),
            );
        }
        referee::tick(game, &mut Planner::default());
        let is_ready = run_until_awaited(game);
        let answer = match game.verdict.outcome {
            Some(Outcome::Victory) => {
                Some(Answer::Solved(Solution { commands: Vec::new(), turns: 0 }))
            }
            Some(Outcome::Defeat) => Some(Answer::Impossible),
            None => {
                (!is_ready).then_some(Answer::Unknown("the player never gets to give an order"))
            }
        };
        let irrelevant = irrelevant_in(&game.setup);
        let first = game.snapshot();
        Ok(Self {
            limits,
            seen: FxHashSet::from_iter([digest::key(game, &irrelevant)]),
            irrelevant,
            links: vec![Link { parent: 0, command: 0 }],
            frontier_bytes: first.bytes(),
            frontier: BinaryHeap::from([Node {
                rank: 0,
                number: 0,
                turns_done: 0,
                state: Box::new(first.clone()),
            }]),
            first,
            games,
            doubt: None,
            answer,
        })
    }

    /// How many different states it has seen.
    pub fn states(&self) -> usize {
        self.links.len()
    }

    /// In steps, no solution has fewer turns than this.
    pub fn depth(&self) -> u32 {
        self.frontier.peek().map_or(0, |node| node.turns_done + 1)
    }

    /// Expands up to this many states. Gives the answer once there is one.
    pub fn advance(&mut self, most_states: usize) -> Option<&Answer> {
        if self.answer.is_none() {
            let batch = self.next_batch(most_states);
            for harvest in self.expand(batch) {
                self.take_in(harvest);
            }
            self.answer = self.answer.take().or_else(|| self.reason_to_stop());
        }
        self.answer.as_ref()
    }

    fn next_batch(&mut self, most_states: usize) -> Vec<Node> {
        /// In turns a state has many successors, and the best of them should be looked at soon.
        const MOST_IN_TURNS: usize = 8;
        let is_in_steps = self.games[0].setup.pace == Pace::Steps;
        let most = if is_in_steps { most_states } else { most_states.min(MOST_IN_TURNS) };
        let rank = self.frontier.peek().map(|node| node.rank);
        let mut batch = Vec::new();
        while batch.len() < most
            && self.frontier.peek().is_some_and(|node| !is_in_steps || Some(node.rank) == rank)
        {
            batch.extend(self.frontier.pop());
        }
        self.frontier_bytes -= batch.iter().map(|node| node.state.bytes()).sum::<usize>();
        batch
    }

    fn expand(&mut self, mut batch: Vec<Node>) -> Vec<Harvest> {
        let irrelevant = &self.irrelevant;
        let seen = &self.seen;
        let (own_game, other_games) = self.games.split_at_mut(1);
        let share = batch.len().div_ceil(1 + other_games.len());
        std::thread::scope(|scope| {
            let mut rest = batch.split_off(share);
            let mut helpers = Vec::new();
            for game in other_games.iter_mut() {
                let part: Vec<Node> = rest.drain(..share.min(rest.len())).collect();
                if !part.is_empty() {
                    helpers.push(
                        scope.spawn(move || Expander { game, irrelevant, seen }.expand_all(part)),
                    );
                }
            }
            let mut harvests =
                vec![Expander { game: &mut own_game[0], irrelevant, seen }.expand_all(batch)];
            for helper in helpers {
                harvests
                    .push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            harvests
        })
    }

    fn take_in(&mut self, harvest: Harvest) {
        if self.answer.is_some() {
            return;
        }
        self.doubt = self.doubt.or(harvest.doubt);
        for Successor { key, link, node } in harvest.successors {
            if self.links.len() >= self.limits.max_states && !self.seen.contains(&key) {
                self.answer = Some(Answer::Unknown("it has come to its limit of states"));
                return;
            }
            if self.seen.insert(key) {
                self.frontier_bytes += node.state.bytes();
                self.frontier.push(Node { number: self.links.len() as u32, ..node });
                self.links.push(link);
            }
        }
        if let Some((link, turns)) = harvest.victory {
            self.answer =
                Some(Answer::Solved(Solution { commands: self.commands_up_to(link), turns }));
        }
    }

    fn reason_to_stop(&self) -> Option<Answer> {
        if self.frontier.is_empty() {
            return Some(self.doubt.map_or(Answer::Impossible, Answer::Unknown));
        }
        (self.frontier_bytes > MAX_FRONTIER_BYTES)
            .then_some(Answer::Unknown("it has come to its limit of memory"))
    }

    /// Only the number of each command was kept, so the way is played once more to name them.
    fn commands_up_to(&mut self, last: Link) -> Vec<Command> {
        let mut numbers = vec![last.command];
        let mut parent = last.parent;
        while parent != 0 {
            numbers.push(self.links[parent as usize].command);
            parent = self.links[parent as usize].parent;
        }
        let game = &mut self.games[0];
        game.restore(&self.first);
        let mut commands = Vec::new();
        for &number in numbers.iter().rev() {
            let command =
                commands_to_try(game, &self.irrelevant).commands.swap_remove(number as usize);
            play(game, &command);
            commands.push(command);
        }
        commands
    }
}

fn commands_to_try(game: &GameState, irrelevant: &Irrelevant) -> legal::Legal {
    let mut legal = legal::list(game, !irrelevant.facing);
    if game.story.offer.is_none() && is_worth_passing(game, irrelevant) {
        legal.commands.push(Command::EndTurn);
    }
    legal
}

enum Played {
    /// Nothing has changed.
    Refused,
    /// The game is decided, or waits for the next order.
    Out,
    Stuck,
}

fn play(game: &mut GameState, command: &Command) -> Played {
    if obey(game, Commander::Human, command).is_err() {
        return Played::Refused;
    }
    tick::after_command(game);
    if run_until_awaited(game) { Played::Out } else { Played::Stuck }
}

/// Returns false if the game neither ends nor asks for an order, as when the player leaves by a door.
fn run_until_awaited(game: &mut GameState) -> bool {
    let mut planner = Planner::default();
    for _ in 0..MAX_TICKS_PER_ORDER {
        let has_offer = game
            .story
            .offer
            .as_ref()
            .is_some_and(|offer| offer.context.team == Some(TeamId::PLAYER));
        if game.verdict.outcome.is_some() || has_offer || waiting_team(game).is_ok() {
            return true;
        }
        if game.verdict.door.is_some() {
            break;
        }
        referee::tick(game, &mut planner);
        game.reports.events.clear();
        game.reports.view_events.clear();
    }
    false
}

/// One thread's share of the work.
struct Expander<'a> {
    game: &'a mut GameState,
    irrelevant: &'a Irrelevant,
    seen: &'a FxHashSet<u64>,
}

impl Expander<'_> {
    fn expand_all(mut self, nodes: Vec<Node>) -> Harvest {
        let mut harvest = Harvest::default();
        let mut found = FxHashSet::default();
        for node in nodes {
            if harvest.victory.is_none() {
                self.expand(&node, &mut found, &mut harvest);
            }
        }
        harvest
    }

    fn expand(&mut self, node: &Node, found: &mut FxHashSet<u64>, harvest: &mut Harvest) {
        self.game.restore(&node.state);
        let legal = commands_to_try(self.game, self.irrelevant);
        if legal.is_cut_short {
            harvest.doubt = Some("there were too many orders to try them all");
        }
        if does_time_matter(self.game) {
            harvest.doubt =
                Some("waiting for some seconds could change things, and that was not tried");
        }
        let turn_before = turn_of(self.game);
        let mut is_untouched = true;
        for (number, command) in legal.commands.iter().enumerate() {
            if !is_untouched {
                self.game.restore(&node.state);
            }
            let link = Link { parent: node.number, command: number as u32 };
            let played = play(self.game, command);
            is_untouched = matches!(played, Played::Refused);
            match (played, self.game.verdict.outcome) {
                (Played::Refused, _) | (_, Some(Outcome::Defeat)) => {}
                (_, Some(Outcome::Victory)) => {
                    harvest.victory = Some((link, node.turns_done + 1));
                    return;
                }
                (Played::Stuck, None) => {
                    harvest.doubt = Some("some orders leave the level, or never play out")
                }
                (Played::Out, None) => {
                    let turns_done = node.turns_done + u32::from(turn_of(self.game) != turn_before);
                    harvest.successors.extend(self.successor(link, turns_done, found));
                }
            }
        }
    }

    /// `None` if the state that the game is in has been seen.
    fn successor(
        &mut self,
        link: Link,
        turns_done: u32,
        found: &mut FxHashSet<u64>,
    ) -> Option<Successor> {
        let key = digest::key(self.game, self.irrelevant);
        if self.seen.contains(&key) || !found.insert(key) {
            return None;
        }
        let rank = match self.game.setup.pace {
            Pace::Steps => turns_done.into(),
            Pace::Turns | Pace::RealTime => {
                COST_OF_A_TURN * i64::from(turns_done) - standing_of(self.game, TeamId::PLAYER)
            }
        };
        Some(Successor {
            key,
            link,
            node: Node { rank, number: 0, turns_done, state: Box::new(self.game.snapshot()) },
        })
    }
}

fn turn_of(game: &GameState) -> Option<(u32, Option<crate::sim::ids::UnitId>)> {
    game.turns.as_ref().map(|turns| (turns.round, turns.solo))
}
