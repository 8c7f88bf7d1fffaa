//! The ways that units will be sent along, as a tower defence's waves are.

use super::evaluate::Evaluator;
use super::spawn;
use super::state::{Context, GameState, Goal};
use crate::hex::Hex;
use crate::level::Mover;
use crate::logic::{Action, Place, Rule, Tag, TeamId, TeamRef, Who};
use crate::rules::KindId;

/// Of a place that is not one word, only this many cells are taken for ends of ways.
const MAX_ENDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SpawnWay {
    pub mover: Mover,
    pub team: TeamId,
    pub from: Goal,
    pub to: Goal,
}

pub(super) fn cells_of(game: &GameState, goal: Goal) -> Vec<Hex> {
    match goal {
        Goal::Cell(cell) => vec![cell],
        Goal::Area(index) => game.setup.level.story().areas[index].cells.iter().copied().collect(),
    }
}

/// From where triggers spawn units to where they send them. Those that fly need no way.
pub(super) fn all(game: &GameState) -> Vec<SpawnWay> {
    let mut sends: Vec<(&Rule, &Who, &Place)> = Vec::new();
    for rule in &game.setup.book.rules {
        for action in rule.all_actions() {
            if let Action::Send(who, place) = action {
                sends.push((rule, who, place));
            }
        }
    }
    let mut ways = Vec::new();
    for rule in &game.setup.book.rules {
        for action in rule.all_actions() {
            let Action::Spawn { kind: kind @ KindId::Unit(index), place, team, .. } = action else {
                continue;
            };
            let team = if let Some(TeamRef::Named(team)) = team {
                *team
            } else {
                spawn::usual_team(game, *kind)
            };
            let tags = [Tag::Anyone, Tag::Kind(*kind), Tag::Team(team)];
            let data = game.setup.kind(*index);
            for &(sender, who, goal) in sends.iter().filter(|_| !data.flies) {
                if *who != Who::It && !who.tag(sender.owner).is_some_and(|tag| tags.contains(&tag))
                {
                    continue;
                }
                for (from, to) in
                    pairs(&ends_of(game, place, rule.owner), &ends_of(game, goal, None))
                {
                    let way = SpawnWay { mover: data.moves, team, from, to };
                    if !ways.contains(&way) {
                        ways.push(way);
                    }
                }
            }
        }
    }
    ways
}

fn pairs(starts: &[Goal], ends: &[Goal]) -> Vec<(Goal, Goal)> {
    starts.iter().flat_map(|&start| ends.iter().map(move |&end| (start, end))).collect()
}

fn ends_of(game: &GameState, place: &Place, owner: Option<KindId>) -> Vec<Goal> {
    let cells: Vec<Hex> = match (place, owner) {
        (Place::Area(index), _) => return vec![Goal::Area(*index)],
        (Place::Of(Who::This), Some(kind)) => {
            game.tagged(Tag::Kind(kind)).iter().map(|it| it.cell).collect()
        }
        _ if place.is_absolute() => {
            let mut cells = Evaluator::without_dice(game, Context::default()).cells(place);
            cells.truncate(MAX_ENDS);
            cells
        }
        _ => Vec::new(),
    };
    cells.into_iter().map(Goal::Cell).collect()
}
