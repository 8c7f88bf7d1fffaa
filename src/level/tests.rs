use super::*;
use crate::hex::HexMap;

/// Paints with a terrain named in the palette.
pub(crate) fn paint(level: &mut Level, cells: impl IntoIterator<Item = Hex>, terrain: &str) {
    let id = level.terrain_named(terrain).unwrap();
    level.paint(cells, Some(id)).unwrap();
}

/// A hexagon of grass about the origin.
pub(crate) fn meadow(radius: u32) -> Level {
    let mut level = Level::with_standard_terrains();
    paint(&mut level, Hex::ZERO.within(radius), "grass");
    level
}

pub(crate) fn random_cell(rng: &mut fastrand::Rng, span: i32) -> Hex {
    Hex::new(rng.i32(-span..=span), rng.i32(-span..=span))
}

/// One of the standard terrains, or sea.
pub(crate) fn random_terrain(rng: &mut fastrand::Rng) -> Cell {
    rng.u8(0..8).checked_sub(1).map(|slot| TerrainId::from_slot(slot.into()))
}

#[test]
fn cells_changes_and_bounds_agree_with_a_plain_map() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut level = Level::with_standard_terrains();
    let mut model = HexMap::default();
    for _ in 0..200 {
        let earlier = level.clone();
        let earlier_model = model.clone();
        let cells = random_cell(&mut rng, 150).within(3);
        let terrain = random_terrain(&mut rng);
        let cells: Vec<Hex> = cells.collect();
        level.paint(cells.clone(), terrain).unwrap();
        for &cell in &cells {
            match terrain {
                Some(id) => model.insert(cell, id),
                None => model.remove(&cell),
            };
        }
        assert_eq!(level.cell_count(), model.len());
        let changed = cells.iter().filter(|cell| earlier_model.get(cell) != model.get(cell));
        assert_eq!(level.cells.changes(&earlier.cells).count(), changed.count());
        let centers = || model.keys().map(|cell| cell.center());
        let bounds = centers().reduce(|a, b| a.min(b)).zip(centers().reduce(|a, b| a.max(b)));
        assert_eq!(level.cells.bounds(DVec2::X), bounds);
    }
    assert_eq!(level.cells.iter().collect::<HexMap<_>>(), model);
}

#[test]
fn painting_a_cell_with_what_it_has_copies_nothing() {
    let mut level = meadow(3);
    let earlier = level.clone();
    paint(&mut level, Hex::ZERO.within(3), "grass");
    level.paint([Hex::new(900, 900)], None).unwrap();
    assert!(level.is_clone_of(&earlier));
}

#[test]
fn memory_follows_the_cells_and_not_the_distance_between_them() {
    let mut level = meadow(0);
    let far = [Hex::new(Hex::LIMIT, -Hex::LIMIT), Hex::new(-Hex::LIMIT, Hex::LIMIT)];
    paint(&mut level, far, "sand");
    assert_eq!(level.cells.chunk_count(), 3);
    level.paint(far, None).unwrap();
    assert_eq!(level.cells.chunk_count(), 1);
}

#[test]
fn limits_are_named() {
    let mut level = meadow(0);
    let grass = level.terrain_named("grass");
    assert_eq!(level.paint([Hex::new(Hex::LIMIT + 1, 0)], grass), Err(OUT_OF_RANGE));
    assert_eq!(level.cells.chunk_count(), 1);
    let mut add = |number| level.add_terrain(Terrain::new(format!("t{number}"), [0; 3]));
    let refusal = (0..).find_map(|number| add(number).err()).unwrap();
    assert!(refusal.to_string().contains("4,096 terrains"));
    assert_eq!(level.terrains().count(), MAX_TERRAINS);
}
