//! Gives each form of sentence its meaning.

use std::sync::Arc;

use super::compile_phrases::{Compiler, Fault, Wording, misfit};
use super::ids::{Tag, name_tag};
use super::phrases::{Amount, CounterRef, Duration, Place, TeamRef, Text, Value, Who};
use super::sentences::{Action, Change, Condition, When};
use super::vocabulary::Meaning;
use crate::trigger::{
    Arg, Comparison, Form, Role, Selector, Sentence, Time, TimeUnit, reread_sentence,
};

/// A sentence of any clause.
pub(super) enum Compiled {
    When(When),
    If(Condition),
    Do(Action),
}

/// If a name is unknown, that may be a sum that was written with no spaces, such as `gold-1`. So the
/// sentence is then read once more with the names in mind.
pub(super) fn compile(compiler: &mut Compiler<'_>, sentence: &Sentence) -> Result<Compiled, Fault> {
    let fault = match compile_as_read(compiler, sentence) {
        Ok(compiled) => return Ok(compiled),
        Err(fault) if fault.unknown_role.is_none() => return Err(fault),
        Err(fault) if compiler.wording == Wording::Format2 => return Err(fault),
        Err(fault) => fault,
    };
    let vocabulary = compiler.vocabulary;
    match reread_sentence(sentence, &|name| vocabulary.has_name(name)) {
        Ok(reread) => compile_as_read(compiler, &reread).or(Err(fault)),
        // With a bracket in it, it was surely meant as a sum.
        Err(message) if fault.message.contains('(') => Err(Fault::new(message)),
        Err(_) => Err(fault),
    }
}

fn compile_as_read(compiler: &mut Compiler<'_>, sentence: &Sentence) -> Result<Compiled, Fault> {
    use Compiled::{Do, If, When as On};
    use TimeUnit::{Seconds, Turns};

    // Each call on `slots` takes the next of the sentence's arguments.
    let slots = &mut Slots { compiler, args: sentence.args.iter() };
    Ok(match sentence.form {
        Form::Start => On(When::Start),
        Form::Enters => On(When::Enters(slots.who()?, slots.place()?)),
        Form::Leaves => On(When::Leaves(slots.who()?, slots.place()?)),
        Form::Steps => On(When::Steps(slots.who()?)),
        Form::Touches => On(When::Touches(slots.who()?, slots.who()?)),
        Form::Bumps => On(When::Bumps(slots.who()?, slots.place()?)),
        Form::Sees => On(When::Sees(slots.who()?, slots.who()?)),
        Form::BeforeHit => On(When::BeforeHit(slots.who()?)),
        Form::IsHit => On(When::IsHit(slots.who()?)),
        Form::Attacks => On(When::Attacks(slots.who()?, slots.who()?)),
        Form::Dies => On(When::Dies(slots.who()?)),
        Form::Kills => On(When::Kills(slots.who()?, slots.who()?)),
        Form::TurnStarts => On(When::TurnStarts(slots.who()?)),
        Form::TurnEnds => On(When::TurnEnds(slots.who()?)),
        Form::AfterSeconds => On(When::After(slots.amount_of(Seconds)?)),
        Form::EverySeconds => On(When::Every(slots.amount_of(Seconds)?)),
        Form::AfterTurns => On(When::After(slots.amount_of(Turns)?)),
        Form::EveryTurns => On(When::Every(slots.amount_of(Turns)?)),

        Form::Compare => {
            If(Condition::Compare(slots.value()?, slots.comparison()?, slots.value()?))
        }
        Form::Chance => {
            slots.compiler.mentions.chance = true;
            If(Condition::Chance(slots.amount()?))
        }
        Form::IsFree => If(slots.is_free()?),
        Form::IsIn => If(Condition::IsIn(slots.who()?, slots.place()?)),
        Form::Is => If(Condition::Is(slots.who()?, slots.who()?)),
        Form::CanSee => If(Condition::CanSee(slots.who()?, slots.place()?)),
        Form::Not => If(Condition::Not(slots.condition()?)),
        Form::And => If(Condition::And(slots.condition()?, slots.condition()?)),
        Form::Or => If(Condition::Or(slots.condition()?, slots.condition()?)),

        Form::Say => Do(Action::Say(slots.text()?)),
        Form::Objective => Do(Action::Objective(Arc::new(slots.text()?))),
        Form::PointTo => {
            Do(Action::PointTo { place: Arc::new(slots.place()?), label: slots.text()? })
        }
        Form::Set => {
            let counter = slots.counter()?;
            let value = slots.value()?;
            Do(Action::Change {
                counter,
                change: Change::Set,
                value,
                lasts: slots.optional_time()?,
            })
        }
        Form::Add | Form::Take => {
            let change = if sentence.form == Form::Add { Change::Add } else { Change::Take };
            let value = slots.value()?;
            let counter = slots.counter()?;
            Do(Action::Change { counter, change, value, lasts: slots.optional_time()? })
        }
        Form::Spawn => {
            let count = if slots.is_absent() { Amount::Fixed(1.0) } else { slots.amount()? };
            let name = slots.name()?;
            let kind = slots.compiler.kind(name)?;
            let place = slots.place()?;
            let team = if slots.is_absent() { None } else { Some(slots.team()?) };
            Do(Action::Spawn { count, kind, place, team })
        }
        Form::Remove => Do(Action::Remove(slots.who()?)),
        Form::Move => Do(Action::Move(slots.who()?, slots.place()?)),
        Form::Push => Do(Action::Push(slots.who()?, slots.place()?)),
        Form::Send => Do(Action::Send(slots.who()?, slots.place()?)),
        Form::Stop => Do(Action::Stop(slots.who()?)),
        Form::Face => Do(Action::Face(slots.who()?, slots.place()?)),
        Form::Heal => Do(Action::Heal(slots.who()?, slots.value()?)),
        Form::Hurt => Do(Action::Hurt(slots.who()?, slots.value()?)),
        Form::Cancel if slots.compiler.is_before_hit => Do(Action::Cancel),
        Form::Cancel => {
            return Err(Fault::new(
                "`cancel` makes a blow miss, so it can stand only in a trigger whose `when` is \
                 `before WHO is hit`",
            ));
        }
        Form::Turn => {
            let who = slots.who()?;
            let name = slots.name()?;
            Do(Action::Turn(who, slots.compiler.kind(name)?))
        }
        Form::Give => Do(Action::Give(slots.who()?, slots.team()?)),
        Form::Make => {
            let who = slots.who()?;
            let name = slots.name()?;
            let ability = slots.compiler.ability(name)?;
            let on = if slots.is_absent() { None } else { Some(slots.place()?) };
            Do(Action::Make { who, ability, on })
        }
        Form::Offer => Do(Action::Offer(slots.abilities()?)),
        Form::EndTurn => Do(Action::EndTurn),
        Form::Delay => Do(Action::Delay(slots.who()?)),
        Form::WaitSeconds => Do(Action::Wait(slots.amount_of(Seconds)?)),
        Form::WaitTurns => Do(Action::Wait(slots.amount_of(Turns)?)),
        Form::Paint => {
            let place = slots.place()?;
            let name = slots.name()?;
            Do(Action::Paint(place, slots.compiler.terrain(name)?))
        }
        Form::Reveal => Do(Action::Reveal(slots.place()?)),
        Form::Warn => Do(Action::Warn { place: Arc::new(slots.place()?), lasts: slots.time()? }),
        Form::LookAt => Do(Action::LookAt(slots.place()?)),
        Form::Shake => Do(Action::Shake),
        Form::Play => Do(Action::Play(slots.plain_text()?)),
        Form::Says => Do(Action::Says { who: slots.who()?, text: slots.text()? }),
        Form::GoTo => Do(Action::GoTo(slots.plain_text()?)),
        Form::Travel => {
            Do(Action::Travel { place: slots.selector()?.clone(), file: slots.plain_text()? })
        }
        Form::Win => Do(Action::Win),
        Form::Lose => Do(Action::Lose),
    })
}

/// The arguments of one sentence that have yet to be compiled.
struct Slots<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    args: std::slice::Iter<'a, Arg>,
}

impl<'a> Slots<'a, '_> {
    fn next(&mut self) -> &'a Arg {
        self.args.next().unwrap_or(&Arg::Absent)
    }

    /// Whether the next slot was left out. If it was, it is passed over.
    fn is_absent(&mut self) -> bool {
        let is_absent = self.args.as_slice().first() == Some(&Arg::Absent);
        if is_absent {
            self.next();
        }
        is_absent
    }

    fn selector(&mut self) -> Result<&'a Selector, Fault> {
        match self.next() {
            Arg::Selector(selector) => Ok(selector),
            other => Err(misfit(other)),
        }
    }

    fn who(&mut self) -> Result<Who, Fault> {
        let selector = self.selector()?;
        self.compiler.who(selector)
    }

    fn place(&mut self) -> Result<Place, Fault> {
        let selector = self.selector()?;
        self.compiler.place(selector)
    }

    fn team(&mut self) -> Result<TeamRef, Fault> {
        let selector = self.selector()?;
        self.compiler.team(selector)
    }

    fn value(&mut self) -> Result<Value, Fault> {
        let arg = self.next();
        self.compiler.value_arg(arg)
    }

    fn counter(&mut self) -> Result<CounterRef, Fault> {
        match self.next() {
            Arg::Counter(counter) => self.compiler.counter(counter),
            other => Err(misfit(other)),
        }
    }

    fn name(&mut self) -> Result<&'a str, Fault> {
        match self.next() {
            Arg::Name(name) => Ok(name),
            other => Err(misfit(other)),
        }
    }

    fn abilities(&mut self) -> Result<Vec<String>, Fault> {
        match self.next() {
            Arg::Names(names) => names.iter().map(|name| self.compiler.ability(name)).collect(),
            other => Err(misfit(other)),
        }
    }

    fn amount(&mut self) -> Result<Amount, Fault> {
        match self.next() {
            Arg::Amount(amount) => self.compiler.amount(amount),
            other => Err(misfit(other)),
        }
    }

    /// The `N` of a form that names its unit.
    fn amount_of(&mut self, unit: TimeUnit) -> Result<Duration, Fault> {
        match self.next() {
            Arg::Amount(amount) => self.compiler.duration(&Time { amount: amount.clone(), unit }),
            other => Err(misfit(other)),
        }
    }

    fn time(&mut self) -> Result<Duration, Fault> {
        let arg = self.next();
        self.compiler.time_arg(arg)
    }

    fn optional_time(&mut self) -> Result<Option<Duration>, Fault> {
        if self.is_absent() { Ok(None) } else { self.time().map(Some) }
    }

    fn comparison(&mut self) -> Result<Comparison, Fault> {
        match self.next() {
            Arg::Comparison(comparison) => Ok(*comparison),
            other => Err(misfit(other)),
        }
    }

    fn condition(&mut self) -> Result<Box<Condition>, Fault> {
        let arg = self.next();
        let Arg::Condition(sentence) = arg else { return Err(misfit(arg)) };
        match compile_as_read(self.compiler, sentence)? {
            Compiled::If(condition) => Ok(Box::new(condition)),
            Compiled::When(_) | Compiled::Do(_) => Err(misfit(arg)),
        }
    }

    /// If the designer has called something `free`, then `it is free` asks whether it is that.
    fn is_free(&mut self) -> Result<Condition, Fault> {
        let tag = match self.compiler.vocabulary.meaning(Role::Who, "free") {
            Some(Meaning::Kind(kind)) => Tag::Kind(kind),
            Some(Meaning::Team(team)) => Tag::Team(team),
            Some(_) => Tag::Name(name_tag("free")),
            None => return Ok(Condition::IsFree(self.place()?)),
        };
        Ok(Condition::Is(self.who()?, Who::Tagged(tag)))
    }

    fn plain_text(&mut self) -> Result<String, Fault> {
        match self.next() {
            Arg::Text(text) => Ok(text.clone()),
            other => Err(misfit(other)),
        }
    }

    fn text(&mut self) -> Result<Text, Fault> {
        let source = self.plain_text()?;
        Ok(self.compiler.text(&source))
    }
}
