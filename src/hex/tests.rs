use glam::DVec2;

use super::*;

#[test]
fn a_cell_is_picked_at_its_centre_and_just_inside_each_corner() {
    for cell in (-3..=3).flat_map(|q| (-3..=3).map(move |r| Hex::new(q, r))) {
        assert_eq!(Hex::at(cell.center()), cell);
        for corner in CORNERS {
            assert_eq!(Hex::at(cell.center() + corner * 0.999), cell);
        }
    }
}

#[test]
fn the_picked_cell_has_the_nearest_centre() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let point = (DVec2::new(rng.f64(), rng.f64()) - 0.5) * 2e7;
        let cell = Hex::at(point);
        let gap = cell.center().distance(point);
        assert!(cell.neighbors().iter().all(|other| other.center().distance(point) > gap - 1e-7));
    }
}

#[test]
fn a_brush_survives_offset_coordinates() {
    for center in [Hex::ZERO, Hex::new(-3, -3)] {
        let back = center.within(2).map(Hex::to_offset).map(|(x, y)| Hex::from_offset(x, y));
        let back: HexSet = back.collect();
        assert_eq!(back.len(), 19);
        assert!(back.iter().all(|cell| cell.distance(center) <= 2));
    }
}

#[test]
fn lines_are_connected_and_stay_near_the_segment() {
    let start = Hex::new(-7, 1_000_000);
    for end in start.within(12) {
        let line: Vec<Hex> = start.line_to(end).collect();
        assert_eq!((line[0], line[line.len() - 1]), (start, end));
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        let along = (end - start).center().normalize_or_zero();
        assert!(line.iter().all(|&cell| along.perp_dot((cell - start).center()).abs() <= 1.0));
    }
}

#[test]
fn a_ring_holds_each_cell_at_its_distance_once() {
    for radius in 1..8 {
        let ring: HexSet = Hex::ZERO.ring(radius).collect();
        assert_eq!(ring.len() as u32, 6 * radius);
        assert!(ring.iter().all(|cell| cell.distance(Hex::ZERO) == radius));
    }
}

#[test]
fn directions_turn_and_mirror_as_their_steps_do() {
    for direction in Direction::ALL {
        let step = direction.step();
        assert_eq!(direction.rotated(1).step(), step.rotated(1));
        assert_eq!(direction.mirrored().step(), step.mirrored());
        assert_eq!(Direction::nearest(libm::atan2(step.center().y, step.center().x)), direction);
    }
}

#[test]
fn text_that_is_no_cell_says_why() {
    assert_eq!(" -3 , 4 ".parse(), Ok(Hex::new(-3, 4)));
    assert!("3;4".parse::<Hex>().unwrap_err().to_string().contains("not a cell"));
    assert!("16777217,0".parse::<Hex>().unwrap_err().to_string().contains("limit"));
}

#[test]
fn layouts_and_offsets_agree_with_hexx() {
    use ::hexx::{HexLayout, HexOrientation, OffsetHexMode};
    let forms = [
        (Top::Flat, HexOrientation::Flat, [Offset::OddColumns, Offset::EvenColumns]),
        (Top::Pointy, HexOrientation::Pointy, [Offset::OddRows, Offset::EvenRows]),
    ];
    for ((top, orientation, offsets), cell) in
        forms.into_iter().flat_map(|it| Hex::ZERO.within(5).map(move |cell| (it, cell)))
    {
        let ours = Layout::new(top, 7.0);
        let theirs = HexLayout::new(orientation).with_hex_size(7.0);
        let peer = ::hexx::hex(cell.q, cell.r);
        let is_among = |point: DVec2, others: &[::hexx::Vec2]| {
            others.iter().any(|it| point.distance(DVec2::new(it.x.into(), it.y.into())) < 1e-3)
        };
        assert!(is_among(ours.center(cell), &[theirs.hex_to_world_pos(peer)]));
        assert!(ours.corners(cell).into_iter().all(|it| is_among(it, &theirs.hex_corners(peer))));
        let squashed = ours.stretched(DVec2::new(1.0, -0.6)).with_origin(DVec2::new(9.0, -4.0));
        assert!(
            squashed
                .corners(cell)
                .into_iter()
                .all(|it| squashed.cell_at(it.lerp(squashed.center(cell), 0.01)) == cell)
        );
        for (offset, mode) in offsets.into_iter().zip([OffsetHexMode::Odd, OffsetHexMode::Even]) {
            let [column, row] = peer.to_offset_coordinates(mode, orientation);
            assert_eq!(
                (offset.column_and_row(cell), offset.cell(column, row)),
                ((column, row), cell)
            );
        }
    }
}
