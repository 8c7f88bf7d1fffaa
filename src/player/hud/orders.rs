//! The buttons that give orders: the unit's, the team's and the turn's.

use super::button::{Button, Style};
use super::icon::Icon;
use super::press::Press;
use super::situation::Situation;
use crate::level::Pace;
use crate::player::device::Device;
use crate::player::explain::{about_attack, about_kind, sentence};
use crate::player::selection::{Armed, has_squad, is_ready, own_units, steered};
use crate::sim::{AbilityView, Refusal, UnitView};
use crate::trigger::names;

const NOT_NOW: &str = "Wait for your turn.";

pub(super) fn of_unit(now: &Situation<'_>, unit: &UnitView<'_>) -> Vec<Button> {
    let sim = now.sim();
    let is_steered = steered(sim) == Some(unit.id());
    // In real time, a unit that is not steered makes its only attack by itself.
    let is_automatic = sim.turn().is_none() && !is_steered && unit.data.attacks.len() == 1;
    let mut buttons = Vec::new();
    for ability in now.options.abilities.iter().filter(|ability| !ability.is_on_click) {
        let mut button = of_ability(now, Press::Ability(ability.rule), ability);
        if let Some(slot) = ability.attack_slot {
            let Some(attack) = unit.data.attacks.get(slot) else { continue };
            if is_automatic && !attack.hits_allies {
                continue;
            }
            button.tip = format!("{} {}", about_attack(attack), button.tip).trim().to_owned();
            if is_steered {
                let whole_ticks = attack.total_ticks() + attack.cooldown_ticks;
                button.readiness = readiness(unit.cooldown_ticks[slot], whole_ticks);
            }
        }
        buttons.push(button);
    }
    if let Some(dodge) = unit.data.dodge.as_ref().filter(|_| is_steered) {
        let tip = "A quick dash, during which nothing can hit you.";
        let mut button = Button::new(Press::Dodge, "Dodge", now.key("Space", "B"), tip);
        button.readiness = readiness(unit.dodge_cooldown_ticks, dodge.ticks + dodge.cooldown_ticks);
        buttons.push(button);
    }
    if !now.options.touchable.is_empty() {
        let button = Button::new(Press::Touch, "Touch", "", "Walks up to one of your own units.");
        buttons.push(button.styled_if(now.selection.armed == Some(Armed::Touch), Style::Chosen));
    }
    buttons
}

fn readiness(ticks_left: u32, whole_ticks: u32) -> f32 {
    1.0 - (ticks_left as f32 / whole_ticks.max(1) as f32).min(1.0)
}

pub(super) fn of_ability(now: &Situation<'_>, press: Press, ability: &AbilityView) -> Button {
    let price = price_in_words(ability.price.iter().map(|(name, amount)| (name, *amount)));
    let mut tip = ability.text.clone();
    if !price.is_empty() {
        tip = format!("{tip} It costs {price}.").trim().to_owned();
    }
    let mut button = Button::new(press, &names::capitalized(&ability.name), &price, &tip);
    button.icon = Icon::named(&ability.icon);
    if let Some(Refusal::CoolingDown(time_left)) = &ability.refusal {
        button.note.clone_from(time_left);
    }
    let is_offered = matches!(press, Press::Choose(_));
    button = button.grey_if(!is_offered && is_anothers_turn(now), NOT_NOW);
    // What passes in a moment would only make the button flicker.
    let is_passing = |refusal: &&Refusal| match refusal {
        Refusal::Spent | Refusal::NotNow => !now.play.takes_orders(),
        Refusal::Stunned => now.sim().turn().is_none(),
        _ => false,
    };
    if let Some(refusal) = ability.refusal.as_ref().filter(|refusal| !is_passing(refusal)) {
        button = button.grey_if(true, &sentence(refusal));
    }
    let is_armed = match &now.selection.armed {
        Some(Armed::Ability { rule, .. } | Armed::Choice { rule, .. }) => *rule == ability.rule,
        _ => false,
    };
    button.styled_if(is_armed, Style::Chosen)
}

/// In steps the computer's turn is over in a moment, and buttons do not go grey for it.
fn is_anothers_turn(now: &Situation<'_>) -> bool {
    now.sim().pace() == Pace::Turns && now.play.is_computers_turn()
}

fn price_in_words<'a>(price: impl Iterator<Item = (&'a String, i64)>) -> String {
    let parts: Vec<String> = price.map(|(counter, amount)| format!("{amount} {counter}")).collect();
    parts.join(", ")
}

pub(super) fn of_team(now: &Situation<'_>) -> Vec<Button> {
    let sim = now.sim();
    let mut buttons = Vec::new();
    for (index, (kind, refusal)) in sim.for_sale(now.play.viewer).enumerate() {
        let price = price_in_words(kind.price.iter().map(|(name, &amount)| (name, amount.into())));
        let price = if price.is_empty() { "free".to_owned() } else { price };
        let label = names::capitalized(&kind.name);
        let mut button =
            Button::new(Press::Buy(index), &label, &price, &about_kind(kind).join("\n"));
        button.icon = Some(Icon::of_unit(kind));
        button = button.grey_if(is_anothers_turn(now), NOT_NOW);
        if let Some(refusal) = refusal {
            button = button.grey_if(true, &sentence(&refusal));
        }
        let is_armed = now.selection.armed == Some(Armed::Building(kind.name.clone()));
        buttons.push(button.styled_if(is_armed, Style::Chosen));
    }
    for ability in now.options.team_abilities.iter().filter(|ability| !ability.is_on_click) {
        buttons.push(of_ability(now, Press::TeamAbility(ability.rule), ability));
    }
    if sim.turn().is_none() && has_squad(sim, now.play.viewer) {
        let tip = "Selects all your units.";
        buttons.push(Button::new(Press::Everyone, "Everyone", now.key("E", "RB"), tip));
    }
    buttons
}

/// Gives the keys 1 to 9 to the buttons that have no key of their own, and returns what each presses.
pub(super) fn number<'a>(
    now: &Situation<'_>,
    buttons: impl Iterator<Item = &'a mut Button>,
) -> Vec<Press> {
    let mut numbered = Vec::new();
    let has_no_key = |button: &&mut Button| !matches!(button.press, Press::Dodge | Press::Everyone);
    for button in buttons.filter(has_no_key).take(9) {
        numbered.push(button.press);
        if now.device == Device::Mouse && button.note.is_empty() {
            button.note = numbered.len().to_string();
        } else if now.device == Device::Mouse {
            button.note = format!("{} · {}", numbered.len(), button.note);
        }
    }
    numbered
}

/// Which there are follows from the level alone, so that each keeps its slot for as long as it is played.
pub(super) fn of_turn(now: &Situation<'_>) -> Vec<Button> {
    match now.sim().pace() {
        Pace::RealTime => Vec::new(),
        Pace::Turns => of_turn_in_turns(now),
        Pace::Steps => of_turn_in_steps(now),
    }
}

fn undo(now: &Situation<'_>) -> Button {
    let sim = now.sim();
    let (tip, why_not) = if sim.level().story().can_undo {
        ("Takes back your last order, as often as you like.", "There is nothing to take back.")
    } else {
        (
            "Takes back your last move.",
            "Only a move can be taken back, and only if nothing came of it.",
        )
    };
    let button = Button::new(Press::TakeBack, "Undo", now.key("U", "B"), tip);
    button.grey_if(is_anothers_turn(now), NOT_NOW).grey_if(!sim.can_take_back(), why_not)
}

fn threats(now: &Situation<'_>) -> Button {
    let tip = "Stripes every cell that a foe could strike in its next turn.";
    let button = Button::new(Press::Threats, "Threats", now.key("T", ""), tip);
    button.styled_if(now.shows_threats, Style::Chosen)
}

fn next_unit(now: &Situation<'_>) -> Button {
    Button::new(Press::NextUnit, "Next", now.key("N", "RB"), "Selects your next unit that can act.")
}

fn of_turn_in_turns(now: &Situation<'_>) -> Vec<Button> {
    const ALL_DONE: &str = "All your units have had their turn.";
    let sim = now.sim();
    let is_waiting = is_anothers_turn(now);
    let is_all_done = !own_units(sim, now.play.viewer).any(|unit| is_ready(&unit));
    let tip = "Lets the computer play the rest of this turn for you.";
    let auto = Button::new(Press::Delegate, "Auto", now.key("G", ""), tip);
    let last = if is_waiting {
        let tip = "Plays the rest of the computer's turn at once.";
        Button::new(Press::SkipTurn, "Skip", now.key("Enter", "X"), tip)
            .styled_if(true, Style::Main)
    } else {
        let button =
            Button::new(Press::EndTurn, "End turn", now.key("E", "X"), "Lets the others move.");
        button.styled_if(is_all_done, Style::Main)
    };
    let mut buttons = vec![undo(now)];
    if sim.level().story().turn_order.is_empty() {
        buttons.push(next_unit(now).grey_if(is_waiting, NOT_NOW).grey_if(is_all_done, ALL_DONE));
    }
    buttons.push(threats(now));
    buttons.push(auto.grey_if(is_waiting, NOT_NOW).grey_if(is_all_done, ALL_DONE));
    buttons.push(last);
    buttons
}

fn of_turn_in_steps(now: &Situation<'_>) -> Vec<Button> {
    let start = &now.chapter.start;
    let story = start.level.story();
    let mut buttons = Vec::new();
    if story.can_undo {
        let tip = "Starts this level again.";
        buttons.push(Button::new(Press::Restart, "Restart", now.key("R", ""), tip));
        buttons.push(undo(now));
    }
    let mut others = start.rules.kinds().iter().filter(|kind| !kind.is_hero());
    if others.any(|kind| !kind.attacks.is_empty()) {
        buttons.push(threats(now));
    }
    if now.sim().is_worth_passing() {
        let tip = "Lets a turn go by.";
        buttons.push(Button::new(Press::EndTurn, "Wait", now.key("Space", "X"), tip));
    }
    buttons
}
