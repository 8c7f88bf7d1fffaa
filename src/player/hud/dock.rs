//! The bottom of the HUD. The turn's buttons and the team's have their places first, so that they never
//! move. The selected unit's card and buttons go beside them if there is room, and else above.

use glam::Vec2;

use super::button::{self, Button};
use super::layout::{BUTTON_HEIGHT, GAP, Hud, MARGIN};
use super::press::Press;
use super::situation::{Hint, Situation, clock};
use super::{orders, unit_card};
use crate::player::selection::{followed, own_units};
use crate::sim::{Playback, UnitView};
use crate::view::{Rect, text};

const TURN_BUTTON_WIDTH: f32 = 68.0;
/// Narrower than this, the turn's buttons have a row to themselves, and fill it.
const NARROW: f32 = 480.0;
/// The least width in which a unit's card and its buttons share a row with others.
const LEAST_UNIT_WIDTH: f32 = 390.0;
const HINT_SIZE: f32 = 12.0;
pub(super) const HINT_HEIGHT: f32 = 22.0;
/// How long a game by itself shows how to play. The pause screen always does.
const HINT_SECONDS: f64 = 20.0;

/// Hands out the room at the bottom of the window, from right to left and then upward.
struct Shelves {
    area: Rect,
    /// What is left of the highest row.
    rest: Rect,
}

impl Shelves {
    fn new(area: Rect) -> Self {
        Self { area, rest: Rect::at(area.left(), area.bottom() + GAP, 0.0, 0.0) }
    }

    /// The rest of this row if it is that wide, and else a new one.
    fn room_for(&mut self, width: f32) -> Rect {
        if self.rest.width() < width.max(1.0) {
            let top = self.rest.top() - GAP - BUTTON_HEIGHT;
            self.rest = Rect::at(self.area.left(), top, self.area.width(), BUTTON_HEIGHT);
        }
        self.rest
    }

    fn take_from_right(&mut self, width: f32) -> Rect {
        let row = self.room_for(width.min(self.area.width()));
        let width = width.min(row.width());
        self.rest.size.x = (row.width() - width - 3.0 * GAP).max(0.0);
        Rect::at(row.right() - width, row.top(), width, BUTTON_HEIGHT)
    }
}

pub(super) fn add(hud: &mut Hud, now: &Situation<'_>) {
    let area = now.area.shrunk(MARGIN);
    let top = match now.play.playback() {
        Some(playback) => add_progress(hud, playback, area),
        None => add_orders(hud, now, area),
    };
    let hints_top = top - GAP - HINT_HEIGHT;
    let shows_hints = now.is_test || now.chapter.seconds < HINT_SECONDS;
    if let Some(hints) = now.prompt().or(shows_hints.then(|| now.hints())) {
        add_hints(hud, Rect::at(area.left(), hints_top, area.width(), HINT_HEIGHT), hints);
    }
    hud.take_from_bottom(hints_top);
}

/// Returns how far up they reach.
fn add_orders(hud: &mut Hud, now: &Situation<'_>, area: Rect) -> f32 {
    let sim = now.sim();
    let unit = now.selection.first().and_then(|id| sim.unit(id));
    let mut of_unit = unit.as_ref().map_or(Vec::new(), |unit| orders::of_unit(now, unit));
    let mut of_team = orders::of_team(now);
    let of_turn = orders::of_turn(now);
    // Whichever are there all the time have the first numbers.
    hud.numbered = if followed(sim, now.play.viewer).is_some() || of_team.is_empty() {
        orders::number(now, of_unit.iter_mut().chain(&mut of_team))
    } else {
        orders::number(now, of_team.iter_mut().chain(&mut of_unit))
    };

    let is_narrow = area.width() < NARROW;
    let mut shelves = Shelves::new(area);
    if !of_turn.is_empty() {
        let width = of_turn.len() as f32 * (TURN_BUTTON_WIDTH + GAP) - GAP;
        hud.even_row(
            shelves.take_from_right(if is_narrow { area.width() } else { width }),
            &of_turn,
        );
    }
    if !of_team.is_empty() {
        let width = if is_narrow { area.width() } else { steady_width(&of_team) };
        let row = shelves.take_from_right(width);
        if width <= row.width() && !is_narrow {
            hud.even_row(row, &of_team);
        } else {
            hud.strip(row, &of_team, Press::MoreOfTeam, now.team_page);
        }
    }
    match unit {
        Some(unit) => add_unit(hud, now, &mut shelves, &unit, &of_unit),
        // The card's place is kept while nobody is selected, so that the hints stay where they are.
        None if own_units(sim, now.play.viewer).next().is_some() => {
            shelves.room_for(LEAST_UNIT_WIDTH.min(area.width())).top()
        }
        None => shelves.rest.top(),
    }
}

/// It does not follow their notes, which change as they cool down.
fn steady_width(buttons: &[Button]) -> f32 {
    let width_of =
        |button: &Button| Button { note: String::new(), ..button.clone() }.natural_width();
    let widest = buttons.iter().map(width_of).fold(96.0, f32::max) + 12.0;
    buttons.len() as f32 * (widest + GAP) - GAP
}

/// Returns how far up it reaches.
fn add_unit(
    hud: &mut Hud,
    now: &Situation<'_>,
    shelves: &mut Shelves,
    unit: &UnitView<'_>,
    buttons: &[Button],
) -> f32 {
    let has_card = unit_card::is_needed(hud, now, unit);
    if !has_card && buttons.is_empty() {
        return shelves.rest.top();
    }
    let mut row = shelves.room_for(LEAST_UNIT_WIDTH.min(shelves.area.width()));
    let spare =
        row.width() - button::natural_width(buttons) - if buttons.is_empty() { 0.0 } else { GAP };
    let mut top = row.top();
    if has_card && spare < unit_card::LEAST_WIDTH && row.width() < LEAST_UNIT_WIDTH {
        let above = Rect::new(row.corner - Vec2::Y * (BUTTON_HEIGHT + GAP), row.size);
        top = unit_card::add(hud, now, unit, above);
    } else if has_card {
        let most = if row.width() < LEAST_UNIT_WIDTH { row.width() } else { unit_card::WIDTH };
        let width = spare.min(most).max(unit_card::LEAST_WIDTH);
        top = unit_card::add(hud, now, unit, Rect::new(row.corner, Vec2::new(width, row.height())));
        row = Rect::between(row.corner + Vec2::X * (width + GAP), row.end());
    }
    let fills_the_row = shelves.area.width() < NARROW && row.width() == shelves.area.width();
    if fills_the_row && button::natural_width(buttons) <= row.width() {
        hud.even_row(row, buttons);
    } else {
        hud.strip(row, buttons, Press::MoreOfUnit, now.unit_page);
    }
    top
}

/// In one line, of as many as fit.
fn add_hints(hud: &mut Hud, line: Rect, mut hints: Vec<Hint>) {
    while hints.len() > 1 && width_of_hints(&hints) + 20.0 > line.width() {
        hints.pop();
    }
    if let [(key, effect)] = &mut hints[..] {
        let room = line.width() - 25.0 - text::width_of(key, HINT_SIZE);
        *effect = text::cut_to(effect, HINT_SIZE, room);
    }
    let size = Vec2::new(width_of_hints(&hints) + 20.0, line.height());
    hud.card(Rect::around(line.center(), size));
    add_line_of_hints(hud, line.center(), &hints);
}

pub(super) fn width_of_hints(hints: &[Hint]) -> f32 {
    let mut width = -12.0;
    for (key, effect) in hints {
        width += text::width_of(key, HINT_SIZE) + 5.0 + text::width_of(effect, HINT_SIZE) + 12.0;
    }
    width
}

pub(super) fn add_line_of_hints(hud: &mut Hud, middle: Vec2, hints: &[Hint]) {
    let mut pen = middle - Vec2::X * width_of_hints(hints) / 2.0;
    for (key, effect) in hints {
        hud.text(pen, *key, HINT_SIZE, hud.theme.accent);
        pen.x += text::width_of(key, HINT_SIZE) + 5.0;
        hud.text(pen, effect, HINT_SIZE, hud.theme.text);
        pen.x += text::width_of(effect, HINT_SIZE) + 12.0;
    }
}

/// How far a replay has got. Returns its top.
fn add_progress(hud: &mut Hud, playback: &Playback, area: Rect) -> f32 {
    let tick = playback.sim().ticks();
    let length = playback.recording().ticks();
    let mut words = format!("Replay  {} of {}", clock(tick), clock(length));
    let mut color = hud.theme.text;
    if let Some(divergence) = playback.divergence() {
        words += &format!(": it has differed from the recording since tick {}", divergence.tick);
        color = hud.theme.warning;
    }
    let middle = Vec2::new(area.center().x, area.bottom() - BUTTON_HEIGHT / 2.0);
    let card = Rect::around(middle, Vec2::new(area.width().min(520.0), BUTTON_HEIGHT));
    hud.card(card);
    hud.centered(
        middle - Vec2::Y * 9.0,
        &text::cut_to(&words, 13.0, card.width() - 16.0),
        13.0,
        color,
    );
    let bar = Rect::around(middle + Vec2::Y * 11.0, Vec2::new(card.width() - 24.0, 10.0));
    hud.bar(bar, tick as f32 / length.max(1) as f32, hud.theme.accent);
    card.top()
}
