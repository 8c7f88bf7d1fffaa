//! The screens that cover a game.

use glam::Vec2;

use super::button::{Button, Style};
use super::icon::Icon;
use super::layout::{BUTTON_HEIGHT, GAP, Hud, MARGIN, page_of};
use super::press::Press;
use super::sheet::{Anchor, Sheet};
use super::situation::Situation;
use crate::player::screen::{Question, Screen};
use crate::view::{Rect, fade, opaque};

pub(super) fn add(hud: &mut Hud, now: &Situation<'_>, screen: &Screen) {
    let mut sheet = match screen {
        Screen::Title => title(now),
        Screen::Levels => levels(now),
        Screen::Credits => credits(now),
        Screen::Paused => paused(now),
        Screen::Curtain => curtain(now),
        Screen::Resuming => resuming(now),
        Screen::Asking(question, _) => asking(now, question),
        Screen::Notice(words) => notice(now, words),
        Screen::Broken(why) => broken(now, why),
    };
    if sheet.heading_color == 0 {
        sheet.heading_color = hud.theme.accent;
    }
    let picture = &now.sim().rules().data().game.picture;
    let has_picture = !picture.is_empty() && *screen == Screen::Title;
    hud.plate(
        now.area,
        0.0,
        if has_picture { hud.theme.well | 255 } else { fade(hud.theme.well, 0.6) },
    );
    // Before anything has begun, a click anywhere begins it.
    let is_one_way_on = *screen == Screen::Title && now.front_end.saved_place.is_none();
    hud.zone(now.area).press = is_one_way_on.then_some(Press::Play);

    let area = now.area.shrunk(MARGIN);
    if !has_picture {
        sheet.add(hud, area, Anchor::Middle, now.screen_page);
        return;
    }
    let rest = if area.width() > 1.3 * area.height() {
        let width = (0.45 * area.width()).min(440.0);
        let right = Rect::at(area.right() - width - MARGIN, area.top(), width, area.height());
        let card = sheet.add(hud, right, Anchor::Middle, now.screen_page);
        Rect::between(area.corner, Vec2::new(card.left(), area.bottom()))
    } else {
        let card = sheet.add(hud, area, Anchor::Bottom, now.screen_page);
        Rect::between(area.corner, Vec2::new(area.right(), card.top()))
    };
    hud.icon(rest.shrunk(MARGIN), Icon::Picture(picture.clone()));
}

/// The one that Enter presses.
pub(super) fn main_button(now: &Situation<'_>, press: Press, label: &str, tip: &str) -> Button {
    Button::new(press, label, now.key("Enter", "A"), tip).styled_if(true, Style::Main)
}

fn back(now: &Situation<'_>, label: &str) -> Button {
    Button::new(Press::Back, label, now.key("Esc", "B"), "Changes nothing.")
}

pub(super) fn new_game(now: &Situation<'_>) -> Button {
    Button::new(Press::NewGame, "New game", now.key("N", ""), "Starts again from the first level.")
}

pub(super) fn restart(now: &Situation<'_>, label: &str) -> Button {
    Button::new(Press::Restart, label, now.key("R", ""), "Starts this level again.")
}

/// Those of Levels and Credits that the game has.
pub(super) fn extras(now: &Situation<'_>) -> Vec<Button> {
    let mut buttons = Vec::new();
    if now.front_end.reached.len() > 1 {
        let tip = "Lists the levels that you have reached.";
        buttons.push(Button::new(Press::ShowLevels, "Levels", now.key("L", ""), tip));
    }
    if !now.sim().rules().data().game.credits.is_empty() {
        buttons.push(Button::new(Press::ShowCredits, "Credits", "", "Tells who made the game."));
    }
    buttons
}

fn title(now: &Situation<'_>) -> Sheet {
    let front_end = now.front_end;
    let author = &now.sim().rules().data().game.author;
    let mut sheet =
        Sheet { heading: front_end.title.clone(), hints: now.hints(), ..Sheet::default() };
    if !author.is_empty() {
        sheet.byline = format!("by {author}");
    }
    let mut others = extras(now);
    if let Some(place) = &front_end.saved_place {
        sheet.words = format!("Continue from {place}.");
        sheet.rows.push(vec![main_button(
            now,
            Press::Continue,
            "Continue",
            "Goes on with your game.",
        )]);
        others.insert(0, new_game(now));
    } else {
        sheet.words = now.objective();
        sheet.rows.push(vec![main_button(now, Press::Play, "Play", "Starts the game.")]);
    }
    if let Some(warning) = &front_end.warning {
        sheet.words.clone_from(warning);
    }
    if !others.is_empty() {
        sheet.rows.push(others);
    }
    sheet
}

fn levels(now: &Situation<'_>) -> Sheet {
    const COLUMNS: usize = 2;
    let mut buttons = Vec::new();
    for (index, title) in now.front_end.reached.iter().enumerate() {
        let label = format!("{}. {title}", index + 1);
        buttons.push(Button::new(
            Press::ChooseLevel(index),
            &label,
            "",
            "Plays it from its start.",
        ));
    }
    let rows = ((now.area.height() - 150.0) / (BUTTON_HEIGHT + GAP)) as usize;
    let (shown, pages) = page_of(&buttons, COLUMNS * rows.clamp(1, 8), now.screen_page);
    let mut last_row = vec![back(now, "Back")];
    if pages > 1 {
        let note = format!("{} of {pages}", now.screen_page % pages + 1);
        last_row.push(Button::new(Press::NextPage, "More", &note, "Shows the other levels."));
    }
    let mut rows: Vec<Vec<Button>> = shown.chunks(COLUMNS).map(<[Button]>::to_vec).collect();
    rows.push(last_row);
    Sheet { heading: "Levels".into(), rows, ..Sheet::default() }
}

fn credits(now: &Situation<'_>) -> Sheet {
    Sheet {
        heading: "Credits".into(),
        words: now.sim().rules().data().game.credits.clone(),
        rows: vec![vec![back(now, "Back").styled_if(true, Style::Main)]],
        ..Sheet::default()
    }
}

fn paused(now: &Situation<'_>) -> Sheet {
    let mut others = vec![restart(now, "Restart level")];
    if !now.chapter.is_first {
        others.push(new_game(now));
    }
    others.extend(extras(now).into_iter().filter(|button| button.press == Press::ShowLevels));
    let volume = now.volume;
    let sound =
        if volume.is_muted { "Sound off".into() } else { format!("Sound {} of 5", volume.step) };
    let of_sound = vec![
        Button::new(Press::Louder(-1), "Quieter", "", "Turns the sound down."),
        Button::new(Press::Mute, &sound, now.key("M", ""), "Switches the sound off or on."),
        Button::new(Press::Louder(1), "Louder", "", "Turns the sound up."),
    ];
    let resume = main_button(now, Press::Play, "Continue", "Goes on with the game.");
    Sheet {
        heading: "Paused".into(),
        byline: now.front_end.warning.clone().unwrap_or_default(),
        words: now.objective(),
        hints: now.hints(),
        rows: vec![vec![resume], of_sound, others],
        ..Sheet::default()
    }
}

fn curtain(now: &Situation<'_>) -> Sheet {
    let team = now.sim().team(now.play.viewer);
    Sheet {
        heading: format!("{}'s turn", team.name),
        heading_color: opaque(team.rgb()),
        words: "Everyone else, look away.".into(),
        rows: vec![vec![main_button(now, Press::Play, "Ready", "Shows what your team can see.")]],
        ..Sheet::default()
    }
}

fn resuming(now: &Situation<'_>) -> Sheet {
    let percent =
        100 * u64::from(now.sim().ticks()) / u64::from(now.play.recording().ticks().max(1));
    Sheet { heading: "Finding your place".into(), words: format!("{percent}%"), ..Sheet::default() }
}

fn asking(now: &Situation<'_>, question: &Question) -> Sheet {
    let (heading, words, yes) = match question {
        Question::RestartLevel => {
            ("Restart this level?", "What you have done in it is lost.", "Restart")
        }
        Question::NewGame => ("Start a new game?", "Your saved game is erased.", "New game"),
        Question::ChooseLevel(_) => (
            "Leave this level?",
            "What you have done in the level that you are on is lost.",
            "Leave",
        ),
        Question::EndTurn => {
            ("End your turn?", "None of your units has moved or acted.", "End turn")
        }
        Question::Delegate => {
            ("Let the computer play?", "It will make all your moves in this turn.", "Let it play")
        }
        Question::FriendlyFire(_, words) => ("Hurt your own side?", words.as_str(), "Do it"),
    };
    let confirm = main_button(now, Press::Confirm, yes, words);
    Sheet {
        heading: heading.into(),
        words: words.into(),
        rows: vec![vec![back(now, "No, go back"), confirm]],
        ..Sheet::default()
    }
}

fn notice(now: &Situation<'_>, words: &str) -> Sheet {
    Sheet {
        heading: "Before you go on".into(),
        words: words.into(),
        rows: vec![vec![main_button(now, Press::Play, "Play", "Goes on with the game.")]],
        ..Sheet::default()
    }
}

fn broken(now: &Situation<'_>, why: &str) -> Sheet {
    let for_players =
        "The way on is broken, which only the game's maker can mend. Your progress is kept.";
    Sheet {
        heading: "The game cannot go on".into(),
        words: if now.is_test { why } else { for_players }.into(),
        rows: vec![vec![restart(now, "Restart level")]],
        ..Sheet::default()
    }
}
