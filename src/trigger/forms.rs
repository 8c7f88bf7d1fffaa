//! Every form that a sentence can take.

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

macro_rules! forms {
    ($($clause:ident { $($form:ident = $pattern:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Form { $($($form,)*)* }

        impl Form {
            pub const ALL: &[Self] = &[$($(Self::$form,)*)*];

            pub fn clause(self) -> Clause {
                match self { $($(Self::$form)|* => Clause::$clause,)* }
            }

            /// As the manual writes it: capitals for what varies, and brackets round what is optional.
            pub fn pattern(self) -> &'static str {
                match self { $($(Self::$form => $pattern,)*)* }
            }
        }
    };
}

forms! {
    When {
        Start = "start",
        Enters = "WHO enters PLACE",
        Leaves = "WHO leaves PLACE",
        Touches = "WHO touches WHO",
        Sees = "WHO sees WHO",
        IsHit = "WHO is hit",
        Dies = "WHO dies",
        AfterSeconds = "after N seconds",
        EverySeconds = "every N seconds",
        AfterTurns = "after N turns",
        EveryTurns = "every N turns",
    }
    If {
        Compare = "VALUE = VALUE",
        Chance = "chance N%",
    }
    Do {
        Say = "say TEXT",
        Objective = "objective TEXT",
        Set = "set COUNTER to VALUE",
        Add = "add VALUE to COUNTER",
        Spawn = "spawn [N] KIND at PLACE [for TEAM]",
        Remove = "remove WHO",
        Move = "move WHO to PLACE",
        Send = "send WHO to PLACE",
        Heal = "heal WHO by VALUE",
        Hurt = "hurt WHO by VALUE",
        Turn = "turn WHO into KIND",
        Give = "give WHO to TEAM",
        Paint = "paint PLACE with TERRAIN",
        Reveal = "reveal PLACE",
        Play = "play SOUND",
        GoTo = "go to FILE",
        Win = "win",
        Lose = "lose",
    }
}

/// What may stand at one place in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Who,
    Place,
    Value,
    Counter,
    Kind,
    Team,
    Terrain,
    Number,
    Comparison,
    /// This and the next two take the rest of the sentence.
    Text,
    Sound,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Word(&'static str),
    Slot(Slot),
    /// With the word that introduces it, if any.
    Optional(Option<&'static str>, Slot),
}

impl Form {
    pub fn pieces(self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for word in self.pattern().split(' ') {
            pieces.push(match word {
                "WHO" => Piece::Slot(Slot::Who),
                "PLACE" => Piece::Slot(Slot::Place),
                "VALUE" => Piece::Slot(Slot::Value),
                "COUNTER" => Piece::Slot(Slot::Counter),
                "KIND" => Piece::Slot(Slot::Kind),
                "TEAM" => Piece::Slot(Slot::Team),
                "TERRAIN" => Piece::Slot(Slot::Terrain),
                "TEXT" => Piece::Slot(Slot::Text),
                "SOUND" => Piece::Slot(Slot::Sound),
                "FILE" => Piece::Slot(Slot::File),
                "=" => Piece::Slot(Slot::Comparison),
                "N" | "N%" => Piece::Slot(Slot::Number),
                "[N]" => Piece::Optional(None, Slot::Number),
                "[for" => continue,
                "TEAM]" => Piece::Optional(Some("for"), Slot::Team),
                word => Piece::Word(word),
            });
            pieces.extend((word == "N%").then_some(Piece::Word("%")));
        }
        pieces
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        self.pieces().into_iter().filter_map(|piece| match piece {
            Piece::Word(_) => None,
            Piece::Slot(slot) | Piece::Optional(_, slot) => Some(slot),
        })
    }

    /// Why this form's `N` cannot be `number`, if it cannot.
    pub fn objection_to(self, number: f64) -> Option<&'static str> {
        let whole =
            |least: f64, most: f64| number.fract() == 0.0 && (least..=most).contains(&number);
        let (fits, limits) = match self {
            Self::Chance => ((0.0..=100.0).contains(&number), "a chance is from 0% to 100%"),
            Self::Spawn => (whole(0.0, 1e9), "a number to spawn is whole, and 0 or more"),
            Self::AfterTurns => (whole(0.0, 1e6), "turns are a whole number from 0 to 1,000,000"),
            Self::EveryTurns => (whole(1.0, 1e6), "turns are a whole number from 1 to 1,000,000"),
            Self::AfterSeconds => {
                ((0.0..=1e6).contains(&number), "seconds are from 0 to 1,000,000")
            }
            _ => (number > 0.0 && number <= 1e6, "seconds are above 0, and at most 1,000,000"),
        };
        (!fits).then_some(limits)
    }
}
