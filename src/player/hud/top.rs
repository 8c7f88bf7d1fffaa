//! The top of the HUD: whose turn it is, counters, the objective, the minimap and the pause button.

use glam::Vec2;

use super::icon::Icon;
use super::layout::{GAP, Hud, MARGIN, Widget, height_of, paragraph, widest_of};
use super::press::Press;
use super::situation::Situation;
use crate::level::Pace;
use crate::player::device::Device;
use crate::player::play::Speed;
use crate::player::selection::followed;
use crate::sim::Sim;
use crate::trigger::{Counter, names};
use crate::view::{Color, Rect, mix, opaque, text};

const PAUSE_SIDE: f32 = 46.0;
const CHIP_HEIGHT: f32 = 28.0;
const CHIP_TEXT_SIZE: f32 = 14.0;
const OBJECTIVE_SIZE: f32 = 13.0;
/// With less room than this beside the chips, the objective goes below them.
const LEAST_OBJECTIVE_WIDTH: f32 = 230.0;
const FACE_SIDE: f32 = 36.0;
const MAX_COUNTERS: usize = 12;

struct Chip {
    words: String,
    icon: Option<Icon>,
    color: Color,
    tip: String,
}

/// Fills the top of the window row by row, round the corner that the pause button and the minimap have.
struct Flow {
    area: Rect,
    corner: Rect,
    pen: Vec2,
    bottom: f32,
}

impl Flow {
    fn room(&self) -> f32 {
        let is_beside_corner = self.pen.y < self.corner.bottom() + GAP;
        let right = if is_beside_corner { self.corner.left() - GAP } else { self.area.right() };
        right - self.pen.x
    }

    fn new_row(&mut self) {
        if self.pen.x > self.area.left() {
            self.pen = Vec2::new(self.area.left(), self.bottom + 4.0);
        }
    }

    fn place(&mut self, size: Vec2) -> Rect {
        let rect = Rect::new(self.pen, size);
        self.pen.x += size.x + 4.0;
        self.bottom = self.bottom.max(rect.bottom());
        rect
    }
}

pub(super) fn add(hud: &mut Hud, now: &Situation<'_>) {
    let area = now.area.shrunk(MARGIN);
    let corner = add_corner(hud, now, area);
    let mut flow = Flow { area, corner, pen: area.corner, bottom: area.top() };
    for chip in chips(hud, now) {
        add_chip(hud, &mut flow, chip);
    }
    add_objective(hud, &mut flow, &now.objective());
    add_queue(hud, &mut flow, now);
    hud.take_from_top(flow.bottom);
}

/// Returns the box that the pause button and the minimap take.
fn add_corner(hud: &mut Hud, now: &Situation<'_>, area: Rect) -> Rect {
    let mut corner = Rect::at(area.right(), area.top(), 0.0, 0.0);
    // In the studio a key does it, and a newcomer has buttons enough.
    if !now.is_test || now.device == Device::Finger {
        corner = Rect::at(area.right() - PAUSE_SIDE, area.top(), PAUSE_SIDE, PAUSE_SIDE);
        let zone = hud.card(corner);
        zone.press = Some(Press::Pause);
        zone.tip = "Pause\nStops the game. The sound and Restart are there too.".into();
        for x in [-5.0, 5.0] {
            let bar = Rect::around(corner.center() + Vec2::X * x, Vec2::new(5.0, 18.0));
            hud.plate(bar, 2.0, hud.theme.text);
        }
    }
    let has_fog = now.play.sight().fog.is_some();
    let is_free_view = followed(now.sim(), now.play.viewer).is_none();
    if !(has_fog || (now.is_large && is_free_view)) || area.size.min_element() < 280.0 {
        hud.take_from_top(corner.bottom());
        return corner;
    }
    let size = Vec2::new(150.0, 110.0) * (area.size.min_element() / 620.0).clamp(0.56, 1.0);
    let minimap = if area.width() > area.height() {
        let below_pause = if corner.height() > 0.0 { corner.bottom() + GAP } else { area.top() };
        hud.take_from_right(area.right() - size.x);
        Rect::new(Vec2::new(area.right() - size.x, below_pause), size)
    } else {
        hud.take_from_top(area.top() + size.y);
        Rect::new(Vec2::new(corner.left() - GAP - size.x, area.top()), size)
    };
    let zone = hud.card(minimap);
    zone.press = Some(Press::Minimap);
    let gesture = now.device.pick("Click", "Tap", "Click");
    zone.tip = format!("Map\nThe frame is what you see. {gesture} a place to look there.");
    hud.widgets.push(Widget::Minimap { rect: minimap.shrunk(4.0) });
    Rect::between(Vec2::new(minimap.left(), area.top()), Vec2::new(area.right(), minimap.bottom()))
}

fn chips(hud: &Hud, now: &Situation<'_>) -> Vec<Chip> {
    let sim = now.sim();
    let mut chips = Vec::from_iter(turn_chip(hud, now));
    let counters = sim.counters(now.play.viewer);
    let shown = counters.filter(|&(counter, value)| is_shown(now, counter, value));
    for (counter, value) in shown.take(MAX_COUNTERS) {
        chips.push(Chip {
            words: format!("{} {value}", counter.name),
            icon: Icon::of_counter(sim.rules(), counter),
            color: hud.theme.text,
            tip: format!("{}\nYou have {value}.", names::capitalized(&counter.name)),
        });
    }
    let pace = match now.play.speed {
        _ if now.is_frozen => format!("Stopped at tick {}: P goes on, . steps", sim.ticks()),
        Speed::Slow => "Slow motion: , ends it".into(),
        Speed::Fast => "Fast-forward: F ends it".into(),
        Speed::Usual => return chips,
    };
    chips.push(Chip { words: pace, icon: None, color: hud.theme.accent, tip: String::new() });
    chips
}

fn turn_chip(hud: &Hud, now: &Situation<'_>) -> Option<Chip> {
    let sim = now.sim();
    let (round, team) = sim.turn()?;
    let team = sim.team(team);
    let is_only_human = sim.human_teams().count() == 1;
    if sim.pace() == Pace::Steps && is_only_human {
        let tip = "Turns\nEach step or action of yours is one turn.".into();
        return Some(Chip {
            words: format!("Turn {round}"),
            icon: None,
            color: hud.theme.faint,
            tip,
        });
    }
    let whose = if is_only_human && team.is_human { "your turn" } else { &team.name };
    let color = mix(opaque(team.rgb()), hud.theme.text, 0.5);
    let tip = "Rounds\nIn each round, everyone has one turn.".into();
    Some(Chip { words: format!("Round {round}: {whose}"), icon: None, color, tip })
}

/// Rules serve many levels, so one of their counters shows at 0 only in a level that has a use for it.
fn is_shown(now: &Situation<'_>, counter: &Counter, value: i64) -> bool {
    let sim = now.sim();
    let is_it = |name: &String| names::same(name, &counter.name);
    let is_levels_own = || sim.level().story().counters.iter().any(|own| is_it(&own.name));
    let is_a_price = || sim.for_sale(now.play.viewer).any(|(kind, _)| kind.price.keys().any(is_it));
    counter.show
        && (value != 0 || is_levels_own() || is_a_price() || sim.uses_counter(&counter.name))
}

fn add_chip(hud: &mut Hud, flow: &mut Flow, chip: Chip) {
    let indent = if chip.icon.is_some() { 30.0 } else { 9.0 };
    if indent + text::width_of(&chip.words, CHIP_TEXT_SIZE) + 9.0 > flow.room() {
        flow.new_row();
    }
    let words = text::cut_to(&chip.words, CHIP_TEXT_SIZE, flow.room() - indent - 9.0);
    let rect =
        flow.place(Vec2::new(indent + text::width_of(&words, CHIP_TEXT_SIZE) + 9.0, CHIP_HEIGHT));
    hud.card(rect).tip = chip.tip;
    let left_middle = Vec2::new(rect.left(), rect.center().y);
    if let Some(icon) = chip.icon {
        hud.icon(Rect::around(left_middle + Vec2::X * 16.0, Vec2::splat(26.0)), icon);
    }
    hud.text(left_middle + Vec2::X * indent, words, CHIP_TEXT_SIZE, chip.color);
}

fn add_objective(hud: &mut Hud, flow: &mut Flow, objective: &str) {
    if objective.is_empty() {
        return;
    }
    let wanted = (text::width_of(objective, OBJECTIVE_SIZE) + 20.0).min(LEAST_OBJECTIVE_WIDTH);
    if flow.room() < wanted {
        flow.new_row();
    }
    let width = flow.room().min(640.0) - 20.0;
    let lines = paragraph(objective, OBJECTIVE_SIZE, width, 3);
    let text_height = height_of(lines.len(), OBJECTIVE_SIZE);
    let size =
        Vec2::new(widest_of(&lines, OBJECTIVE_SIZE) + 20.0, (text_height + 9.0).max(CHIP_HEIGHT));
    let rect = flow.place(size);
    hud.card(rect).tip = format!("Objective\n{objective}");
    let corner = Vec2::new(rect.left() + 10.0, rect.center().y - text_height / 2.0);
    hud.lines(corner, &lines, OBJECTIVE_SIZE, hud.theme.accent);
}

/// With a `turn_order`, the face of each unit in sight, in the order that they will go.
fn add_queue(hud: &mut Hud, flow: &mut Flow, now: &Situation<'_>) {
    let sim: &Sim = now.sim();
    let Some([this_round, next_round]) = sim.turn_queue() else { return };
    flow.new_row();
    let waiting = this_round.iter().copied().filter(|&id| Some(id) != sim.solo_unit());
    let of_this_round = sim.solo_unit().into_iter().chain(waiting).map(|id| (id, false));
    let of_next_round = next_round.iter().map(|&id| (id, true));
    let mut is_first = true;
    for (id, is_next_round) in of_this_round.chain(of_next_round).take(200) {
        let Some(unit) = now.play.sight().unit(id) else { continue };
        if flow.room() < FACE_SIDE || flow.pen.x > flow.area.left() + 12.0 * FACE_SIDE {
            return;
        }
        let rect = flow.place(Vec2::splat(FACE_SIDE));
        let when = match (Some(id) == sim.solo_unit() && is_first, is_next_round) {
            (true, _) => "It is its turn now.",
            (false, false) => "It has yet to go in this round.",
            (false, true) => "This is its place in the next round.",
        };
        let name = names::capitalized(unit.name().unwrap_or(unit.kind()));
        hud.card(rect).tip = format!("{name}\n{when}");
        hud.icon(rect.shrunk(if is_next_round { 5.0 } else { 1.0 }), Icon::of_unit(unit.data));
        let team_color = opaque(sim.team(unit.team).rgb());
        hud.plate(
            Rect::at(rect.left() + 6.0, rect.bottom() - 5.0, FACE_SIDE - 12.0, 3.0),
            1.5,
            team_color,
        );
        if is_first && Some(id) == sim.solo_unit() {
            hud.rim(rect, hud.theme.accent);
        }
        is_first = false;
    }
}
