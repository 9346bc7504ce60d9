//! A picture of one channel.

use fearless_simd::{Level, dispatch};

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
        let mut paper = self.clone().spread(reach, u8::max).spread(reach, u8::min);
        paper.values.iter_mut().zip(&self.values).for_each(|(paper, &own)| *paper = paper.saturating_sub(own));
        paper
    }

    /// Gives each pixel the value that `pick` prefers among those within `reach`, across and down.
    pub fn spread(mut self, reach: usize, pick: impl Fn(u8, u8) -> u8 + Copy) -> Self {
        // Each pixel gathers from those up to `reach` after it, and then from the pixel `reach` before it. What the
        // pixels have gathered already lets each step be twice the last.
        let doubling = (0..).map(|power| 1 << power).take_while(|&step| step <= reach);
        let steps: Vec<usize> = doubling.map(|step| step.min(reach + 1 - step)).collect();
        if reach > 0 {
            dispatch!(Level::new(), _ => {
                self.spread_across(reach, &steps, pick);
                self.spread_down(reach, &steps, pick);
            });
        }
        self
    }

    /// Only what is inlined is compiled for the processor's widest registers.
    #[inline(always)]
    fn spread_across(&mut self, reach: usize, steps: &[usize], pick: impl Fn(u8, u8) -> u8 + Copy) {
        let width = self.width;
        let [mut gathered, mut spare] = [(); 2].map(|()| vec![0; width + 2 * reach]);
        for row in self.values.chunks_mut(width) {
            // Padding with the outermost pixels changes no pick.
            gathered[..reach].fill(row[0]);
            gathered[reach..][..width].copy_from_slice(row);
            gathered[reach + width..].fill(row[width - 1]);
            for &step in steps {
                pick_into(&mut spare, &gathered, &gathered[step..], pick);
                std::mem::swap(&mut gathered, &mut spare);
            }
            pick_into(row, &gathered, &gathered[reach..], pick);
        }
    }

    #[inline(always)]
    fn spread_down(&mut self, reach: usize, steps: &[usize], pick: impl Fn(u8, u8) -> u8 + Copy) {
        let width = self.width;
        for &step in steps {
            for y in 0..self.height.saturating_sub(step) {
                let (own, later) = self.values[y * width..].split_at_mut(step * width);
                merge(&mut own[..width], later, pick);
            }
        }
        for y in (1..self.height).rev() {
            let (earlier, own) = self.values.split_at_mut(y * width);
            merge(&mut own[..width], &earlier[y.saturating_sub(reach) * width..], pick);
        }
    }

    /// Between pixels. The first pixel's middle is at (0.5, 0.5).
    #[inline]
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let ((left, across), (top, down)) = (straddle(x), straddle(y));
        let row = |y| blend(self.at(left, y).into(), self.at(left + 1, y).into(), across);
        blend(row(top), row(top + 1), down)
    }

    /// A part of it at another scale, where one new pixel stands for `step` old ones each way. Each is the mean of
    /// some samples of [`Self::between`], which share their blending across with those above and below.
    pub fn resample(&self, (left, top): (f32, f32), step: f32, (width, height): (usize, usize)) -> Self {
        let samples = (step.ceil() as usize).clamp(1, 6);
        let place = |pixel: usize, sample: usize| (pixel as f32 + (sample as f32 + 0.5) / samples as f32) * step;
        // Every pixel's first sample, then every pixel's second, and so on.
        let columns = (0..samples).flat_map(|sample| (0..width).map(move |x| straddle(left + place(x, sample))));
        let columns: Vec<_> = columns.collect();
        let blend_row = |y: isize, blended: &mut Vec<f32>| {
            let row = if (0..self.height as isize).contains(&y) {
                &self.values[y as usize * self.width..][..self.width]
            } else {
                &[]
            };
            let at = |x: isize| f32::from(row.get(x as usize).copied().unwrap_or(0));
            blended.clear();
            blended.extend(columns.iter().map(|&(x, across)| blend(at(x), at(x + 1), across)));
        };
        let (mut upper, mut lower, mut held) = (Vec::new(), Vec::new(), None);
        let (mut values, mut sums) = (Vec::with_capacity(width * height), vec![0.0; width]);
        for y in 0..height {
            sums.fill(0.0);
            for (row, down) in (0..samples).map(|sample| straddle(top + place(y, sample))) {
                if held != Some(row) {
                    if held == Some(row - 1) {
                        std::mem::swap(&mut upper, &mut lower)
                    } else {
                        blend_row(row, &mut upper)
                    }
                    blend_row(row + 1, &mut lower);
                    held = Some(row);
                }
                for first in (0..samples).map(|sample| sample * width) {
                    let pairs = upper[first..].iter().zip(&lower[first..]);
                    sums.iter_mut().zip(pairs).for_each(|(sum, (&upper, &lower))| *sum += blend(upper, lower, down));
                }
            }
            values.extend(sums.iter().map(|sum| (sum / (samples * samples) as f32 + 0.5) as u8));
        }
        Self { width, height, values }
    }
}

/// The last pixel whose middle is not past a position, and how far the position is towards the next.
fn straddle(position: f32) -> (isize, f32) {
    // Truncating is much quicker than `floor`, and the same for positive numbers.
    const SHIFT: isize = 64;
    let shifted = position - 0.5 + SHIFT as f32;
    (shifted as i32 as isize - SHIFT, shifted - shifted as i32 as f32)
}

fn blend(one: f32, other: f32, share: f32) -> f32 {
    one * (1.0 - share) + other * share
}

#[inline(always)]
fn pick_into(target: &mut [u8], ones: &[u8], others: &[u8], pick: impl Fn(u8, u8) -> u8) {
    for (own, (&one, &other)) in target.iter_mut().zip(ones.iter().zip(others)) {
        *own = pick(one, other);
    }
}

#[inline(always)]
fn merge(target: &mut [u8], others: &[u8], pick: impl Fn(u8, u8) -> u8) {
    for (own, &other) in target.iter_mut().zip(others) {
        *own = pick(*own, other);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::{Itertools, iproduct};

    use super::*;

    fn random_plane(rng: &mut Rng) -> Plane {
        let (width, height) = (rng.usize(1..14), rng.usize(1..14));
        Plane { width, height, values: (0..width * height).map(|_| rng.u8(..)).collect() }
    }

    #[test]
    fn spreading_picks_among_just_the_pixels_within_reach() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            let (plane, reach) = (random_plane(&mut rng), rng.usize(..9));
            let near = |own: usize, end: usize| own.saturating_sub(reach)..end.min(own + reach + 1);
            let expected = iproduct!(0..plane.height, 0..plane.width).map(|(y, x)| {
                let around = iproduct!(near(y, plane.height), near(x, plane.width));
                around.map(|(y, x)| plane.values[y * plane.width + x]).min().unwrap()
            });
            assert_eq!(plane.clone().spread(reach, u8::min).values, expected.collect_vec(), "{plane:?} {reach}");
        }
    }

    #[test]
    fn resampling_gives_the_mean_of_points_within_each_new_pixel() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..100 {
            let (plane, step) = (random_plane(&mut rng), 0.3 + 4.0 * rng.f32());
            let ([left, top], samples) = ([(); 2].map(|()| 8.0 * rng.f32() - 4.0), step.ceil() as usize);
            let points =
                |pixel: u8| (0..samples).map(move |at| (f32::from(pixel) + (at as f32 + 0.5) / samples as f32) * step);
            let expected = iproduct!(0..4, 0..5).map(|(y, x)| {
                let sum: f32 = iproduct!(points(y), points(x)).map(|(y, x)| plane.between(left + x, top + y)).sum();
                (sum / (samples * samples) as f32 + 0.5) as u8
            });
            assert_eq!(plane.resample((left, top), step, (5, 4)).values, expected.collect_vec(), "{plane:?} {step}");
        }
    }
}
