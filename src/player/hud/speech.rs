//! What is said: speeches and offers, which the game waits for, and remarks, which go by.

use glam::Vec2;

use super::button::Button;
use super::icon::Icon;
use super::layout::{BUTTON_HEIGHT, GAP, Hud, MARGIN, height_of, page_of, widest_of};
use super::orders;
use super::press::Press;
use super::situation::Situation;
use crate::player::dialogue::Line;
use crate::player::selection::followed;
use crate::trigger::names;
use crate::view::{Camera, Rect, fade, text};

const MOST_WIDTH: f32 = 620.0;
const PADDING: f32 = 12.0;
const FACE_SIDE: f32 = 60.0;
const NAME_HEIGHT: f32 = 20.0;
const SPEECH_SIZE: f32 = 15.5;
const REMARK_SIZE: f32 = 14.0;
const LEAST_OPTION_WIDTH: f32 = 150.0;
/// How long a level's title is shown as it begins.
const TITLE_SECONDS: f64 = 2.5;

/// In the dock's place.
pub(super) fn add_speech_or_offer(hud: &mut Hud, now: &Situation<'_>) {
    let area = now.area.shrunk(MARGIN);
    let width = area.width().min(MOST_WIDTH);
    let column = Rect::at(area.center().x - width / 2.0, area.top(), width, area.height());
    let dialogue = &now.play.dialogue;
    let top = match dialogue.speeches.first() {
        Some(line) => {
            let (card, pages) = add_speech(hud, now, column, line, dialogue.speeches.page);
            let hint = now.device.pick("click or Enter", "tap to go on", "A goes on");
            let start = card.end() - Vec2::new(text::width_of(hint, 11.0) + PADDING, 12.0);
            hud.text(start, hint, 11.0, hud.theme.faint);
            hud.zone(card).press = Some(Press::NextSpeech);
            hud.main = Some(Press::NextSpeech);
            hud.speech_pages = pages;
            card.top()
        }
        None => add_offer(hud, now, column),
    };
    hud.take_from_bottom(top);
}

/// At the bottom of `column`. Returns its card, and how many pages the line takes.
fn add_speech(
    hud: &mut Hud,
    now: &Situation<'_>,
    column: Rect,
    line: &Line,
    page: usize,
) -> (Rect, usize) {
    let kind = line.speaker.as_ref().and_then(|speaker| speaker.kind);
    let face = kind.and_then(|kind| Icon::of_kind(now.sim().rules(), kind));
    let indent = if face.is_some() { FACE_SIDE + PADDING + 4.0 } else { PADDING };
    let room = column.width() - indent - PADDING;
    let lines_per_page = if now.area.height() < 450.0 { 3 } else { 5 };
    let (lines, pages) =
        page_of(&text::wrapped(&line.text, SPEECH_SIZE, room), lines_per_page, page);

    let height = NAME_HEIGHT + height_of(lines.len().max(2), SPEECH_SIZE) + 2.0 * PADDING + 6.0;
    let card = Rect::at(column.left(), column.bottom() - height, column.width(), height);
    hud.card(card);
    hud.rim(card, fade(hud.theme.accent, 0.8));
    if let Some(face) = face {
        let frame = Rect::new(card.corner + Vec2::new(8.0, PADDING), Vec2::splat(FACE_SIDE));
        hud.plate(frame, 8.0, hud.theme.button);
        hud.icon(frame, face);
    }
    let name = line.speaker.as_ref().map_or(String::new(), |it| names::capitalized(&it.name));
    let corner = card.corner + Vec2::new(indent, PADDING - 2.0);
    hud.text(corner + Vec2::Y * 8.0, text::cut_to(&name, 14.0, room), 14.0, hud.theme.accent);
    hud.lines(corner + Vec2::Y * NAME_HEIGHT, &lines, SPEECH_SIZE, hud.theme.text);
    (card, pages)
}

/// The options, under the speech that led up to them. Returns how far up they reach.
fn add_offer(hud: &mut Hud, now: &Situation<'_>, column: Rect) -> f32 {
    if let Some(hints) = now.prompt() {
        let (gesture, purpose) = &hints[0];
        let row =
            Rect::at(column.left(), column.bottom() - BUTTON_HEIGHT, column.width(), BUTTON_HEIGHT);
        let note = format!("{gesture} {purpose}");
        hud.button(
            row,
            &Button::new(Press::Disarm, "Choose again", &note, "Goes back to the options."),
        );
        return row.top();
    }
    let mut buttons = Vec::new();
    for option in &now.options.offer {
        let mut button = orders::of_ability(now, Press::Choose(option.rule), option);
        if button.note.is_empty() {
            button.note.clone_from(&option.text);
        }
        buttons.push(button);
    }
    hud.numbered = orders::number(now, buttons.iter_mut());

    let most_columns = ((column.width() / LEAST_OPTION_WIDTH) as usize).max(1);
    let most_rows = if now.area.height() < 450.0 { 2 } else { 4 };
    // A long option is easier to read on a row of its own.
    let is_tall = now.area.height() > now.area.width();
    let columns = if is_tall && buttons.len() <= 3 { 1 } else { most_columns };
    if buttons.len() > columns * most_rows {
        let (mut shown, pages) = page_of(&buttons, columns * most_rows - 1, now.screen_page);
        let note = format!("{} of {pages}", now.screen_page % pages + 1);
        shown.push(Button::new(Press::NextPage, "More", &note, "Shows the other options."));
        buttons = shown;
    }
    let mut top = column.bottom() + GAP;
    for row in buttons.chunks(columns).rev() {
        top -= BUTTON_HEIGHT + GAP;
        hud.even_row(Rect::at(column.left(), top, column.width(), BUTTON_HEIGHT), row);
    }

    let above = Rect::between(column.corner, Vec2::new(column.right(), top - GAP));
    let just_read = now.play.dialogue.last_speech.as_ref();
    if let Some((line, _)) = just_read.filter(|(_, tick)| now.sim().ticks() <= tick + 2) {
        let pages = add_speech(&mut Hud::default(), now, above, line, 0).1;
        return add_speech(hud, now, above, line, pages - 1).0.top();
    }
    let heading =
        Rect::around(Vec2::new(above.center().x, above.bottom() - 13.0), Vec2::new(120.0, 26.0));
    hud.card(heading);
    hud.centered(heading.center(), "Choose one", 14.0, hud.theme.accent);
    heading.top()
}

/// A remark, or else the level's title as it begins. It goes on whichever side the hero is not.
pub(super) fn add_remark(hud: &mut Hud, now: &Situation<'_>, camera: &Camera) {
    let remarks = &now.play.dialogue.remarks;
    let title = &now.sim().level().story().title;
    let shows_title = now.chapter.seconds < TITLE_SECONDS
        && !title.is_empty()
        && (now.is_test || *title != now.front_end.title)
        && now.sim().outcome().is_none();
    let words = match remarks.first() {
        Some(Line { speaker: Some(speaker), text }) => {
            format!("{}: {text}", names::capitalized(&speaker.name))
        }
        Some(Line { speaker: None, text }) => text.clone(),
        None if shows_title => title.clone(),
        None => return,
    };
    let is_title = remarks.first().is_none();
    let size = if is_title { 20.0 } else { REMARK_SIZE };
    let free = hud.free.shrunk(GAP);
    let all_lines =
        text::wrapped(&words, size, free.width().min(MOST_WIDTH) - 2.0 * PADDING - 2.0 * MARGIN);
    let lines_per_page = ((0.3 * free.height() / height_of(1, size)) as usize).clamp(2, 6);
    let (lines, pages) = page_of(&all_lines, lines_per_page, remarks.page);
    let text_size = Vec2::new(widest_of(&lines, size), height_of(lines.len(), size));
    let card_size = (text_size + 2.0 * PADDING).max(Vec2::splat(46.0));

    let left = free.center().x - card_size.x / 2.0;
    let on_top = Rect::new(Vec2::new(left, free.top()), card_size);
    let at_bottom = Rect::new(Vec2::new(left, free.bottom() - card_size.y), card_size);
    hud.is_remark_on_top = now.was_remark_on_top;
    if covers_the_hero(if now.was_remark_on_top { on_top } else { at_bottom }, now, camera) {
        hud.is_remark_on_top = !now.was_remark_on_top;
    }
    let card = if hud.is_remark_on_top { on_top } else { at_bottom };
    if covers_the_hero(card, now, camera) {
        hud.is_remark_on_top = now.was_remark_on_top;
        return;
    }
    let color = if is_title { hud.theme.accent } else { hud.theme.text };
    let zone = hud.card(card);
    if !is_title {
        zone.press = Some(Press::NextRemark);
        hud.rim(card, fade(hud.theme.accent, 0.6));
        hud.remark_pages = pages;
        hud.main = hud.main.or(Some(Press::NextRemark));
    }
    hud.centered_lines(card.center() - Vec2::Y * text_size.y / 2.0, &lines, size, color);
}

fn covers_the_hero(card: Rect, now: &Situation<'_>, camera: &Camera) -> bool {
    let id = now.selection.first().or(followed(now.sim(), now.play.viewer));
    let Some(hero) = id.and_then(|id| now.sim().unit(id)) else { return false };
    let at = camera.to_screen(now.play.instant().position_of(&hero));
    card.overlaps(Rect::around(at, Vec2::splat(2.0 * camera.zoom() as f32)))
}
