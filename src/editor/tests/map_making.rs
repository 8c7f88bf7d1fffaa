use super::*;

#[test]
fn a_rectangle_is_whole_columns_and_rows() {
    let mut desk = Desk::on_empty_sea();
    desk.drag(Tool::Rectangle, Hex::from_offset(-2, 1), Hex::from_offset(4, 5)).unwrap();
    let wanted = (-2..=4).flat_map(|column| (1..=5).map(move |row| Hex::from_offset(column, row)));
    assert_eq!((desk.cells("grass"), desk.undo_all()), (wanted.collect(), 1));
}

#[test]
fn a_unit_that_is_dragged_leaves_its_ground_where_it_was() {
    let mut level = meadow(4);
    level.set_unit(Hex::ZERO, Some(Unit::new("imp", Direction::S))).unwrap();
    let mut desk = Desk::with(level.clone());
    desk.drag(Tool::Select, Hex::ZERO, Hex::new(2, 0)).unwrap();
    assert_eq!(Vec::from_iter(desk.editor.level().piece_cells()), [Hex::new(2, 0)]);
    assert!(desk.editor.level().cells().eq(level.cells()));
}

#[test]
fn a_fill_stays_inside_a_selection_even_over_open_sea() {
    let mut desk = Desk::on_empty_sea();
    assert!(desk.drag(Tool::Fill, Hex::ZERO, Hex::ZERO).is_err());
    desk.drag(Tool::Select, Hex::from_offset(0, 0), Hex::from_offset(4, 4)).unwrap();
    desk.click(Tool::Fill, Hex::from_offset(2, 2));
    let cells = desk.cells("grass");
    let is_inside = |(column, row): (i32, i32)| (0..=4).contains(&column) && (0..=4).contains(&row);
    assert!(cells.len() > 20 && cells.iter().all(|cell| is_inside(cell.to_offset())));
}

#[test]
fn symmetry_places_units_and_things_too() {
    let mut desk = Desk::with(meadow(6));
    desk.tools.symmetry = Symmetry::ALL[4];
    let stamps = [Stamp::Unit(Unit::new("imp", Direction::S)), Stamp::Thing(Thing::new("coin"))];
    for (stamp, r) in stamps.into_iter().zip([-2, -4]) {
        desk.tools.stamp = stamp;
        desk.click(Tool::Piece, Hex::new(0, r));
    }
    let level = desk.editor.level();
    assert_eq!((level.units.len(), level.things.len()), (6, 6));
    assert!(level.units().all(|(cell, unit)| cell + unit.facing.step() * 2 == Hex::ZERO));
}
