use super::*;

#[test]
fn a_rectangle_is_whole_columns_and_rows() {
    let mut user = User::on_empty_sea();
    user.drag(Tool::Rectangle, Hex::from_offset(-2, 1), Hex::from_offset(4, 5)).unwrap();
    let wanted = (-2..=4).flat_map(|column| (1..=5).map(move |row| Hex::from_offset(column, row)));
    assert_eq!((user.cells("grass"), user.undo_all()), (wanted.collect(), 1));
}

#[test]
fn a_unit_that_is_dragged_leaves_its_ground_where_it_was() {
    let mut level = meadow(4);
    level.set_unit(Hex::ZERO, Some(Unit::new("imp", Direction::S))).unwrap();
    let mut user = User::with(level.clone());
    user.drag(Tool::Select, Hex::ZERO, Hex::new(2, 0)).unwrap();
    assert_eq!(Vec::from_iter(user.editor.level().piece_cells()), [Hex::new(2, 0)]);
    assert!(user.editor.level().cells().eq(level.cells()));
}

#[test]
fn a_fill_stays_inside_a_selection_even_over_open_sea() {
    let mut user = User::on_empty_sea();
    assert!(user.drag(Tool::Fill, Hex::ZERO, Hex::ZERO).is_err());
    user.drag(Tool::Select, Hex::from_offset(0, 0), Hex::from_offset(4, 4)).unwrap();
    user.click(Tool::Fill, Hex::from_offset(2, 2));
    let cells = user.cells("grass");
    let is_inside = |(column, row): (i32, i32)| (0..=4).contains(&column) && (0..=4).contains(&row);
    assert!(cells.len() > 20 && cells.iter().all(|cell| is_inside(cell.to_offset())));
}

#[test]
fn symmetry_places_units_and_things_too() {
    let mut user = User::with(meadow(6));
    user.tools.symmetry = Symmetry::ALL[4];
    let stamps = [Stamp::Unit(Unit::new("imp", Direction::S)), Stamp::Thing(Thing::new("coin"))];
    for (stamp, r) in stamps.into_iter().zip([-2, -4]) {
        user.tools.stamp = stamp;
        user.click(Tool::Piece, Hex::new(0, r));
    }
    let level = user.editor.level();
    assert_eq!((level.units.len(), level.things.len()), (6, 6));
    assert!(level.units().all(|(cell, unit)| cell + unit.facing.step() * 2 == Hex::ZERO));
}
