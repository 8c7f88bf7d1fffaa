//! Triggers, actions and counters, as both levels and rules hold them.

use std::collections::BTreeMap;

use super::forms::{Form, Slot};
use super::lists::{DoList, IfList};
use super::phrase::{Amount, Role, Selector, Time, VisitName};
use super::sentence::Sentence;
use super::text::visit_names_in_text;
use crate::schema::{key, table, word_enum};

/// In a level, and again in its rules.
pub(crate) const MAX_TRIGGERS: usize = 4096;
pub(crate) const MAX_COUNTERS: usize = 1024;
/// Of one kind, and again at the top of a level or of the rules.
pub(crate) const MAX_ABILITIES: usize = 32;

/// How much of each counter something costs.
pub(crate) type Price = BTreeMap<String, u32>;

table! {
    /// Something that is done when something happens.
    Trigger {
        /// What sets it off. With none, it fires when its `if` becomes true.
        when: Option<Sentence> = None, key("when");
        /// Conditions, which must all hold.
        conditions: IfList = IfList::default(), key("if");
        /// What it does, in order.
        actions: DoList = DoList::default(), key("do").required();
        /// What it does instead when its `if` fails. That does not use it up.
        otherwise: DoList = DoList::default(), key("else").since(3);
        /// Whether a level's trigger can fire more than once. Those of kinds always can.
        repeat: bool = false, key("repeat");
    }
}

table! {
    /// An `[[action]]`: a trigger that a player, or the computer, chooses to fire. The code calls
    /// it an ability, since an `Action` there is one sentence under `do`.
    Ability {
        /// What its button says, and what scripts and sentences call it.
        name: String = "action".into(), key("name").required();
        /// What it does, in a player's words. It is the tip of its button.
        text: String = String::new(), key("text");
        /// The picture or the look on its button.
        icon: String = String::new(), key("icon");
        /// A PLACE. The player picks one of its cells for which `if` holds.
        target: Option<Selector> = None, key("target");
        /// Conditions, which must all hold for it to be used.
        conditions: IfList = IfList::default(), key("if");
        /// Counters and amounts, as in `{ energy = 50 }`.
        price: Price = Price::new(), key("price");
        /// How long until it can be used again, as in `"2 turns"` or `"3 seconds"`.
        cooldown: Option<Time> = None, key("cooldown");
        /// Whether it can be used in turns without spending an act.
        is_free: bool = false, key("free");
        /// It has no button. Clicking or steering into one of its cells uses it.
        is_on_click: bool = false, key("on_click");
        /// It has no button, and can only be offered, or used by `make`.
        is_hidden: bool = false, key("hidden");
        /// For an action at the top of a file, the teams that have it. With none, each human team does.
        teams: Vec<String> = Vec::new(), key("teams");
        /// What it does, in order.
        actions: DoList = DoList::default(), key("do").required();
    }
}

word_enum! {
    /// How many of a counter there are.
    Per { Game = "game", Team = "team" }
}

table! {
    /// A whole number that sentences read and change.
    Counter {
        /// What sentences call it.
        name: String = "counter".into(), key("name").required();
        /// Its value at first.
        start: i64 = 0, key("start");
        /// Whether the player sees it.
        show: bool = true, key("show");
        /// With `team`, each team has one of its own.
        per: Per = Per::Game, key("per").since(3);
        /// It never falls below this.
        least: Option<i64> = None, key("least").since(3);
        /// It never rises above this.
        most: Option<i64> = None, key("most").since(3);
        /// The picture or the look that is shown beside it.
        icon: String = String::new(), key("icon").since(3);
    }
}

/// Something that has sentences and names in it.
pub(crate) trait Worded {
    fn sentences(&self) -> Vec<&Sentence>;
    fn sentences_mut(&mut self) -> Vec<&mut Sentence>;

    /// Visits the names that stand outside its sentences, such as those in a price.
    fn visit_other_names(&mut self, _visit: VisitName<'_>) {}

    /// Visits every name, also those in the braces of texts.
    fn visit_names(&mut self, visit: VisitName<'_>) {
        for sentence in self.sentences_mut() {
            sentence.visit_names(visit);
            if let Some(text) = sentence.text_in_mut(Slot::Text) {
                visit_names_in_text(text, visit);
            }
        }
        self.visit_other_names(visit);
    }
}

impl Worded for Trigger {
    fn sentences(&self) -> Vec<&Sentence> {
        let lists = [self.when.as_slice(), &self.conditions, &self.actions, &self.otherwise];
        lists.into_iter().flatten().collect()
    }

    fn sentences_mut(&mut self) -> Vec<&mut Sentence> {
        let when = self.when.as_mut_slice();
        let lists = [when, &mut self.conditions, &mut self.actions, &mut self.otherwise];
        lists.into_iter().flatten().collect()
    }
}

impl Worded for Ability {
    fn sentences(&self) -> Vec<&Sentence> {
        self.conditions.iter().chain(self.actions.iter()).collect()
    }

    fn sentences_mut(&mut self) -> Vec<&mut Sentence> {
        self.conditions.iter_mut().chain(self.actions.iter_mut()).collect()
    }

    fn visit_other_names(&mut self, visit: VisitName<'_>) {
        if let Some(target) = &mut self.target {
            target.visit_names(Role::Place, visit);
        }
        for team in &mut self.teams {
            visit(Role::Team, team);
        }
        Self::visit_terms(&mut self.price, &mut self.cooldown, &mut self.text, visit);
    }
}

impl Ability {
    /// Visits the names in the keys that attacks have too.
    pub fn visit_terms(
        price: &mut Price,
        cooldown: &mut Option<Time>,
        text: &mut String,
        visit: VisitName<'_>,
    ) {
        for (mut counter, amount) in std::mem::take(price) {
            visit(Role::Counter, &mut counter);
            price.insert(counter, amount);
        }
        if let Some(Time { amount: Amount::Computed(value), .. }) = cooldown {
            value.visit_names(visit);
        }
        visit_names_in_text(text, visit);
    }
}

impl Trigger {
    /// Whether it ends the level in a victory.
    pub fn wins(&self) -> bool {
        self.sentences().iter().any(|sentence| matches!(sentence.form, Form::Win | Form::GoTo))
    }

    /// The sentence that it is best known by.
    pub fn title(&self) -> String {
        match self.sentences().first() {
            Some(sentence) => sentence.to_string(),
            None => "nothing".into(),
        }
    }
}

impl Counter {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// The nearest value that its `least` and `most` allow.
    pub fn clamp(&self, value: i64) -> i64 {
        value.min(self.most.unwrap_or(i64::MAX)).max(self.least.unwrap_or(i64::MIN))
    }

    /// Why its limits make no sense, if they do not.
    pub fn objection(&self) -> Option<String> {
        let (least, most) = self.least.zip(self.most)?;
        (least > most).then(|| format!("its least, {least}, is above its most, {most}"))
    }
}
