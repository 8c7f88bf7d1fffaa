//! What all the evaluators share: the game, the pronouns and the dice.

use rustc_hash::FxHashMap;

use crate::hex::Hex;
use crate::logic::{TeamId, Value};
use crate::sim::ids::UnitId;
use crate::sim::state::{Context, GameState, Mode, Piece};

pub(in crate::sim) struct Evaluator<'a> {
    pub(super) game: &'a GameState,
    pub(super) context: Context,
    /// With none, no chance comes up, and what is random takes a middling value.
    dice: Option<fastrand::Rng>,
    /// Whether anything was left to chance.
    pub has_rolled: bool,
    /// Roughly the pieces and cells that it has dealt with.
    pub work: usize,
    /// Units that are taken to stand on other cells, to ask what could be done from there.
    assumed: Vec<(UnitId, Hex)>,
    pub(super) tally: FxHashMap<Value, i64>,
    /// The two sides of the last comparison, for the play-test log.
    pub last_numbers: Option<(i64, i64)>,
}

/// Evaluates something as part of the game: its dice are rolled, and its triggers' work is counted.
pub(in crate::sim) fn evaluate<T>(
    game: &mut GameState,
    context: Context,
    task: impl FnOnce(&mut Evaluator<'_>) -> T,
) -> T {
    let tally = std::mem::take(&mut game.story.tally);
    let mut evaluator = Evaluator::without_dice(game, context);
    evaluator.tally = tally;
    if game.mode != Mode::Preview {
        evaluator.dice = Some(game.rng.clone());
    }
    let result = task(&mut evaluator);

    let Evaluator { dice, has_rolled, work, tally, .. } = evaluator;
    game.story.tally = tally;
    game.story.work += work;
    game.has_met_chance |= has_rolled;
    if let Some(dice) = dice.filter(|_| has_rolled) {
        game.rng = dice;
        // Taking a move back would let the player roll again.
        game.commit_moves();
    }
    result
}

impl<'a> Evaluator<'a> {
    /// For what is only shown or weighed.
    pub fn without_dice(game: &'a GameState, context: Context) -> Self {
        Self {
            game,
            context,
            dice: None,
            has_rolled: false,
            work: 0,
            assumed: Vec::new(),
            tally: FxHashMap::default(),
            last_numbers: None,
        }
    }

    /// For whether an action can be used. The answer must be the same when it is shown and when it is
    /// acted on, so these dice follow from the game's, and leave those as they are.
    pub fn with_steady_dice(game: &'a GameState, context: Context) -> Self {
        let dice = fastrand::Rng::with_seed(!game.rng.get_seed() ^ u64::from(game.story.round));
        Self { dice: Some(dice), ..Self::without_dice(game, context) }
    }

    pub fn assuming(mut self, unit: UnitId, cell: Hex) -> Self {
        self.assumed.push((unit, cell));
        self
    }

    /// A number from 0 to just below `count`, or `None` with no dice.
    pub(super) fn roll(&mut self, count: u64) -> Option<u64> {
        self.has_rolled = true;
        let dice = self.dice.as_mut()?;
        // Recorded games drew their chances as 32-bit numbers.
        Some(match u32::try_from(count) {
            Ok(count) => dice.u32(0..count).into(),
            Err(_) => dice.u64(0..count),
        })
    }

    /// One of several, at random.
    pub(super) fn pick<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        let index = if all.len() > 1 { self.roll(all.len() as u64).unwrap_or(0) } else { 0 };
        all.get(index as usize).copied()
    }

    /// A piece as it is now or, if it has gone, as it last was.
    pub(super) fn refreshed(&self, piece: Piece) -> Piece {
        let mut piece = self.game.piece(piece.id).unwrap_or(piece);
        if let Some(&(_, cell)) = self.assumed.iter().find(|(id, _)| *id == piece.id) {
            piece.cell = cell;
        }
        piece
    }

    pub(super) fn this(&self) -> Option<Piece> {
        self.context.this.map(|piece| self.refreshed(piece))
    }

    pub(super) fn it(&self) -> Option<Piece> {
        self.context.it.map(|piece| self.refreshed(piece))
    }

    /// The team whose action it is, or whose turn. In real time, it is that of whoever set the
    /// trigger off, or else the player's.
    pub fn acting_team(&self) -> TeamId {
        let by_turn = self.game.turns.as_ref().map(|turns| turns.team);
        let team = self.context.team.or(by_turn).or_else(|| self.it()?.team);
        team.unwrap_or(TeamId::PLAYER)
    }
}
