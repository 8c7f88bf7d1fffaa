//! Whole frames beside `draw_hexagon`: `cargo bench --features frame-bench --bench frames`.
//!
//! It needs a display, and the window's private parts, so its body is `src/app/bench.rs`.

fn main() -> Result<(), String> {
    hexisle::run_frame_bench()
}
