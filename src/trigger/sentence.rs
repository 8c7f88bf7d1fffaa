//! A sentence as it was written: its form, and what fills each slot.

use std::sync::Arc;

use super::forms::{Form, Slot};
use super::phrase::{
    Amount, Comparison, CounterPhrase, PhraseVisitor, Role, Selector, Time, ValuePhrase, VisitName,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sentence {
    pub form: Form,
    /// One for each of the form's slots. Copies share them, since a level is copied for every check.
    pub args: Arc<[Arg]>,
}

/// What fills one slot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Arg {
    /// A WHO, a PLACE or a TEAM.
    Selector(Selector),
    Value(ValuePhrase),
    Counter(CounterPhrase),
    /// Of a kind, a terrain or an action.
    Name(String),
    Names(Vec<String>),
    Amount(Amount),
    Time(Time),
    Comparison(Comparison),
    Condition(Box<Sentence>),
    Text(String),
    /// An optional slot that is left out.
    Absent,
}

impl Arg {
    pub fn is_in_format_2(&self) -> bool {
        match self {
            Self::Selector(selector) => selector.is_one_word(),
            Self::Value(value) => value.is_in_format_2(),
            Self::Counter(counter) => counter.of.is_none(),
            Self::Amount(amount) => matches!(amount, Amount::Fixed(_)),
            Self::Name(_) | Self::Comparison(_) | Self::Text(_) | Self::Absent => true,
            Self::Names(_) | Self::Time(_) | Self::Condition(_) => false,
        }
    }

    pub fn visit(&mut self, slot: Slot, visitor: &mut PhraseVisitor<'_>) {
        match self {
            Self::Selector(selector) => match slot {
                Slot::FarPlace => {}
                Slot::Who => selector.visit(Role::Who, visitor),
                Slot::Team => selector.visit(Role::Team, visitor),
                _ => selector.visit(Role::Place, visitor),
            },
            Self::Value(value) => value.visit(visitor),
            Self::Counter(counter) => counter.visit(visitor),
            Self::Name(name) => match slot {
                Slot::Kind => (visitor.name)(Role::Kind, name),
                Slot::Terrain => (visitor.name)(Role::Terrain, name),
                _ => (visitor.name)(Role::Ability, name),
            },
            Self::Names(names) => {
                for name in names {
                    (visitor.name)(Role::Ability, name);
                }
            }
            Self::Amount(amount) | Self::Time(Time { amount, .. }) => amount.visit(visitor),
            Self::Condition(condition) => condition.visit(visitor),
            Self::Comparison(_) | Self::Text(_) | Self::Absent => {}
        }
    }

    pub fn visit_names(&mut self, slot: Slot, visit: VisitName<'_>) {
        self.visit(slot, &mut PhraseVisitor { name: visit, selector: &mut |_, _| {} });
    }
}

impl Sentence {
    pub fn new(form: Form, args: Vec<Arg>) -> Self {
        Self { form, args: args.into() }
    }

    pub fn args_mut(&mut self) -> &mut [Arg] {
        Arc::make_mut(&mut self.args)
    }
    pub fn is_in_format_2(&self) -> bool {
        self.form.since_format() == 2 && self.args.iter().all(Arg::is_in_format_2)
    }

    /// Each name that has to exist. Those in a text's braces are not among them.
    pub fn visit_names(&mut self, visit: VisitName<'_>) {
        self.visit(&mut PhraseVisitor { name: visit, selector: &mut |_, _| {} });
    }

    /// Each WHO and PLACE, and each one inside those.
    pub fn visit_selectors(&mut self, visit: &mut dyn FnMut(Role, &mut Selector)) {
        self.visit(&mut PhraseVisitor { name: &mut |_, _| {}, selector: visit });
    }

    fn visit(&mut self, visitor: &mut PhraseVisitor<'_>) {
        for (slot, arg) in self.form.slots().zip(self.args_mut()) {
            arg.visit(slot, visitor);
        }
    }

    /// The text that fills a slot of this sort: [`Slot::Text`], [`Slot::Sound`] or [`Slot::File`].
    pub fn text_in(&self, slot: Slot) -> Option<&str> {
        match self.args.last() {
            Some(Arg::Text(text)) if self.form.slots().last() == Some(slot) => Some(text),
            _ => None,
        }
    }

    pub fn text_in_mut(&mut self, slot: Slot) -> Option<&mut String> {
        let is_last = self.form.slots().last() == Some(slot);
        match self.args_mut().last_mut() {
            Some(Arg::Text(text)) if is_last => Some(text),
            _ => None,
        }
    }
}
