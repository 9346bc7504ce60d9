//! A picture of one channel.

/// Row by row. Beyond its edges it is 0.
#[derive(Debug, Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Plane {
    pub fn at(&self, x: isize, y: isize) -> u8 {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height { self.values[y * self.width + x] } else { 0 }
    }

    /// How much darker each pixel is than its surroundings. Only strokes up to twice `reach` wide
    /// count, so a highlight or a coloured panel is paper.
    pub fn ink(&self, reach: usize) -> Self {
        let mut paper = self.spread(reach, u8::max).spread(reach, u8::min);
        paper.values.iter_mut().zip(&self.values).for_each(|(paper, &own)| *paper = paper.saturating_sub(own));
        paper
    }

    /// Gives each pixel the value that `pick` prefers among those within `reach`, across and down.
    pub fn spread(&self, reach: usize, pick: impl Fn(u8, u8) -> u8 + Copy) -> Self {
        let (mut values, mut spare) = (self.values.clone(), vec![0; self.values.len()]);
        let mut reached = 0;
        while reached < reach {
            // What a pixel has gathered already lets it take a longer step, and miss nothing.
            let step = (reached + 1).min(reach - reached);
            for (row, target) in values.chunks(self.width).zip(spare.chunks_mut(self.width)) {
                gather(row, target, step, pick);
            }
            gather(&spare, &mut values, step * self.width, pick);
            reached += step;
        }
        Self { values, ..*self }
    }

    /// Between pixels. The first pixel's middle is at (0.5, 0.5).
    pub fn between(&self, x: f32, y: f32) -> f32 {
        // Truncating is much quicker than `floor`, and the same for positive numbers.
        const SHIFT: isize = 64;
        let (x, y) = (x - 0.5 + SHIFT as f32, y - 0.5 + SHIFT as f32);
        let (across, down) = (x - x as isize as f32, y - y as isize as f32);
        let (left, top) = (x as isize - SHIFT, y as isize - SHIFT);
        let row = |y| f32::from(self.at(left, y)) * (1.0 - across) + f32::from(self.at(left + 1, y)) * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    }

    /// A part of it at another scale, where one new pixel stands for `step` old ones each way.
    pub fn resample(&self, (left, top): (f32, f32), step: f32, (width, height): (usize, usize)) -> Self {
        let samples = (step.ceil() as usize).clamp(1, 6);
        let place = |pixel: usize, sample: usize| (pixel as f32 + (sample as f32 + 0.5) / samples as f32) * step;
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                let mut sum = 0.0;
                for down in 0..samples {
                    for across in 0..samples {
                        sum += self.between(left + place(x, across), top + place(y, down));
                    }
                }
                values.push((sum / (samples * samples) as f32 + 0.5) as u8);
            }
        }
        Self { width, height, values }
    }
}

/// Picks among each value and those `step` before and after it.
fn gather(source: &[u8], target: &mut [u8], step: usize, pick: impl Fn(u8, u8) -> u8) {
    target.copy_from_slice(source);
    let step = step.min(source.len());
    target.iter_mut().zip(&source[step..]).for_each(|(own, &later)| *own = pick(*own, later));
    target[step..].iter_mut().zip(source).for_each(|(own, &earlier)| *own = pick(*own, earlier));
}
