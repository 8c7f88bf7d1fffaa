use super::grid::Grid;
use super::pathfinder::PathError;
use super::search::{Ending, MAX_BUDGET, Search};
use crate::hex::Hex;
use crate::level::{Level, Mover};

/// The cheapest cost from one cell to all around it: a movement range, or a map for many chasers.
///
/// ```
/// use hexisle::hex::Hex;
/// use hexisle::level::{Level, Mover};
/// use hexisle::nav::CostField;
///
/// // Open sea costs 4 a cell, so a budget of 9 buys two steps.
/// let mut range = CostField::new(Mover::Sail);
/// range.fill(&Level::new(), Hex::ZERO, 9);
/// assert_eq!(range.cells().count(), 19);
/// assert_eq!(range.cost(Hex::new(0, 2)), Some(8));
/// ```
pub struct CostField {
    grid: Grid,
    search: Search,
    max_cost: u32,
    budget: u32,
}

impl CostField {
    /// An empty field with a budget of 1,000,000 cells.
    pub fn new(mover: Mover) -> Self {
        let grid = Grid::new(&Level::new(), mover);
        Self { grid, search: Search::new(), max_cost: 0, budget: 1_000_000 }
    }

    /// Makes a fill stop once it has spread from this many cells, at most 16,777,216.
    pub fn with_budget(mut self, cells: u32) -> Self {
        self.set_budget(cells);
        self
    }

    pub(crate) fn set_budget(&mut self, cells: u32) {
        self.budget = cells.min(MAX_BUDGET);
    }

    /// Replaces the field with the cells that cost at most `max_cost` from `from`, cheapest first
    /// until the budget runs out. The start is free, whatever it is painted with.
    pub fn fill(&mut self, level: &Level, from: Hex, max_cost: u32) {
        let _ = self.try_fill(level, from, max_cost);
    }

    /// Like [`CostField::fill`], but says if the budget ran out. The field then holds the nearest cells.
    ///
    /// ```
    /// use hexisle::hex::Hex;
    /// use hexisle::level::{Level, Mover};
    /// use hexisle::nav::{CostField, PathError};
    ///
    /// let mut field = CostField::new(Mover::Sail).with_budget(100);
    /// assert_eq!(field.try_fill(&Level::new(), Hex::ZERO, 9), Ok(()));
    /// assert_eq!(field.try_fill(&Level::new(), Hex::ZERO, 900), Err(PathError::TooFar));
    /// ```
    pub fn try_fill(&mut self, level: &Level, from: Hex, max_cost: u32) -> Result<(), PathError> {
        self.grid.sync(level);
        self.max_cost = max_cost;
        // Far enough out to overflow, a start leaves the field empty.
        let sources = if from.in_range() { &[from][..] } else { &[] };
        self.search.start(&mut self.grid, sources, 0);
        let ending =
            self.search.run(&mut self.grid, self.budget, |_, _, _| 0, |_, paid| paid >= max_cost);
        if ending == Ending::OverBudget || !from.in_range() {
            Err(PathError::TooFar)
        } else {
            Ok(())
        }
    }

    /// The cheapest cost to a cell, if it is in the field.
    pub fn cost(&self, cell: Hex) -> Option<u32> {
        // A cell's first cost is final: it is first touched from its cheapest neighbour.
        self.grid.paid_at(cell).filter(|&paid| paid <= self.max_cost)
    }

    /// Every cell in the field with its cost, in no set order.
    pub fn cells(&self) -> impl Iterator<Item = (Hex, u32)> {
        let within = self.grid.reached().filter(|&(_, paid)| paid <= self.max_cost);
        within.map(|(node, paid)| (self.grid.cell(node), paid))
    }
}
