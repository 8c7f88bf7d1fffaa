//! What each sentence means.
//!
//! A level's and its rules' sentences are compiled once, into the typed enums here, with every name
//! looked up. The game, the design checks and the bot all match on those enums with no wildcard arm.
//! So a new sentence does not compile until each of them has said what to do with it.

mod compile_phrases;
mod compile_sentences;
mod ids;
mod phrases;
mod pronouns;
mod rule;
mod rulebook;
mod sentences;
mod vocabulary;

pub(crate) use compile_phrases::{Mentions, Wording, far_place};
pub(crate) use ids::{CounterId, RuleId, Tag, TeamId, name_tag};
pub(crate) use phrases::{
    Amount, CounterRef, Duration, Place, Stat, TeamRef, Text, TextPiece, Value, Who,
};
pub(crate) use pronouns::Party;
pub(crate) use rule::{Origin, Rule, Usage};
pub(crate) use rulebook::Rulebook;
pub(crate) use sentences::{Action, Change, Condition, When};
pub(crate) use vocabulary::{Meaning, Vocabulary};
