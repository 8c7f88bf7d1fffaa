use glam::DVec2;

/// Smooth random hills, from arithmetic alone so that every platform gets the same ones.
pub(crate) struct Noise {
    pub seed: u64,
    /// The size of the largest hills, in world units.
    pub wavelength: f64,
}

impl Noise {
    /// Roughly -1 to 1. Finer and fainter layers are added down to the size of a few cells.
    pub fn at(&self, point: DVec2) -> f64 {
        let mut point = point / self.wavelength;
        let mut wavelength = self.wavelength;
        let mut strength = 1.0;
        let mut sum = 0.0;
        loop {
            sum += strength * self.layer(point);
            if wavelength < 9.0 {
                return sum;
            }
            // Turning each layer hides the square lattice.
            point = DVec2::new(1.6, 1.2).rotate(point) + 17.3;
            wavelength /= 2.0;
            strength *= 0.55;
        }
    }

    fn layer(&self, point: DVec2) -> f64 {
        let corner = point.floor();
        let share = point - corner;
        let ease = share * share * (3.0 - 2.0 * share);
        let height = |x: i64, y: i64| {
            let place = ((corner.x as i64 + x) << 32).wrapping_add(corner.y as i64 + y) as u64;
            fastrand::Rng::with_seed(self.seed ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f64()
                * 2.0
                - 1.0
        };
        let row = |y: i64| height(0, y) * (1.0 - ease.x) + height(1, y) * ease.x;
        row(0) * (1.0 - ease.y) + row(1) * ease.y
    }
}
