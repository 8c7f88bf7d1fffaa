use std::sync::{Arc, OnceLock};

use glam::DVec2;

/// Pixels with their alpha multiplied in, row by row.
#[derive(Debug, Default)]
pub(crate) struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
    half: OnceLock<Arc<Bitmap>>,
}

/// Two shares of 255 multiplied, to the nearest.
pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

impl Bitmap {
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels, half: OnceLock::new() }
    }

    /// From bytes as a picture file holds them.
    pub fn from_straight(width: u32, height: u32, rgba: &[u8]) -> Self {
        Self::from_fn(width, height, |x, y| {
            let [red, green, blue, alpha] = rgba.as_chunks().0[(y * width + x) as usize];
            [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
        })
    }

    pub fn to_straight(&self) -> Vec<u8> {
        let plain =
            |it: u8, alpha: u32| ((u32::from(it) * 255 + alpha / 2) / alpha.max(1)).min(255) as u8;
        let pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
            let [red, green, blue] = [red, green, blue].map(|it| plain(it, alpha.into()));
            [red, green, blue, alpha]
        };
        self.pixels.iter().flat_map(pixel).collect()
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    /// Beyond an edge, that edge goes on.
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        let [x, y] =
            [(x, self.width), (y, self.height)].map(|(it, end)| (it.max(0) as u32).min(end - 1));
        self.pixels[(y * self.width + x) as usize]
    }

    /// `None` if the part is empty, or not all inside.
    pub fn part(
        &self,
        [left, top, width, height]: [u32; 4],
        clear: Option<[u8; 3]>,
    ) -> Option<Self> {
        let fits =
            |start: u32, length: u32, end: u32| length > 0 && start <= end && length <= end - start;
        let clear = clear.map(|[red, green, blue]| [red, green, blue, 255]);
        (fits(left, width, self.width) && fits(top, height, self.height)).then(|| {
            Self::from_fn(width, height, |x, y| {
                match self.at((left + x) as i32, (top + y) as i32) {
                    pixel if Some(pixel) == clear => [0; 4],
                    pixel => pixel,
                }
            })
        })
    }

    /// Halved for as long as that leaves about one of its pixels for each that it will cover.
    pub fn shrunk_for(self: &Arc<Self>, scale: f64) -> &Arc<Self> {
        if scale > 0.6 || self.width.max(self.height) == 1 {
            return self;
        }
        self.half.get_or_init(|| Arc::new(self.halved())).shrunk_for(2.0 * scale)
    }

    fn halved(&self) -> Self {
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let four = [0, 1, 2, 3].map(|it| self.at(2 * x as i32 + it % 2, 2 * y as i32 + it / 2));
            [0, 1, 2, 3].map(|channel| {
                ((four.iter().map(|it| u32::from(it[channel])).sum::<u32>() + 2) / 4) as u8
            })
        })
    }

    /// Weighted by opacity, so `None` if nothing shows.
    pub fn mean_color(&self) -> Option<[u8; 3]> {
        let sum = |channel: usize| self.pixels.iter().map(|it| u64::from(it[channel])).sum::<u64>();
        let weight = Some(sum(3)).filter(|&weight| weight > 0)?;
        Some([0, 1, 2].map(|channel| ((255 * sum(channel) + weight / 2) / weight) as u8))
    }
}
