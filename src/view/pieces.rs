//! Things, the goal, and a level's pieces as the designer placed them.

use std::f64::consts::TAU;

use glam::DVec2;

use super::costume::Costume;
use super::figure::Figure;
use super::label::Lettering;
use super::painter::{Painter, Print};
use super::palette::{GOLD, INK, WHITE, fade, opaque};
use crate::art::{self, Sprite};
use crate::geom::{Pose, Shape};
use crate::hex::Hex;
use crate::level::{Level, Pace};
use crate::media::Act;
use crate::rules::{Look, Rules, ThingKind};
use crate::sorting::Sorting;
use crate::trigger::names;

/// A thing as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Prop<'a> {
    /// `None` for one that the rules do not have.
    pub kind: Option<&'a ThingKind>,
    pub position: DVec2,
    /// The colour of the team that it has been given to.
    pub team: Option<[u8; 3]>,
}

impl<'a> Prop<'a> {
    pub fn new(cell: Hex, kind: Option<&'a ThingKind>) -> Self {
        Self { kind, position: cell.center(), team: None }
    }
}

pub(crate) fn draw_thing(painter: &mut Painter, prop: Prop<'_>, seconds: f64, opacity: f64) {
    let Prop { kind, position: at, team } = prop;
    let (look, own_color) = art::thing_look(kind);
    let color = team.unwrap_or(own_color);
    if let Some(team) = team.map(opaque) {
        painter.hexagon(at, 0.92, 0.0, fade(team, 0.3 * opacity));
        painter.hexagon(at, 0.92, 0.1, fade(team, opacity));
    }
    if painter.camera.is_far() {
        painter.hexagon(at, painter.points(2.5).max(0.5), 0.0, fade(opaque(color), opacity));
        return;
    }
    let costume = kind.map(|it| Costume {
        sprite: &it.sprite,
        size: if it.solid { 1.5 } else { 1.0 },
        act: Act::Idle { seconds },
        turns: false,
    });
    if costume.is_some_and(|it| {
        it.draw(painter, Pose::new(at, painter.camera.level_angle()), fade(WHITE, opacity), 0.0)
    }) {
        return;
    }
    // What can be picked up floats, so that it catches the eye.
    let floats = matches!(look, Look::Key | Look::Coin | Look::Gem | Look::Heart);
    let bob = if floats {
        0.1 + 0.07 * (seconds * 3.0 + f64::from(art::scatter(Hex::at(at)) % 7)).sin()
    } else {
        0.0
    };
    if floats {
        let below = Pose::new(at + painter.down(0.48), painter.camera.level_angle());
        painter.shape(Shape::capsule(0.3, 0.1), below, 0.0, fade(INK, 0.22 * opacity));
    }
    let scale = if look.is_creature() { 0.72 } else { 1.0 };
    for (sprite, tint) in art::layers(look, color) {
        painter.sprite(sprite, at - painter.down(bob), scale, fade(opaque(tint), opacity));
    }
}

enum Upright<'a> {
    Figure(&'a Figure<'a>),
    Prop(Prop<'a>),
    Art(&'a Print),
}

/// In points.
const DOT_SPACING: f64 = 12.0;
/// In a greater crowd, the rest stand in front of all art.
const MOST_HIDDEN: usize = 300;

/// Back to front, over all of their shadows. What lies on the ground is under whoever stands on it.
pub(super) fn draw_in_order(
    painter: &mut Painter,
    figures: &[Figure<'_>],
    props: &[Prop<'_>],
    seconds: f64,
) {
    let stands = |prop: &&Prop<'_>| prop.kind.is_some_and(|kind| kind.solid);
    for &prop in props.iter().filter(|it| !stands(it)) {
        draw_thing(painter, prop, seconds, 1.0);
    }
    for figure in figures {
        figure.draw_footing(painter);
    }
    let camera = painter.camera;
    let standing = props.iter().filter(stands).map(|&prop| (prop.position, Upright::Prop(prop)));
    let pieces = figures.iter().map(|it| (it.pose.position, Upright::Figure(it))).chain(standing);
    let pieces = Vec::from_iter(pieces.map(|(at, piece)| (camera.to_screen(at), piece)));
    // A tall picture has been drawn in its layer. It is drawn again over whoever is behind it.
    let tall = std::mem::take(&mut painter.standing);
    let reach = camera.zoom() as f32;
    let hides_someone = |(foot, Print { corners: [a, _, b, _], .. }): &&(f32, Print)| {
        let least = a.min(*b) - reach;
        let most = a.max(*b) + reach;
        pieces
            .iter()
            .take(MOST_HIDDEN)
            .any(|(at, _)| at.y < *foot && at.cmpgt(least).all() && at.cmplt(most).all())
    };
    let art = Vec::from_iter(
        tall.iter().filter(hides_someone).map(|(foot, print)| (*foot, Upright::Art(print))),
    );
    let mut all = Vec::from_iter(pieces.into_iter().map(|(at, piece)| (at.y, piece)).chain(art));
    all.sort_with(|a, b| a.0.total_cmp(&b.0));
    for (_, piece) in all {
        match piece {
            Upright::Figure(figure) => figure.draw(painter),
            Upright::Prop(prop) => draw_thing(painter, prop, seconds, 1.0),
            Upright::Art(print) => painter.print(print, 0.0),
        }
    }
}

/// A ring in its team's colour says whose a unit is, where that is not plain.
pub(super) fn shows_teams(level: &Level) -> bool {
    let story = level.story();
    !story.teams.is_empty()
        || story.pace == Pace::Turns
        || level.units.values().take(200).any(|it| !it.team.is_empty())
}

pub(crate) fn draw_pieces(painter: &mut Painter, level: &Level, rules: &Rules, seconds: f64) {
    if let Some(goal) = level.goal() {
        draw_goal(painter, goal, seconds);
    }
    let camera = painter.camera;
    let columns = painter.camera.columns_in_view(3.0);
    let teams = if shows_teams(level) { level.story().teams_in_order() } else { Vec::new() };
    // From far off, one dot stands for all that would overlap it.
    let mut dotted = rustc_hash::FxHashSet::default();
    let mut last_spot = None;
    let is_far = camera.is_far();
    let pitch = camera.zoom() / DOT_SPACING;
    let mut is_shown = |cell: Hex| {
        let spot = (cell.center() * pitch).as_ivec2();
        let is_covered = is_far && last_spot.replace(spot) == Some(spot);
        !is_covered && camera.sees(cell.center(), 3.0) && (!is_far || dotted.insert(spot))
    };
    let units = level.units.range(columns.clone()).filter(|(cell, _)| is_shown(**cell));
    let figures = units.map(|(&cell, unit)| {
        let team = teams
            .iter()
            .find(|team| names::same(&team.name, rules.team_of(unit)))
            .map(|team| team.rgb());
        Figure { team, ..Figure::placed(rules.kind_named(&unit.kind), cell, unit.facing, level) }
    });
    let figures: Vec<Figure<'_>> = figures.collect();
    let things = level.things.range(columns).filter(|(cell, _)| is_shown(**cell));
    let props: Vec<Prop<'_>> =
        things.map(|(&cell, thing)| Prop::new(cell, rules.thing_named(&thing.kind))).collect();
    draw_in_order(painter, &figures, &props, seconds);
    let unknown = figures.iter().filter(|it| it.kind.is_none()).map(|it| it.pose.position);
    for at in
        unknown.chain(props.iter().filter(|it| it.kind.is_none()).map(|it| it.position)).take(200)
    {
        painter.label(at - painter.down(1.0), "?", Lettering::Large, GOLD);
    }
}

pub(crate) fn draw_goal(painter: &mut Painter, goal: Hex, seconds: f64) {
    let center = goal.center();
    let scale = painter.points(12.0).max(1.0);
    let pulse = 0.5 + 0.5 * (seconds * TAU / 1.6).sin();
    painter.hexagon(center, 0.95 * scale, 0.0, fade(GOLD, 0.25 + 0.2 * pulse));
    painter.hexagon(center, 0.95 * scale, 0.1 * scale, GOLD);
    painter.sprite(Sprite::Goal, center, scale, WHITE);
}
