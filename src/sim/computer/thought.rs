//! One unit's or team's thought about what to do next: which plans it tries, and in what manner.

use super::appraisal::Appraiser;
use super::bearings::{Bearings, Heading};
use super::deliberation::{Deliberation, Manner};
use super::goals::Purpose;
use super::nerve::{Nerve, note_hesitation};
use super::options::{self, Deed, Options, Plan};
use super::style::Style;
use super::{goals, hazards, senses};
use crate::hex::Hex;
use crate::logic::{TeamId, Who};
use crate::rules::Fight;
use crate::sim::command::Command;
use crate::sim::event::Event;
use crate::sim::ids::UnitId;
use crate::sim::sight::is_seen_by;
use crate::sim::state::{Actor, Brain, GameState, Orders, Thinker};
use crate::sim::systems::brains::end_errand;
use crate::sim::turns::reach;
use crate::sim::{evaluate, routes};

/// What it costs to list a unit's options, in ticks of trials.
pub(super) const WORK_TO_BEGIN: u32 = 60;
const MAX_STOPS: usize = 400;
const MAX_ALLIES: usize = 8;

/// What comes of looking at a unit's or a team's options.
pub(super) enum Thought {
    Decided(Option<Command>),
    NeedsTrials(Box<Deliberation>),
}

/// In turns, lists what a unit or a team could do.
pub(super) fn begin(
    game: &mut GameState,
    team: TeamId,
    thinker: Thinker,
    style: &Style,
) -> Thought {
    let Some(id) = thinker.unit else { return think_about_actions(game, team, None) };
    match unit_to_move(game, id) {
        Some(me) => think_about_turn(game, &me, style),
        None => Thought::Decided(None),
    }
}

/// The unit, if it lives and still has its turn.
fn unit_to_move(game: &GameState, id: UnitId) -> Option<Actor> {
    let me = game.units.living(id)?;
    let has_turn = game.units.get::<Orders>(id)?.has_turn;
    let is_included = game.turns.as_ref()?.includes(id, me.team);
    (has_turn && is_included).then_some(me)
}

fn think_about_turn(game: &mut GameState, me: &Actor, style: &Style) -> Thought {
    // A human's unit that a trigger has sent only walks.
    let teams = &game.setup.teams;
    let is_free = game.turns.as_ref().is_some_and(|it| it.is_left_to_computer(me.team, teams));
    let foes = if is_free { senses::known_foes(game, me) } else { Vec::new() };
    notice(game, me, &foes);
    let nerve = Nerve::of(game, me, style);
    let looks_at_replies = style.plans_foreseen > 0 && !foes.is_empty() && nerve.minds_replies;

    let Purpose { heading, idle_goal } = goals::purpose(game, me, &foes);
    let cut_off_goal = if let Heading::Toward(goal) = heading { Some(goal) } else { None };
    let stops = safe_stops(game, me, idle_goal.is_some());
    let mut bearings = Bearings::new(game, me, &foes, heading);
    bearings.wariness_percent = nerve.wariness_percent;
    bearings.vital_health = nerve.vital_health;

    let options = Options { game, me, stops: &stops, bearings: &bearings };
    let best_stops = options.best_stops(style.walks);
    let best_stop = best_stops[0];
    let deeds = if is_free { deeds_to_try(&options, &foes, style) } else { Vec::new() };
    let is_sent = idle_goal.is_some() && !routes::minds_hazards(game, me);
    let walks = if !is_sent && (looks_at_replies || walks_have_effects(game)) {
        let is_on_the_move = !foes.is_empty() || idle_goal.is_some();
        walks_to_try(&options, &best_stops, style, is_on_the_move)
    } else {
        vec![best_stop]
    };

    let best_progress = stops.iter().map(|&(_, cell)| bearings.progress(cell)).max().unwrap_or(0);
    let stops_short = bearings.progress(best_stop) < best_progress;
    let may_shy_away = looks_at_replies && bearings.danger(game, best_stop) > 0;
    if stops_short || may_shy_away || !deeds.is_empty() {
        note_hesitation(game, me);
    }
    if let Some(goal) = idle_goal.filter(|_| deeds.is_empty()) {
        end_errand(game, me, goal, best_stop);
    }

    let manner = Manner {
        bearings: Some(bearings),
        best_progress,
        cut_off_goal,
        looks_at_replies,
        carelessness: style.carelessness,
    };
    let mut plans = Vec::new();
    for stop in walks {
        plans.push(Plan { stop: Some(stop), deed: Deed::Nothing });
    }
    plans.extend(deeds);
    choose_among(plans, game, me, manner, style, &nerve)
}

/// A single plan needs no trial.
fn choose_among(
    plans: Vec<Plan>,
    game: &GameState,
    me: &Actor,
    manner: Manner,
    style: &Style,
    nerve: &Nerve,
) -> Thought {
    if let [only] = plans[..] {
        return Thought::Decided(only.command(game, Some(me.id)));
    }
    let mut appraiser = Appraiser::new(game, me.team, game.piece(me.id));
    appraiser.income_rounds = style.income_rounds;
    appraiser.caution_percent = nerve.caution_percent;
    let deliberation = Deliberation::new(game, appraiser, Some(me.id), me.body.cell, plans, manner);
    Thought::NeedsTrials(Box::new(deliberation))
}

/// The cells that it can walk to without crossing one that kills, with their costs, cheapest first.
fn safe_stops(game: &mut GameState, me: &Actor, has_goal: bool) -> Vec<(u32, Hex)> {
    let mut reach = reach::of(game, me);
    let first_steps = reach.cells().flat_map(|stop| reach.route_to(stop).pop());
    let newly_tried = hazards::learn(game, me, first_steps.chain(reach.cells()), usize::MAX);
    if newly_tried > 0 {
        reach = reach::of(game, me);
    }
    let stays = game.setup.kind(me.kind).fight == Fight::Hold && !has_goal;
    reach.stops.truncate(if stays { 1 } else { MAX_STOPS });
    reach.stops
}

/// Keeps the nearest foe in mind.
fn notice(game: &mut GameState, me: &Actor, foes: &[Actor]) {
    let is_human = game.is_human(me.team);
    let Some(brain) = game.units.get_mut::<Brain>(me.id) else { return };
    if brain.foe.is_none() && !foes.is_empty() && !is_human {
        game.reports.events.push(Event::Alerted(me.id));
    }
    brain.foe = foes.first().map(|foe| foe.id);
    if let Some(foe) = foes.first().filter(|_| game.setup.has_fog) {
        brain.last_seen = Some(foe.body.cell);
    }
}

fn deeds_to_try(options: &Options<'_>, foes: &[Actor], style: &Style) -> Vec<Plan> {
    let kind = options.game.setup.kind(options.me.kind);
    let mut targets = if kind.fight == Fight::Flee { Vec::new() } else { foes.to_vec() };
    if kind.attacks.iter().any(|attack| attack.hits_allies) {
        targets.extend(senses::nearest_units(options.game, options.me, &Who::Ally, MAX_ALLIES));
    }
    let mut plans = options.attacks(&targets, style.attacks);
    plans.extend(options.actions(style.uses_per_action));
    plans
}

/// Whether a trigger could care where a unit walks, or where it then stands.
fn walks_have_effects(game: &GameState) -> bool {
    game.setup.listeners.hear_crossings || game.setup.has_delayed_effects
}

/// Staying where it is comes first, so that it is chosen if nothing is better.
fn walks_to_try(
    options: &Options<'_>,
    best_stops: &[Hex],
    style: &Style,
    is_on_the_move: bool,
) -> Vec<Hex> {
    let game = options.game;
    let mut stops = vec![options.me.body.cell];
    let warned = evaluate::warned_cells(game);
    let is_astir = is_on_the_move || senses::plays_to_win(game, options.me.team);
    let mut more = Vec::from_iter(options.safest_stop(&warned));
    if is_astir {
        more.extend(best_stops);
        more.extend(options.eventful_stops(style.eventful_walks));
    }
    for stop in more {
        if !stops.contains(&stop) {
            stops.push(stop);
        }
    }
    stops
}

/// For a team's own actions in any pace, and for a unit's in real time.
pub(super) fn think_about_actions(game: &GameState, team: TeamId, unit: Option<UnitId>) -> Thought {
    const USES_PER_ACTION: usize = 8;
    let me = unit.and_then(|id| game.units.living(id));
    let center = me.map_or_else(|| front_line(game, team), |me| me.body.cell);
    let mut plans = vec![Plan::NOTHING];
    let mut manner = Manner::default();
    if let Some(me) = &me {
        let foe = game.units.get::<Brain>(me.id).and_then(|brain| game.units.living(brain.foe?));
        let chased =
            foe.filter(|_| game.setup.kind(me.kind).fight == Fight::Chase).map(|foe| foe.body.cell);
        let bearings =
            Bearings::new(game, me, &[], chased.map_or(Heading::Nowhere, Heading::Toward));
        plans.extend(
            Options { game, me, stops: &[(0, center)], bearings: &bearings }
                .actions(USES_PER_ACTION),
        );
        manner.cut_off_goal = chased.filter(|&goal| !routes::connects(game, me, goal));
        manner.best_progress = bearings.progress(center);
        manner.bearings = Some(bearings);
    } else if unit.is_none() {
        plans.extend(options::team_actions(game, team, center, 2 * USES_PER_ACTION));
    }
    if plans.len() == 1 {
        return Thought::Decided(None);
    }
    let appraiser = Appraiser::new(game, team, unit.and_then(|id| game.piece(id)));
    Thought::NeedsTrials(Box::new(Deliberation::new(game, appraiser, unit, center, plans, manner)))
}

/// The cell of the oldest foe that a team can see, or else of its own first unit.
pub(super) fn front_line(game: &GameState, team: TeamId) -> Hex {
    let foes = game.setup.teams.foes_of(team).flat_map(|foes| game.units.members(foes));
    let mut units = foes.chain(game.units.members(team)).filter_map(|id| game.units.actor(id));
    units.find(|unit| is_seen_by(game, team, unit)).map_or(Hex::ZERO, |unit| unit.body.cell)
}
