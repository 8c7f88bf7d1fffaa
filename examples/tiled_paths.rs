//! Prints the cheapest walk between two cells of a Tiled map or a hexisle level.
//!
//! `cargo run --example tiled_paths -- map.tmx 0,0 12,-3`

use hexisle::formats::open_level;
use hexisle::level::Mover;
use hexisle::nav::Pathfinder;

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let [map, from, to] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: tiled_paths MAP Q,R Q,R".into());
    };
    let opened = open_level(map, None)?;
    for warning in &opened.warnings {
        eprintln!("warning: {warning}");
    }

    let path = Pathfinder::new(Mover::Walk).find(&opened.level, from.parse()?, to.parse()?)?;
    for &cell in &path.cells {
        let (column, row) = cell.to_offset();
        let terrain = opened.level.terrain_at(cell).map_or("sea", |terrain| &terrain.name);
        println!("{cell} (column {column}, row {row}): {terrain}");
    }
    println!("cost {}", path.cost);
    Ok(())
}
