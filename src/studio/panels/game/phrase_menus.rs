//! A WHO, a PLACE or a VALUE as drop-downs, one for each of its parts.
//!
//! Each drop-down has the names that could stand there on its left, and on its right the ways to build
//! a longer phrase round what is there now.

use egui::{Color32, RichText, Ui};

use super::menu::{MOST_OPTIONS, drop_down, list, pick};
use crate::editor::Choices;
use crate::hex::Hex;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::number;
use crate::trigger::{Clause, CounterPhrase, Form, Operator, Role, Selector, ValuePhrase, names};

const MOST_NUMBER: i64 = 1_000_000_000;

/// What the drop-downs of one sentence share.
pub struct Menus<'a> {
    pub choices: Choices<'a>,
    pub clause: Clause,
    /// The WHO or PLACE that the pointer is on.
    pub pointed: Option<Selector>,
}

impl Menus<'_> {
    pub fn color_of(&self, role: Role, name: &str) -> Color32 {
        let is_known = self.choices.vocabulary.meaning(role, name).is_some()
            || self.choices.names(role).iter().any(|known| names::same(known, name));
        if is_known { theme::TEXT } else { theme::RED }
    }

    pub fn selector(&mut self, ui: &mut Ui, own: &mut Selector, role: Role) {
        let whole = own.clone();
        let inner_role = if role == Role::Team { Role::Who } else { role };
        let mut chosen = None;
        let mut menu = |menus: &mut Self, ui: &mut Ui, title: &str, color: Color32| {
            chosen = menus.selector_menu(ui, title, color, &whole, role);
        };
        match own {
            Selector::Anyone | Selector::It | Selector::This => {
                menu(self, ui, &whole.to_string(), theme::TEXT)
            }
            Selector::Named(name) => menu(self, ui, name, self.color_of(role, name)),
            Selector::Cell(cell) => {
                menu(self, ui, "cell", theme::WORD);
                number(ui, &mut cell.q, -Hex::LIMIT..=Hex::LIMIT, 0.1);
                number(ui, &mut cell.r, -Hex::LIMIT..=Hex::LIMIT, 0.1);
            }
            Selector::In(first, place) | Selector::JoinedTo(first, place) => {
                self.in_brackets(ui, first, inner_role);
                let word = if matches!(whole, Selector::In(..)) { "in" } else { "joined to" };
                menu(self, ui, word, theme::WORD);
                self.in_brackets(ui, place, Role::Place);
            }
            Selector::Nearest(inner) | Selector::Random(inner) => {
                let word = if matches!(whole, Selector::Nearest(_)) { "nearest" } else { "random" };
                menu(self, ui, word, theme::WORD);
                self.in_brackets(ui, inner, inner_role);
            }
            Selector::Within(cells, place) => {
                menu(self, ui, "within", theme::WORD);
                self.value(ui, cells);
                ui.label("of");
                self.in_brackets(ui, place, Role::Place);
            }
            Selector::Beside(place) | Selector::InLineWith(place) => {
                let word =
                    if matches!(whole, Selector::Beside(_)) { "beside" } else { "in line with" };
                menu(self, ui, word, theme::WORD);
                self.in_brackets(ui, place, Role::Place);
            }
            Selector::AheadOf(who) | Selector::Behind(who) => {
                let word =
                    if matches!(whole, Selector::AheadOf(_)) { "ahead of" } else { "behind" };
                menu(self, ui, word, theme::WORD);
                self.in_brackets(ui, who, Role::Who);
            }
            Selector::Beyond(first, second) | Selector::Line(first, second) => {
                let [word, link] = if matches!(whole, Selector::Line(..)) {
                    ["line from", "to"]
                } else {
                    ["beyond", "from"]
                };
                menu(self, ui, word, theme::WORD);
                self.in_brackets(ui, first, Role::Place);
                ui.label(link);
                self.in_brackets(ui, second, Role::Place);
            }
        }
        if let Some(new) = chosen {
            *own = new;
        }
    }

    /// A part that has two halves gets brackets, so that it is plain where it ends.
    fn in_brackets(&mut self, ui: &mut Ui, own: &mut Selector, role: Role) {
        let has_halves = matches!(own, Selector::In(..) | Selector::JoinedTo(..));
        if has_halves {
            ui.label("(");
        }
        self.selector(ui, own, role);
        if has_halves {
            ui.label(")");
        }
    }

    fn selector_menu(
        &mut self,
        ui: &mut Ui,
        title: &str,
        color: Color32,
        own: &Selector,
        role: Role,
    ) -> Option<Selector> {
        let mut chosen = None;
        let mut pointed = None;
        let mut offer = |ui: &mut Ui, label: RichText, option: Selector| {
            let response = ui.selectable_label(false, label);
            if response.clicked() {
                chosen = Some(option);
            } else if response.hovered() {
                pointed = Some(option);
            }
        };
        let button = drop_down(ui, title, color, |ui| {
            list(ui, "names", |ui| {
                for option in
                    self.choices.selectors(role, self.clause).into_iter().take(MOST_OPTIONS)
                {
                    offer(ui, RichText::new(option.to_string()), option);
                }
            });
            list(ui, "phrases", |ui| {
                for (label, option) in self.longer_selectors(own, role) {
                    offer(ui, RichText::new(label).color(theme::WORD), option);
                }
            });
        });
        self.pointed = pointed.or(button.hovered().then(|| own.clone())).or(self.pointed.take());
        chosen
    }

    /// In each label, the dots stand for what is there now.
    fn longer_selectors(&self, own: &Selector, role: Role) -> Vec<(&'static str, Selector)> {
        let it = || Box::new(own.clone());
        let who = Box::new(self.choices.usual_who(Form::Say));
        let anchor = if self.choices.has_this { Box::new(Selector::This) } else { who.clone() };
        let two = || Box::new(ValuePhrase::Number(2));
        let place = Box::new(self.choices.usual_place(self.clause));
        let mut all = Vec::new();
        if role == Role::Place {
            let facer = || if own.can_be_who() { it() } else { anchor.clone() };
            all.extend([
                ("beside …", Selector::Beside(it())),
                ("within N of …", Selector::Within(two(), it())),
                ("ahead of …", Selector::AheadOf(facer())),
                ("behind …", Selector::Behind(facer())),
                ("beyond … from PLACE", Selector::Beyond(it(), anchor.clone())),
                ("in line with …", Selector::InLineWith(it())),
                ("line from PLACE to …", Selector::Line(anchor.clone(), it())),
                ("… joined to PLACE", Selector::JoinedTo(it(), anchor.clone())),
                ("a cell", Selector::Cell(Hex::ZERO)),
            ]);
        }
        all.extend([
            ("… in PLACE", Selector::In(it(), place)),
            ("… beside PLACE", Selector::In(it(), Box::new(Selector::Beside(anchor.clone())))),
            ("… within N of PLACE", Selector::In(it(), Box::new(Selector::Within(two(), anchor)))),
            ("nearest …", Selector::Nearest(it())),
            ("random …", Selector::Random(it())),
        ]);
        all
    }

    pub fn value(&mut self, ui: &mut Ui, own: &mut ValuePhrase) {
        let whole = own.clone();
        let mut chosen = None;
        let mut menu = |menus: &mut Self, ui: &mut Ui, title: &str, color: Color32| {
            chosen = menus.value_menu(ui, title, color, &whole);
        };
        match own {
            ValuePhrase::Number(amount) => {
                number(ui, amount, -MOST_NUMBER..=MOST_NUMBER, 0.1);
                menu(self, ui, "⏷", theme::FAINT);
            }
            ValuePhrase::Counter(counter) => {
                menu(self, ui, &counter.name, self.color_of(Role::Counter, &counter.name));
                self.owner_of(ui, counter);
            }
            ValuePhrase::Count(who) => {
                menu(self, ui, "count", theme::WORD);
                self.selector(ui, who, Role::Who);
            }
            ValuePhrase::SizeOf(place) => {
                menu(self, ui, "size of", theme::WORD);
                self.selector(ui, place, Role::Place);
            }
            ValuePhrase::Distance(from, to) => {
                menu(self, ui, "distance from", theme::WORD);
                self.in_brackets(ui, from, Role::Place);
                ui.label("to");
                self.in_brackets(ui, to, Role::Place);
            }
            ValuePhrase::Random(least, most) => {
                menu(self, ui, "random", theme::WORD);
                self.operand(ui, least);
                ui.label("to");
                self.operand(ui, most);
            }
            ValuePhrase::Negated(inner) => {
                menu(self, ui, "-", theme::WORD);
                self.operand(ui, inner);
            }
            ValuePhrase::Arithmetic(left, operator, right) => {
                self.operand(ui, left);
                let options = Operator::ALL.map(Operator::sign);
                let options = [&options[..], &["only the first", "only the second"]].concat();
                let picked = pick(ui, operator.sign(), theme::WORD, &options);
                self.operand(ui, right);
                match picked {
                    Some(index) if index < Operator::ALL.len() => *operator = Operator::ALL[index],
                    Some(index) if index == Operator::ALL.len() => {
                        chosen = Some(ValuePhrase::clone(left))
                    }
                    Some(_) => chosen = Some(ValuePhrase::clone(right)),
                    None => {}
                }
            }
        }
        if let Some(new) = chosen {
            *own = new;
        }
    }

    fn operand(&mut self, ui: &mut Ui, own: &mut ValuePhrase) {
        let is_a_sum = matches!(own, ValuePhrase::Arithmetic(..));
        if is_a_sum {
            ui.label("(");
        }
        self.value(ui, own);
        if is_a_sum {
            ui.label(")");
        }
    }

    pub fn value_menu(
        &mut self,
        ui: &mut Ui,
        title: &str,
        color: Color32,
        own: &ValuePhrase,
    ) -> Option<ValuePhrase> {
        let mut chosen = None;
        let own_counter =
            if let ValuePhrase::Counter(counter) = own { Some(counter) } else { None };
        drop_down(ui, title, color, |ui| {
            list(ui, "names", |ui| {
                for name in self.choices.names(Role::Counter).iter().take(MOST_OPTIONS) {
                    if ui.selectable_label(false, name).clicked() {
                        chosen = Some(ValuePhrase::Counter(self.counter_called(name, own_counter)));
                    }
                }
            });
            list(ui, "phrases", |ui| {
                for (label, option) in self.longer_values(own) {
                    if ui.selectable_label(false, RichText::new(label).color(theme::WORD)).clicked()
                    {
                        chosen = Some(option);
                    }
                }
            });
        });
        chosen
    }

    fn longer_values(&self, own: &ValuePhrase) -> Vec<(&'static str, ValuePhrase)> {
        let who = self.choices.usual_who(Form::Say);
        let place = self.choices.usual_place(self.clause);
        let number = |value: i64| Box::new(ValuePhrase::Number(value));
        let with = |operator: Operator, value: i64| {
            ValuePhrase::Arithmetic(Box::new(own.clone()), operator, number(value))
        };
        let mut all = vec![
            ("a number", ValuePhrase::Number(1)),
            ("count WHO", ValuePhrase::Count(Selector::named(crate::level::ENEMY))),
            ("size of PLACE", ValuePhrase::SizeOf(place.clone())),
            ("distance from PLACE to PLACE", ValuePhrase::Distance(who.clone(), place)),
            ("random A to B", ValuePhrase::Random(number(1), number(6))),
            ("… + VALUE", with(Operator::Plus, 1)),
            ("… - VALUE", with(Operator::Minus, 1)),
            ("… * VALUE", with(Operator::Times, 2)),
            ("… / VALUE", with(Operator::DividedBy, 2)),
        ];
        if let ValuePhrase::Counter(CounterPhrase { name, of: None }) = own {
            all.insert(
                0,
                (
                    "… of WHO",
                    ValuePhrase::Counter(CounterPhrase { name: name.clone(), of: Some(who) }),
                ),
            );
        }
        all
    }

    /// It keeps the owner of the old one. A counter that only units have gets one, if there is no `this`.
    fn counter_called(&self, name: &str, old: Option<&CounterPhrase>) -> CounterPhrase {
        let vocabulary = self.choices.vocabulary;
        let is_shared =
            vocabulary.counter(name).and_then(|id| vocabulary.shared_counter(id)).is_some();
        let stands_alone = is_shared || ["round", "damage"].contains(&name);
        let needed = (!self.choices.has_this).then(|| self.choices.usual_who(Form::Say));
        let of = old.and_then(|old| old.of.clone()).or(needed).filter(|_| !stands_alone);
        CounterPhrase { name: name.to_owned(), of }
    }

    /// A counter that a sentence changes.
    pub fn counter(&mut self, ui: &mut Ui, own: &mut CounterPhrase) {
        let mut options = self.choices.names(Role::Counter);
        options.retain(|name| name != "round");
        let names_count = options.len();
        if own.of.is_none() {
            options.push("… of WHO".into());
        }
        let picked = pick(ui, &own.name, self.color_of(Role::Counter, &own.name), &options);
        self.owner_of(ui, own);
        match picked {
            Some(index) if index < names_count => {
                *own = self.counter_called(&options[index], Some(own))
            }
            Some(_) => own.of = Some(self.choices.usual_who(Form::Say)),
            None => {}
        }
    }

    fn owner_of(&mut self, ui: &mut Ui, counter: &mut CounterPhrase) {
        let Some(owner) = &mut counter.of else { return };
        let is_dropped = pick(ui, "of", theme::WORD, &["leave out whose it is"]).is_some();
        self.in_brackets(ui, owner, Role::Who);
        if is_dropped {
            counter.of = None;
        }
    }
}
