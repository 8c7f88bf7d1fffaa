//! The bottom of the HUD: attacks, what is for sale, the buttons of a turn, and how to play.

use glam::Vec2;

use super::situation::{Situation, clock};
use super::widgets::{
    Button, Hud, MARGIN, PANEL, Press, Style, TEXT, height_of_buttons, hint_lines, hints_width,
};
use crate::player::hand::{has_squad, steered};
use crate::sim::{Playback, UnitView};
use crate::view::{GOLD, Rect, fade};

/// How long a game by itself shows how to play. The pause screen always does.
const HINT_SECONDS: f64 = 20.0;

/// Returns how far up it reaches.
pub(super) fn add(hud: &mut Hud, now: &Situation<'_>) -> f32 {
    let area = now.area.shrunk(MARGIN);
    let middle = area.center().x;
    let mut top = area.end().y;
    let replay_hints = [
        ("P", "pause"),
        ("F", "fast-forward"),
        (",", "slow"),
        ("R", "again"),
        ("C", "play on from its end"),
        ("Tab", "leave"),
    ];
    let hints = if now.play.playback().is_some() { replay_hints.into() } else { now.controls() };
    if (now.is_test || now.seconds < HINT_SECONDS) && area.size.y > 380.0 {
        let lines = hint_lines(&hints, area.size.x - 20.0);
        let size = Vec2::new(
            lines.iter().map(|line| hints_width(line)).fold(0.0, f32::max) + 22.0,
            19.0 * lines.len() as f32 + 6.0,
        );
        top -= size.y;
        hud.card(Rect::new(Vec2::new(middle - size.x / 2.0, top), size), None);
        hud.hints(Vec2::new(middle, top + 3.0), area.size.x - 20.0, &hints);
        top -= 1.0;
    }
    if let Some(playback) = now.play.playback() {
        return add_progress(
            hud,
            playback,
            Rect::around(Vec2::new(middle, top - 30.0), Vec2::new(area.size.x.min(520.0), 50.0)),
        );
    }
    let buttons = if now.sim().outcome().is_some() && now.sim().turn().is_some() {
        Vec::new()
    } else {
        buttons(hud, now)
    };
    top -= height_of_buttons(&buttons, area.size.x);
    hud.buttons(Vec2::new(middle, top), area.size.x, &buttons);
    top
}

fn buttons(hud: &mut Hud, now: &Situation<'_>) -> Vec<Button> {
    let sim = now.sim();
    let key = |key: &str| if now.is_finger { String::new() } else { key.to_owned() };
    let mut buttons = Vec::new();
    if sim.turn().is_some_and(|(_, team)| team != now.play.viewer || sim.is_delegated()) {
        return vec![
            Button::new(Press::SkipTurn, "Skip", key("Enter · Space hurries"))
                .styled(true, Style::Main),
        ];
    } else if sim.turn().is_some() {
        let unit = now
            .hand
            .selected
            .first()
            .and_then(|&id| sim.unit(id))
            .filter(|it| it.data.attacks.len() > 1);
        for (slot, attack) in (0..).zip(unit.iter().flat_map(|unit| &unit.data.attacks)) {
            let button =
                Button::new(Press::Attack(slot), &attack.name, key(&(slot + 1).to_string()));
            buttons.push(button.styled(now.hand.slot == Some(slot), Style::Chosen));
        }
    } else if let Some(hero) = steered(sim).and_then(|id| sim.unit(id)) {
        buttons = moves_of(&hero, key);
    }
    hud.first_ware_key = buttons.iter().filter(|it| matches!(it.press, Press::Attack(_))).count();
    for (index, kind) in sim.for_sale().enumerate() {
        let price: Vec<String> =
            kind.price.iter().map(|(counter, amount)| format!("{amount} {counter}")).collect();
        let number =
            Some(hud.first_ware_key + index + 1).filter(|&number| number <= 9 && !now.is_finger);
        let label = number.map_or(kind.name.clone(), |number| format!("{number}  {}", kind.name));
        let button = Button::new(
            Press::Buy(index),
            label,
            if price.is_empty() { "free".into() } else { price.join(", ") },
        );
        let button = Button { icon: Some(super::widgets::Icon::of(kind)), ..button }
            .styled(sim.may_afford(kind).is_err(), Style::Disabled);
        buttons.push(button.styled(now.hand.building.as_ref() == Some(&kind.name), Style::Chosen));
    }
    if sim.turn().is_none() {
        if has_squad(sim) {
            buttons.push(Button::new(Press::Everyone, "Everyone", key("E")));
        }
        return buttons;
    }
    let ready = sim
        .members(now.play.viewer)
        .filter_map(|id| sim.unit(id))
        .filter(|unit| unit.may_strike)
        .count();
    buttons.extend([
        Button::new(Press::TakeBack, "Take back", key("U"))
            .styled(!sim.can_take_back(), Style::Disabled),
        Button::new(Press::NextUnit, "Next", key("N")).styled(ready == 0, Style::Disabled),
        Button::new(Press::Threats, "Threats", key("T")).styled(now.shows_threats, Style::Chosen),
        Button::new(Press::Delegate, "Auto", key("G")).styled(ready == 0, Style::Disabled),
        Button::new(Press::EndTurn, "End turn", key("E")).styled(ready == 0, Style::Main),
    ]);
    buttons
}

/// The attacks and the dodge, each filling up as it cools down.
fn moves_of(hero: &UnitView<'_>, key: impl Fn(&str) -> String) -> Vec<Button> {
    let cooling = |button: Button, left: u32, whole: u32| Button {
        readiness: 1.0 - (left as f32 / whole as f32).min(1.0),
        ..button
    };
    let attacks =
        (0_u8..).zip(&hero.data.attacks).zip(hero.cooldowns).map(|((slot, attack), left)| {
            let note =
                key(&if slot == 0 { "1 or right-click".into() } else { (slot + 1).to_string() });
            cooling(
                Button::new(Press::Attack(slot), &attack.name, note),
                left,
                attack.total_ticks() + attack.cooldown_ticks,
            )
        });
    let dodge = hero.data.dodge.iter().map(|it| {
        cooling(
            Button::new(Press::Dodge, "dodge", key("Space")),
            hero.dodge_cooldown,
            it.ticks + it.cooldown_ticks,
        )
    });
    attacks.chain(dodge).collect()
}

fn add_progress(hud: &mut Hud, playback: &Playback, card: Rect) -> f32 {
    let tick = playback.sim().ticks();
    let length = playback.recording().ticks();
    let mut words = format!("Replay  {} of {}", clock(tick), clock(length));
    words.extend(
        playback
            .divergence()
            .map(|it| format!(": it has differed from the recording since tick {}", it.tick)),
    );
    hud.card(card, None);
    hud.plate(card, 9.0, fade(PANEL, 0.3));
    hud.centered(
        card.center() - Vec2::Y * 9.0,
        &words,
        13.0,
        if playback.divergence().is_some() { 0xff8073ff } else { TEXT },
    );
    hud.bar(
        Rect::around(card.center() + Vec2::Y * 11.0, Vec2::new(card.size.x - 24.0, 10.0)),
        tick as f32 / length.max(1) as f32,
        GOLD,
    );
    card.corner.y - 5.0
}
