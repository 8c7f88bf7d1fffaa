//! Which units and things a WHO stands for.

use super::evaluator::Evaluator;
use super::sets::{CellSet, PieceSet, cells_within};
use crate::hex::Hex;
use crate::logic::{Tag, TeamId, TeamRef, Who};
use crate::sim::state::Piece;
use crate::sorting::Sorting;

impl<'a> Evaluator<'a> {
    /// Those that are still there: the units in the order of their ids, and then the things.
    pub fn pieces(&mut self, who: &Who) -> Vec<Piece> {
        let set = self.piece_set(who);
        let pieces = self.list_pieces(&set);
        self.work += pieces.len();
        pieces
    }

    /// Like [`Evaluator::pieces`], but `it` and `this` count even when they have gone.
    pub fn pieces_even_if_gone(&mut self, who: &Who) -> Vec<Piece> {
        match who {
            Who::It => self.it().into_iter().collect(),
            Who::This => self.this().into_iter().collect(),
            _ => self.pieces(who),
        }
    }

    /// Whether a WHO speaks of a piece, which may have gone.
    pub fn includes(&mut self, who: &Who, piece: Piece) -> bool {
        match who {
            Who::It => self.context.it.is_some_and(|it| it.id == piece.id),
            Who::This => self.context.this.is_some_and(|this| this.id == piece.id),
            Who::In(who, place) => self.includes(who, piece) && self.is_in(place, piece.cell),
            Who::Tagged(_)
            | Who::Leader
            | Who::Foe
            | Who::Ally
            | Who::Target
            | Who::Nearest(_)
            | Who::Random(_) => {
                let set = self.piece_set(who);
                self.has_piece(&set, piece)
            }
        }
    }

    /// The team that `for` or `give … to` names.
    pub fn team(&mut self, team: &TeamRef) -> Option<TeamId> {
        match team {
            TeamRef::Named(team) | TeamRef::Of(Who::Tagged(Tag::Team(team))) => Some(*team),
            TeamRef::Of(who) => self.pieces_even_if_gone(who).iter().find_map(|piece| piece.team),
        }
    }

    pub(super) fn piece_set(&mut self, who: &Who) -> PieceSet<'a> {
        let game = self.game;
        let one = |piece: Option<Piece>| {
            PieceSet::Listed(piece.filter(|&piece| game.is_present(piece)).into_iter().collect())
        };
        match who {
            Who::Tagged(tag) => PieceSet::Tagged(*tag),
            Who::It => one(self.it()),
            Who::This => one(self.this()),
            Who::Leader => one(game.leader().and_then(|id| game.piece(id))),
            Who::Foe => self.side(true),
            Who::Ally => self.side(false),
            Who::Target => one(self.context.target.and_then(|cell| self.piece_aimed_at(cell))),
            Who::In(who, place) => {
                let pieces = self.piece_set(who);
                PieceSet::In(Box::new(pieces), Box::new(self.cell_set(place)))
            }
            Who::Nearest(who) => one(self.nearest_piece(who)),
            Who::Random(who) => {
                let all = self.pieces(who);
                one(self.pick(&all))
            }
        }
    }

    /// The unit on a cell, or else the thing.
    fn piece_aimed_at(&self, cell: Hex) -> Option<Piece> {
        self.game.unit_on(cell).or_else(|| Some(self.game.ground.things.at(cell)?.piece()))
    }

    /// Foes and allies are as seen from `this`, or else from `it`, or else from the acting team.
    fn side(&self, are_foes: bool) -> PieceSet<'a> {
        for piece in [self.this(), self.it()].into_iter().flatten() {
            if let Some(team) = piece.team {
                return PieceSet::Side { of: team, are_foes, but: Some(piece.id) };
            }
        }
        PieceSet::Side { of: self.acting_team(), are_foes, but: None }
    }

    /// What `nearest` is measured from: `this`, or else `it`, or else the target or the leader.
    pub(super) fn origin(&self) -> Option<Hex> {
        let leader = || self.game.piece(self.game.leader()?);
        let pronoun = self.this().or(self.it()).map(|piece| piece.cell);
        pronoun.or(self.context.target).or_else(|| Some(leader()?.cell))
    }

    /// Nobody is nearest to themselves. Of several that are as near, it is the first.
    pub(super) fn nearest_piece(&mut self, who: &Who) -> Option<Piece> {
        let origin = self.origin().unwrap_or(Hex::ZERO);
        let own_id = self.this().or(self.it()).map(|piece| piece.id);
        self.nearest_pieces(who, origin, 1, &|piece| Some(piece.id) != own_id).pop()
    }

    /// Up to `count` of those that are wanted, nearest first.
    pub fn nearest_pieces(
        &mut self,
        who: &Who,
        origin: Hex,
        count: usize,
        is_wanted: &dyn Fn(Piece) -> bool,
    ) -> Vec<Piece> {
        let set = self.piece_set(who);
        let mut pieces = Vec::new();
        // Most searches end nearby, so ever larger circles are tried before the whole set.
        for radius in [2, 6, 18, u32::MAX] {
            let takes_all = self.most_pieces(&set) <= cells_within(radius);
            pieces = if takes_all {
                self.list_pieces(&set)
            } else {
                let inner = Box::new(CellSet::Listed(vec![origin]));
                self.list_pieces_in(&set, &CellSet::Near { inner, radius, has_inner: true })
            };
            self.work += pieces.len();
            pieces.retain(|&piece| is_wanted(piece));
            if takes_all || pieces.len() >= count {
                break;
            }
        }
        pieces.sort_on(|piece| piece.cell.distance(origin));
        pieces.truncate(count);
        pieces
    }
}
