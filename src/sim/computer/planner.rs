//! Decides who thinks next and how hard, and gives the order that comes of it.

use super::appraisal::Appraiser;
use super::bearings::{Bearings, Heading};
use super::deliberation::{Deliberation, Manner};
use super::options::{self, Deed, Options, Plan};
use super::senses::{self, skill_of};
use super::shopping::best_purchase;
use super::style::{Style, style_of};
use super::{goals, hazards};
use crate::hex::Hex;
use crate::level::{Pace, Skill};
use crate::logic::{Tag, TeamId, Who};
use crate::rules::{Fight, KindId};
use crate::sim::command::Command;
use crate::sim::event::Event;
use crate::sim::ids::UnitId;
use crate::sim::obey::{Commander, obey};
use crate::sim::sight::is_seen_by;
use crate::sim::state::{Actor, Brain, GameState, Orders, Thinker, TurnPhase};
use crate::sim::systems::brains::end_errand;
use crate::sim::turns::{flow, reach, status};
use crate::sim::{evaluate, tick};

/// The work that one tick may do, in ticks of trials. In turns the game waits meanwhile.
const WORK_PER_TICK_IN_TURNS: u32 = 2500;
const WORK_PER_TICK_IN_REAL_TIME: u32 = 150;
/// What it costs to list a unit's options.
const WORK_PER_THINKER: u32 = 60;
/// In real time, one unit or team starts to think about its actions once in this many ticks.
const THINK_EVERY_TICKS: u32 = 4;
/// And none does so more often than once in this many.
const LEAST_TICKS_BETWEEN_THOUGHTS: u32 = 32;
/// No unit gives itself more orders than this in a turn, so free actions cannot go on for ever.
const MAX_DECISIONS: u32 = 12;
/// Nor a team, and that bounds what it buys in a turn.
const MAX_TEAM_DECISIONS: u32 = 40;
const MAX_STOPS: usize = 400;
const MAX_ALLIES: usize = 8;
const MAX_REPLIERS: usize = 6;

/// What the computer is in the middle of thinking. It is no part of the game's state.
#[derive(Clone, Default)]
pub(in crate::sim) struct Planner {
    deliberation: Option<Box<Deliberation>>,
}

/// What comes of looking at a unit's or a team's options.
enum Thought {
    Decided(Option<Command>),
    NeedsTrials(Box<Deliberation>),
}

impl Planner {
    /// Thinks for one tick. Returns whether the game has to wait for more of that.
    pub fn think(&mut self, game: &mut GameState) -> bool {
        answer_own_offer(game);
        if game.verdict.outcome.is_some() || tick::is_halted(game) {
            return false;
        }
        if game.turns.is_some() {
            return self.think_in_turns(game);
        }
        self.think_in_real_time(game);
        false
    }

    fn think_in_turns(&mut self, game: &mut GameState) -> bool {
        let mut work = 0;
        while let Some((team, thinker)) = next_thinker(game) {
            if work >= WORK_PER_TICK_IN_TURNS {
                return true;
            }
            let thought = match self.deliberation.take() {
                Some(mut deliberation) if !deliberation.is_done() => {
                    work += deliberation.advance();
                    Thought::NeedsTrials(deliberation)
                }
                Some(done) => {
                    Thought::Decided(done.best().and_then(|plan| plan.command(game, done.unit)))
                }
                None => {
                    work += WORK_PER_THINKER;
                    match thinker.unit {
                        Some(id) => think_about_turn(game, id),
                        None => think_about_actions(game, team, None),
                    }
                }
            };
            match thought {
                Thought::NeedsTrials(deliberation) => self.deliberation = Some(deliberation),
                Thought::Decided(command) => {
                    if carry_out(game, team, thinker, command) {
                        return false;
                    }
                }
            }
        }
        false
    }

    fn think_in_real_time(&mut self, game: &mut GameState) {
        if self.deliberation.is_none()
            && let Some((team, unit)) = real_time_thinker(game)
        {
            match think_about_actions(game, team, unit) {
                Thought::NeedsTrials(deliberation) => self.deliberation = Some(deliberation),
                Thought::Decided(_) if unit.is_none() => drop(buy(game, team)),
                Thought::Decided(_) => {}
            }
        }
        let Some(mut deliberation) = self.deliberation.take() else { return };
        let mut work = 0;
        while work < WORK_PER_TICK_IN_REAL_TIME && !deliberation.is_done() {
            work += deliberation.advance();
        }
        if !deliberation.is_done() {
            self.deliberation = Some(deliberation);
            return;
        }
        let command = deliberation.best().and_then(|plan| plan.command(game, deliberation.unit));
        if !give(game, deliberation.team, command) && deliberation.unit.is_none() {
            buy(game, deliberation.team);
        }
    }
}

fn next_thinker(game: &GameState) -> Option<(TeamId, Thinker)> {
    let turns =
        game.turns.as_ref().filter(|turns| turns.phase == TurnPhase::Playing && !turns.must_end)?;
    let thinker = *turns.thinkers.front()?;
    status::is_settled(game).then_some((turns.team, thinker))
}

/// Returns whether there was a command, and it was carried out.
fn give(game: &mut GameState, team: TeamId, command: Option<Command>) -> bool {
    let is_given =
        command.is_some_and(|command| obey(game, Commander::Computer(team), &command).is_ok());
    if is_given {
        tick::after_command(game);
    }
    is_given
}

fn buy(game: &mut GameState, team: TeamId) -> bool {
    let care_percent = if skill_of(game, team) == Skill::Easy { 20 } else { 100 };
    let purchase = best_purchase(game, team, game.rng.get_seed(), care_percent);
    give(game, team, purchase)
}

/// Gives the order that a thinker has decided on. Returns whether there was one.
fn carry_out(
    game: &mut GameState,
    team: TeamId,
    thinker: Thinker,
    command: Option<Command>,
) -> bool {
    let is_only_a_walk = matches!(command, Some(Command::Send { .. }));
    let ids_before = game.ids_given;
    if let Some(turns) = &mut game.turns {
        turns.thinkers.pop_front();
    }
    let has_acted = give(game, team, command) || (thinker.unit.is_none() && buy(game, team));
    // After a walk there is more to decide only if it may show a foe, or if it has left a step.
    let may_go_on = !is_only_a_walk || game.setup.has_fog || game.setup.pace == Pace::Steps;
    let most_decisions = if thinker.unit.is_some() { MAX_DECISIONS } else { MAX_TEAM_DECISIONS };
    if let Some(turns) = game.turns.as_mut().filter(|_| has_acted) {
        if may_go_on && thinker.decisions + 1 < most_decisions {
            turns.thinkers.push_front(Thinker { decisions: thinker.decisions + 1, ..thinker });
        }
        // What it has bought can move at once, and so make room for more.
        for id in (ids_before..game.ids_given).map(UnitId) {
            turns.thinkers.push_front(Thinker { unit: Some(id), decisions: 0 });
        }
    }
    has_acted
}

fn think_about_turn(game: &mut GameState, id: UnitId) -> Thought {
    let has_turn = game.units.get::<Orders>(id).is_some_and(|orders| orders.has_turn);
    let Some((turns, me)) = game.turns.as_ref().zip(game.units.living(id)) else {
        return Thought::Decided(None);
    };
    if !has_turn || !turns.includes(id, me.team) {
        return Thought::Decided(None);
    }
    // A human's unit that a trigger has sent only walks.
    let is_free = turns.is_delegated || !game.is_human(me.team);
    let foes = if is_free { senses::known_foes(game, &me) } else { Vec::new() };
    let hesitations = notice(game, &me, &foes);
    let purpose = goals::purpose(game, &me, &foes);
    let mut reach = reach::of(game, &me);
    if hazards::learn(
        game,
        &me,
        reach.cells().flat_map(|stop| reach.route_to(stop).pop()).chain(reach.cells()),
        usize::MAX,
    ) > 0
    {
        reach = reach::of(game, &me);
    }
    let stays = game.setup.kind(me.kind).fight == Fight::Hold && purpose.idle_goal.is_none();
    reach.stops.truncate(if stays { 1 } else { MAX_STOPS });

    let style = style_of(skill_of(game, me.team));
    let patience = if game.setup.pace == Pace::Steps { style.patience / 2 } else { style.patience };
    let is_wary = hesitations < patience;
    let cut_off_goal = if let Heading::Toward(goal) = purpose.heading { Some(goal) } else { None };
    let mut bearings = Bearings::new(game, &me, &foes, purpose.heading);
    bearings.wariness_percent =
        if is_wary { style.wariness_percent } else { style.wariness_percent / 10 };
    if style.patience > 0 && senses::is_vital(game, &me) {
        bearings.vital_health = Some(me.health);
    }
    let options = Options { game, me: &me, stops: &reach.stops, bearings: &bearings };
    let best_stops = options.best_stops(style.walks);
    let deeds = if is_free { deeds_to_try(&options, &foes, &style) } else { Vec::new() };
    let is_sent = purpose.idle_goal.is_some() && !crate::sim::routes::minds_hazards(game, &me);
    let looks_at_replies = style.reply_percent > 0 && !foes.is_empty();
    let walks = if is_sent || !(looks_at_replies || walks_have_effects(game)) {
        best_stops[..1].to_vec()
    } else {
        let is_on_the_move = !foes.is_empty() || purpose.idle_goal.is_some();
        walks_to_try(&options, &best_stops, &style, is_on_the_move)
    };
    let best_progress = reach.cells().map(|cell| bearings.progress(cell)).max().unwrap_or(0);
    note_hesitation(
        game,
        &me,
        bearings.progress(best_stops[0]) < best_progress
            || !deeds.is_empty()
            || looks_at_replies && bearings.danger(game, best_stops[0]) > 0,
    );
    if let Some(goal) = purpose.idle_goal.filter(|_| deeds.is_empty()) {
        end_errand(game, &me, goal, best_stops[0]);
    }

    let mut plans: Vec<Plan> =
        walks.into_iter().map(|stop| Plan { stop: Some(stop), deed: Deed::Nothing }).collect();
    plans.extend(deeds);
    if let [only] = plans[..] {
        return Thought::Decided(only.command(game, Some(id)));
    }
    let mut appraiser = Appraiser::new(game, me.team, game.piece(id));
    // Two sides that each wait for the other to strike first would wait for ever.
    appraiser.caution_percent = if hesitations <= patience { 90 } else { 40 };
    let manner = Manner {
        bearings: Some(bearings),
        best_progress,
        cut_off_goal,
        repliers: foes
            .iter()
            .filter(|_| looks_at_replies)
            .take(MAX_REPLIERS)
            .map(|foe| foe.id)
            .collect(),
        reply_percent: if is_wary { style.reply_percent } else { style.reply_percent / 2 },
        carelessness: style.carelessness,
        income_rounds: style.income_rounds,
        followers: if looks_at_replies { followers_of(game, &me) } else { Vec::new() },
    };
    Thought::NeedsTrials(Box::new(Deliberation::new(
        game,
        appraiser,
        Some(id),
        me.body.cell,
        plans,
        manner,
    )))
}

/// The nearest allies that will think later in this turn.
fn followers_of(game: &GameState, me: &Actor) -> Vec<UnitId> {
    let Some(turns) = &game.turns else { return Vec::new() };
    let mut followers = Vec::new();
    for ally in senses::nearest_units(game, me, &Who::Ally, MAX_REPLIERS) {
        if ally.id != me.id && turns.thinkers.iter().any(|thinker| thinker.unit == Some(ally.id)) {
            followers.push(ally.id);
        }
    }
    followers
}

/// Keeps the nearest foe in mind. Returns for how many turns the unit has been holding back.
fn notice(game: &mut GameState, me: &Actor, foes: &[Actor]) -> u32 {
    let is_human = game.is_human(me.team);
    let Some(brain) = game.units.get_mut::<Brain>(me.id) else { return 0 };
    if brain.foe.is_none() && !foes.is_empty() && !is_human {
        game.reports.events.push(Event::Alerted(me.id));
    }
    brain.foe = foes.first().map(|foe| foe.id);
    if let Some(foe) = foes.first().filter(|_| game.setup.has_fog) {
        brain.last_seen = Some(foe.body.cell);
    }
    brain.hesitations
}

/// A unit that then strikes is counted as not having held back after all.
fn note_hesitation(game: &mut GameState, me: &Actor, may_hold_back: bool) {
    /// Past every skill's patience, more makes no difference.
    const MOST: u32 = 4;
    if let Some(brain) = game.units.get_mut::<Brain>(me.id).filter(|_| may_hold_back) {
        brain.hesitations = (brain.hesitations + 1).min(MOST);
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
fn think_about_actions(game: &GameState, team: TeamId, unit: Option<UnitId>) -> Thought {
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
        manner.cut_off_goal = chased.filter(|&goal| !crate::sim::routes::connects(game, me, goal));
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
fn front_line(game: &GameState, team: TeamId) -> Hex {
    let foes = game.setup.teams.foes_of(team).flat_map(|foes| game.units.members(foes));
    let mut units = foes.chain(game.units.members(team)).filter_map(|id| game.units.actor(id));
    units.find(|unit| is_seen_by(game, team, unit)).map_or(Hex::ZERO, |unit| unit.body.cell)
}

/// The computer's teams and units that have actions take it in turns to think about them.
fn real_time_thinker(game: &GameState) -> Option<(TeamId, Option<UnitId>)> {
    if !game.ticks.is_multiple_of(THINK_EVERY_TICKS) {
        return None;
    }
    let teams = game
        .setup
        .teams
        .all()
        .filter(|&team| !game.is_human(team) && flow::has_choices_of_its_own(game, team));
    let mut thinkers: Vec<(TeamId, Option<UnitId>)> = teams.map(|team| (team, None)).collect();
    for &kind in &game.setup.kinds_with_actions {
        let units = game.units.tagged(Tag::Kind(KindId::Unit(kind)));
        for team in game.setup.teams.all().filter(|&team| !game.is_human(team)) {
            thinkers.extend(
                units.intersection(game.units.tagged(Tag::Team(team))).map(|&id| (team, Some(id))),
            );
        }
    }
    let turn_count = (thinkers.len() as u32).max(LEAST_TICKS_BETWEEN_THOUGHTS / THINK_EVERY_TICKS);
    thinkers.get((game.ticks / THINK_EVERY_TICKS % turn_count) as usize).copied()
}

fn think_through(game: &GameState, mut deliberation: Deliberation) -> Option<Command> {
    while !deliberation.is_done() {
        deliberation.advance();
    }
    deliberation.best()?.command(game, deliberation.unit)
}

/// The use of an action that would help a team most just now, if any would: a unit's, or else its own.
pub(in crate::sim) fn best_action(
    game: &GameState,
    team: TeamId,
    unit: Option<UnitId>,
) -> Option<Command> {
    match think_about_actions(game, team, unit) {
        Thought::Decided(command) => command,
        Thought::NeedsTrials(deliberation) => think_through(game, *deliberation),
    }
}

/// The best answer to the offer that is waiting.
pub(in crate::sim) fn best_choice(game: &GameState) -> Option<Command> {
    const TARGETS_PER_OPTION: usize = 4;
    let context = game.story.offer.as_ref()?.context;
    let team = context.team.unwrap_or(TeamId::PLAYER);
    let user =
        [context.this, context.it].into_iter().flatten().find(|piece| piece.team == Some(team));
    let center = user.or(context.this).map_or_else(|| front_line(game, team), |piece| piece.cell);
    let plans = options::answers(game, TARGETS_PER_OPTION);
    let first = plans.first()?.command(game, None);
    let appraiser = Appraiser::new(game, team, user);
    think_through(game, Deliberation::new(game, appraiser, None, center, plans, Manner::default()))
        .or(first)
}

/// The computer answers an offer that is made to one of its teams, or to a human who has left the turn to it.
fn answer_own_offer(game: &mut GameState) {
    let Some(team) = game.story.offer.as_ref().and_then(|offer| offer.context.team) else { return };
    let is_delegated =
        game.turns.as_ref().is_some_and(|turns| turns.is_delegated && turns.team == team);
    if (is_delegated || !game.is_human(team)) && !give(game, team, best_choice(game)) {
        game.story.offer = None;
    }
}
