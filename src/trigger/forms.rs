//! Every form that a sentence can take.

use std::sync::LazyLock;

/// The part of a trigger that a sentence belongs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    When,
    If,
    Do,
}

impl Clause {
    pub const ALL: [Self; 3] = [Self::When, Self::If, Self::Do];

    pub fn key(self) -> &'static str {
        match self {
            Self::When => "when",
            Self::If => "if",
            Self::Do => "do",
        }
    }

    pub fn forms(self) -> impl Iterator<Item = Form> {
        Form::ALL.iter().copied().filter(move |form| form.clause() == self)
    }
}

/// Declares `Form` from rows of `Name = "pattern" since FORMAT`, grouped by clause.
macro_rules! forms {
    ($($clause:ident { $($form:ident = $pattern:literal since $format:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Form { $($($form,)*)* }

        impl Form {
            pub const ALL: &[Self] = &[$($(Self::$form,)*)*];

            pub fn clause(self) -> Clause {
                match self { $($(Self::$form)|* => Clause::$clause,)* }
            }

            /// As the manual writes it: capitals for what varies, and [ ] round what is optional.
            pub fn pattern(self) -> &'static str {
                match self { $($(Self::$form => $pattern,)*)* }
            }

            /// The first file format that has it.
            pub fn since_format(self) -> u32 {
                match self { $($(Self::$form => $format,)*)* }
            }
        }
    };
}

// The parser tries the forms of a clause in this order.
forms! {
    When {
        Start = "start" since 2,
        Enters = "WHO enters PLACE" since 2,
        Leaves = "WHO leaves PLACE" since 2,
        Steps = "WHO steps" since 3,
        Touches = "WHO touches WHO" since 2,
        Bumps = "WHO bumps PLACE" since 3,
        Sees = "WHO sees WHO" since 2,
        BeforeHit = "before WHO is hit" since 3,
        IsHit = "WHO is hit" since 2,
        Attacks = "WHO attacks WHO" since 3,
        Dies = "WHO dies" since 2,
        Kills = "WHO kills WHO" since 3,
        TurnStarts = "turn of WHO starts" since 3,
        TurnEnds = "turn of WHO ends" since 3,
        AfterSeconds = "after N seconds" since 2,
        EverySeconds = "every N seconds" since 2,
        AfterTurns = "after N turns" since 2,
        EveryTurns = "every N turns" since 2,
    }
    If {
        Compare = "VALUE = VALUE" since 2,
        Chance = "chance N%" since 2,
        IsFree = "PLACE is free" since 3,
        IsIn = "WHO is in PLACE" since 3,
        Is = "WHO is WHO" since 3,
        CanSee = "WHO can see PLACE" since 3,
        Not = "not CONDITION" since 3,
        And = "CONDITION and CONDITION" since 3,
        Or = "CONDITION or CONDITION" since 3,
    }
    Do {
        Say = "say TEXT" since 2,
        Objective = "objective TEXT" since 2,
        PointTo = "point to PLACE as TEXT" since 3,
        Set = "set COUNTER to VALUE [for TIME]" since 2,
        Add = "add VALUE to COUNTER [for TIME]" since 2,
        Take = "take VALUE from COUNTER [for TIME]" since 3,
        Spawn = "spawn [N] KIND at PLACE [for TEAM]" since 2,
        Remove = "remove WHO" since 2,
        Move = "move WHO to PLACE" since 2,
        Push = "push WHO from PLACE" since 3,
        Send = "send WHO to PLACE" since 2,
        Stop = "stop WHO" since 3,
        Face = "face WHO toward PLACE" since 3,
        Heal = "heal WHO by VALUE" since 2,
        Hurt = "hurt WHO by VALUE" since 2,
        Cancel = "cancel" since 3,
        Turn = "turn WHO into KIND" since 2,
        Give = "give WHO to TEAM" since 2,
        Make = "make WHO use NAME [on PLACE]" since 3,
        Offer = "offer NAME, NAME…" since 3,
        EndTurn = "end turn" since 3,
        Delay = "delay WHO" since 3,
        WaitSeconds = "wait N seconds" since 3,
        WaitTurns = "wait N turns" since 3,
        Paint = "paint PLACE with TERRAIN" since 2,
        Reveal = "reveal PLACE" since 2,
        Warn = "warn of PLACE for TIME" since 3,
        LookAt = "look at PLACE" since 3,
        Shake = "shake" since 3,
        Play = "play SOUND" since 2,
        Says = "WHO says TEXT" since 3,
        GoTo = "go to FILE" since 2,
        Travel = "travel to PLACE in FILE" since 3,
        Win = "win" since 2,
        Lose = "lose" since 2,
    }
}

/// What may stand at one place in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Who,
    Place,
    /// A place in another level, whose names are not this level's.
    FarPlace,
    Value,
    Counter,
    Kind,
    Team,
    Terrain,
    /// The name of an attack or an action.
    Ability,
    /// Such names, with commas between them.
    Abilities,
    /// A number that may have a fraction, or a VALUE.
    Amount,
    Time,
    Comparison,
    Condition,
    /// This and the next two take the rest of the sentence.
    Text,
    Sound,
    File,
}

/// One part of a form's pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Word(&'static str),
    Slot(Slot),
    /// With the word that introduces it, if any.
    Optional(Option<&'static str>, Slot),
}

impl Form {
    pub fn parts(self) -> &'static [Part] {
        static ALL_PARTS: LazyLock<Vec<Vec<Part>>> =
            LazyLock::new(|| Form::ALL.iter().map(|form| form.read_pattern()).collect());
        &ALL_PARTS[self as usize]
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        self.parts().iter().filter_map(|part| match *part {
            Part::Word(_) => None,
            Part::Slot(slot) | Part::Optional(_, slot) => Some(slot),
        })
    }

    fn read_pattern(self) -> Vec<Part> {
        let mut parts = Vec::new();
        let mut words = self.pattern().split(' ');
        while let Some(word) = words.next() {
            match word {
                "[N]" => parts.push(Part::Optional(None, Slot::Amount)),
                "N%" => parts.extend([Part::Slot(Slot::Amount), Part::Word("%")]),
                "NAME," => {
                    words.next();
                    parts.push(Part::Slot(Slot::Abilities));
                }
                "PLACE" if self == Self::Travel => parts.push(Part::Slot(Slot::FarPlace)),
                _ if word.starts_with('[') => {
                    let slot_word = words.next().unwrap_or_default().trim_end_matches(']');
                    if let Some(slot) = slot_called(slot_word) {
                        parts.push(Part::Optional(Some(&word[1..]), slot));
                    }
                }
                _ => parts.push(slot_called(word).map_or(Part::Word(word), Part::Slot)),
            }
        }
        parts
    }

    /// Why this form's `N` cannot be `number`, if it cannot.
    pub fn objection_to(self, number: f64) -> Option<&'static str> {
        let is_from_to = |least: f64, most: f64| (least..=most).contains(&number);
        let is_whole = number.fract() == 0.0;
        let (fits, limits) = match self {
            Self::Chance => (is_from_to(0.0, 100.0), "a chance is from 0% to 100%"),
            Self::Spawn => {
                (is_whole && is_from_to(0.0, 1e9), "a number to spawn is whole, and 0 or more")
            }
            Self::AfterTurns | Self::WaitTurns => {
                (is_whole && is_from_to(0.0, 1e6), "turns are a whole number from 0 to 1,000,000")
            }
            Self::EveryTurns => {
                (is_whole && is_from_to(1.0, 1e6), "turns are a whole number from 1 to 1,000,000")
            }
            Self::AfterSeconds | Self::WaitSeconds => {
                (is_from_to(0.0, 1e6), "seconds are from 0 to 1,000,000")
            }
            _ => (number > 0.0 && number <= 1e6, "seconds are above 0, and at most 1,000,000"),
        };
        if fits { None } else { Some(limits) }
    }
}

fn slot_called(word: &str) -> Option<Slot> {
    Some(match word {
        "WHO" => Slot::Who,
        "PLACE" => Slot::Place,
        "VALUE" => Slot::Value,
        "COUNTER" => Slot::Counter,
        "KIND" => Slot::Kind,
        "TEAM" => Slot::Team,
        "TERRAIN" => Slot::Terrain,
        "NAME" => Slot::Ability,
        "N" => Slot::Amount,
        "TIME" => Slot::Time,
        "=" => Slot::Comparison,
        "CONDITION" => Slot::Condition,
        "TEXT" => Slot::Text,
        "SOUND" => Slot::Sound,
        "FILE" => Slot::File,
        _ => return None,
    })
}
