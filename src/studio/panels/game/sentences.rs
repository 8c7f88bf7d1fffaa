//! A sentence as a row of drop-downs, which offer only what exists.

use std::fmt::Display;

use egui::{Button, RichText, Ui};

use crate::editor::Choices;
use crate::hex::Hex;
use crate::studio::panels::forms::text;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::number;
use crate::trigger::{
    Arg, Clause, Comparison, Form, Piece, Place, Role, Sentence, Slot, Value, Who,
};

/// A longer list is for typing to complete.
const MOST_OPTIONS: usize = 300;

pub fn show(ui: &mut Ui, sentence: &mut Sentence, choices: Choices<'_>) {
    let form = sentence.form;
    let clause = sentence.form.clause();
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 4.0;
    let other = form_menu(ui, &format!("{} ⏷", clause.key()), clause, Some(sentence), choices);
    let mut args = sentence.args.iter_mut();
    for piece in form.pieces() {
        match (piece, if let Piece::Word(_) = piece { None } else { args.next() }) {
            (Piece::Word(word), _) => {
                ui.label(word);
            }
            (Piece::Optional(word, slot), Some(arg)) => optional(ui, word, slot, arg, choices),
            (Piece::Slot(slot), Some(arg)) => {
                let old = arg.clone();
                fill(ui, slot, arg, clause, choices);
                if matches!(*arg, Arg::Number(number) if form.objection_to(number).is_some())
                    || *arg == Arg::Text(String::new())
                {
                    *arg = old;
                }
            }
            (_, None) => {}
        }
    }
    if let Some(other) = other {
        *sentence = other;
    }
}

/// Returns a sentence of the form that was chosen.
pub fn form_menu(
    ui: &mut Ui,
    title: &str,
    clause: Clause,
    old: Option<&Sentence>,
    choices: Choices<'_>,
) -> Option<Sentence> {
    let title = RichText::new(title).color(theme::GOLD);
    menu(ui, title, |ui| {
        let offer = |form: Form| {
            let fresh = choices.fresh(form, old);
            let button = ui.add_enabled(fresh.is_some(), Button::new(form.pattern()).frame(false));
            fresh.filter(|_| {
                button.on_disabled_hover_text("There is none yet. Add one under Level.").clicked()
            })
        };
        clause.forms().filter_map(offer).last()
    })
}

/// A list under a button, which any click in it closes.
fn menu<T>(ui: &mut Ui, title: RichText, items: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let button = ui.add(Button::new(title).wrap_mode(egui::TextWrapMode::Extend));
    let id = button.id.with("menu");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical()
            .max_height(420.0)
            .min_scrolled_height(420.0)
            .show(ui, items)
            .inner
    };
    egui::popup_below_widget(ui, id, &button, egui::PopupCloseBehavior::CloseOnClick, list)
        .flatten()
}

fn pick<T>(
    ui: &mut Ui,
    shown: impl Display,
    is_known: bool,
    options: impl Iterator<Item = (String, T)>,
) -> Option<T> {
    let title = RichText::new(crate::view::text::cut_to(&shown.to_string(), 14.0, 200.0))
        .color(if is_known { theme::TEXT } else { theme::RED });
    menu(ui, title, |ui| {
        options
            .take(MOST_OPTIONS)
            .filter(|(name, _)| ui.selectable_label(false, name).clicked())
            .last()
    })
    .map(|it| it.1)
}

fn named<T: Display>(option: T) -> (String, T) {
    (option.to_string(), option)
}

fn fill(ui: &mut Ui, slot: Slot, arg: &mut Arg, clause: Clause, choices: Choices<'_>) {
    match arg {
        Arg::Who(own) => who(ui, own, clause, choices),
        Arg::Place(own) => place(ui, own, clause, choices),
        Arg::Value(own) => value(ui, own, clause, choices),
        Arg::Number(own) => number(ui, own, 0.0..=1e6, 1.0),
        Arg::Comparison(own) => {
            *own = pick(
                ui,
                own.sign(),
                true,
                Comparison::ALL.into_iter().map(|it| (it.sign().into(), it)),
            )
            .unwrap_or(*own);
        }
        Arg::Text(own) => _ = text(ui, "text", own, 170.0, ""),
        Arg::Name(own) => {
            let Some(role) = Role::of(slot) else { return };
            let is_known = choices.vocabulary.meaning(role, own).is_some();
            let all = choices.vocabulary.names(role).map(named);
            if let Some(name) = pick(ui, &own, is_known, all) {
                name.clone_into(own);
            }
        }
        Arg::Absent => {}
    }
}

/// A count that is left out is 1, and a team that is left out is the kind's usual one.
fn optional(ui: &mut Ui, word: Option<&str>, slot: Slot, arg: &mut Arg, choices: Choices<'_>) {
    if let Some(word) = word {
        ui.label(word);
    }
    let Some(role) = Role::of(slot) else {
        let old = if let Arg::Number(count) = *arg { count as u32 } else { 1 };
        let mut count = old;
        number(ui, &mut count, 0..=100_000, 0.1);
        if count != old {
            *arg = Arg::Number(count.into())
        };
        return;
    };
    let is_known =
        !matches!(arg, Arg::Name(name) if choices.vocabulary.meaning(role, name).is_none());
    let all = choices.vocabulary.names(role).map(|name| named(Arg::Name(name.into())));
    let shown = if *arg == Arg::Absent { "its own team".into() } else { arg.to_string() };
    if let Some(new) =
        pick(ui, shown, is_known, [("its own team".into(), Arg::Absent)].into_iter().chain(all))
    {
        *arg = new;
    }
}

fn who(ui: &mut Ui, own: &mut Who, clause: Clause, choices: Choices<'_>) {
    let is_known =
        !matches!(own, Who::Named(name) if choices.vocabulary.meaning(Role::Who, name).is_none());
    if let Some(new) = pick(ui, &own, is_known, choices.whos(clause).map(named)) {
        *own = new;
    }
}

fn place(ui: &mut Ui, own: &mut Place, clause: Clause, choices: Choices<'_>) {
    let is_known =
        !matches!(own, Place::Area(name) if choices.vocabulary.meaning(Role::Area, name).is_none());
    let options =
        choices.places(clause).map(named).chain([("a cell".into(), Place::Cell(Hex::ZERO))]);
    let shown = if let Place::Cell(_) = own { "cell".into() } else { own.to_string() };
    if let Some(new) = pick(ui, shown, is_known, options) {
        *own = new;
    }
    if let Place::Cell(cell) = own {
        for it in [&mut cell.q, &mut cell.r] {
            number(ui, it, -Hex::LIMIT..=Hex::LIMIT, 0.1);
        }
    }
}

fn value(ui: &mut Ui, own: &mut Value, clause: Clause, choices: Choices<'_>) {
    let whom = Who::Named(crate::level::ENEMY.into());
    let anywhere = choices.places(clause).next().unwrap_or(Place::Cell(Hex::ZERO));
    let counters =
        choices.vocabulary.names(Role::Counter).map(|name| named(Value::Counter(name.into())));
    let others = [
        ("a number", Value::Number(1)),
        ("count WHO", Value::Count(whom.clone(), None)),
        ("count WHO in PLACE", Value::Count(whom.clone(), Some(anywhere))),
        ("health of WHO", Value::Health(whom)),
    ];
    let (shown, is_known) = match own {
        Value::Number(amount) => {
            number(ui, amount, -1_000_000_000..=1_000_000_000, 0.1);
            ("⏷".into(), true)
        }
        Value::Counter(name) => {
            (name.clone(), choices.vocabulary.meaning(Role::Counter, name).is_some())
        }
        Value::Count(..) => ("count".into(), true),
        Value::Health(_) => ("health of".into(), true),
    };
    let new = pick(
        ui,
        shown,
        is_known,
        others.into_iter().map(|(name, it)| (name.into(), it)).chain(counters),
    );
    if let Value::Count(whom, _) | Value::Health(whom) = own {
        who(ui, whom, clause, choices);
    }
    if let Value::Count(_, Some(area)) = own {
        ui.label("in");
        place(ui, area, clause, choices);
    }
    if let Some(new) = new {
        *own = new;
    }
}
