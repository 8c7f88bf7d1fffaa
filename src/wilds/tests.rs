use super::*;
use crate::formats::builtin_rules;
use crate::hex::Hex;
use crate::level::{Level, locate};
use crate::rules::KindId;

fn sea(seed: u64) -> Level {
    let mut level = Level::new();
    level.settings.islands = Some(seed);
    with_terrains(&level, &builtin_rules())
}

#[test]
fn an_island_stays_in_its_plot_and_follows_from_the_seed_and_the_place() {
    let rules = builtin_rules();
    let plots = Vec::from_iter(plots_around(Hex::new(-900, 40), 6));
    let sites = |seed| Vec::from_iter(plots.iter().map(|&plot| Site::of(plot, &sea(seed), &rules)));
    assert!(
        sites(1) == sites(1) && sites(1) != sites(2) && sites(1).iter().flatten().count() > 100
    );
    for (site, &plot) in sites(1).iter().zip(&plots) {
        let cells = site.iter().flat_map(|it| &it.cells).flat_map(|(cell, _)| cell.within(1));
        assert!(cells.into_iter().all(|cell| locate(cell).0 == plot));
    }
    // A replay holds only the seed, so these may never change.
    let site = Site::of(Hex::new(3, -1), &sea(1), &rules).unwrap();
    assert_eq!(
        (site.cells.len(), site.pieces.len(), site.pieces[0].0),
        (114, 8, Hex::new(118, -19))
    );
}

#[test]
fn foes_are_more_and_stronger_further_out() {
    let rules = builtin_rules();
    let level = sea(5);
    let menace = |reach: u32| {
        let sites =
            Vec::from_iter(Hex::ZERO.ring(reach).filter_map(|plot| Site::of(plot, &level, &rules)));
        let foes = sites
            .iter()
            .flat_map(|it| &it.pieces)
            .filter_map(|&(_, what)| if let KindId::Unit(kind) = what { Some(kind) } else { None });
        foes.map(|kind| rules.kinds()[kind].health).sum::<u32>() / sites.len() as u32
    };
    assert!(2 * menace(1) < menace(6) && menace(6) < menace(20), "{:?}", [1, 6, 20].map(menace));
}

#[test]
fn a_chart_is_the_same_however_it_was_come_to_and_painted_cells_win() {
    let rules = builtin_rules();
    let mut level = sea(3);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut kept = Chart::default();
    for _ in 0..30 {
        let cell = crate::level::tests::random_cell(&mut rng, 80);
        let mut fresh = Chart::default();
        level.paint(cell.within(9), level.terrain_named("swamp").filter(|_| rng.bool())).unwrap();
        for chart in [&mut kept, &mut fresh] {
            chart.cover(&level, &rules, &Vec::from_iter(plots_around(cell, 1)), 99)
        }
        assert!(kept.level == fresh.level && kept.pieces.units == fresh.pieces.units);
        assert!(level.cells.iter().all(|(cell, id)| kept.level.cells.get(cell) == Some(id)
            && !kept.pieces.units.contains_key(&cell)));
    }
}

#[test]
fn a_kept_island_is_painted_with_its_pieces_and_no_longer_grows_any() {
    let rules = builtin_rules();
    let mut level = sea(1);
    let plot = Hex::new(3, -1);
    let site = Site::of(plot, &level, &rules).unwrap();
    let mut chart = Chart::default();
    assert_eq!([(); 2].map(|()| keep(&mut level, &rules, plot)), [Ok(true), Ok(false)]);
    chart.cover(&level, &rules, &[plot], 1);
    assert_eq!(
        (level.cell_count(), level.piece_cells().count(), chart.pieces.piece_cells().count()),
        (site.cells.len(), site.pieces.len(), 0)
    );
}
