//! Runs a trained network, with a small part of the work that its products of matrices take.
//!
//! Most of a layer's outputs are 0, so only the others are kept and weighed. And patches that overlap have most of
//! their columns in common at every layer, if their ink is scaled alike, so each column is worked out once.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use itertools::{Itertools, iproduct};

use super::{
    columns::Columns,
    network::{PATCH, Shape, WEIGHT_UNIT, darkest_ink, scaled_ink, shapes, to_chances},
};
use crate::vision::plane::Plane;

const LANES: usize = 8;

/// A number for each of some outputs, as one register holds them.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Vector([f32; LANES]);

pub(super) struct Classifier {
    hidden: Vec<Layer>,
    last: Layer,
}

struct Layer {
    shape: Shape,
    /// In pixels, between the columns of its input that one patch has.
    spacing: usize,
    /// How many vectors of outputs are summed together, which must all fit in registers.
    group: usize,
    /// By group, then by the kernel's column, its row and the input.
    weights: Vec<Vector>,
    biases: Vec<Vector>,
}

impl Classifier {
    /// From a file that the trainer wrote for these signs.
    pub fn load(signs: &str, file: &[u8]) -> Self {
        let (mut stored, mut spacing) = (file.as_chunks().0, 1);
        let [hidden @ .., last] = shapes(signs).map(|shape| {
            let own = stored.split_off(..(shape.window() + 1) * shape.outputs).expect("a weight for each");
            let layer = Layer::load(shape, spacing, own);
            spacing *= shape.stride;
            layer
        });
        Self { hidden: hidden.into(), last }
    }

    pub fn classes(&self) -> usize {
        self.last.shape.outputs
    }

    /// The chance of each class, for the patch at each of some offsets along a strip in turn.
    pub fn classify(&self, strip: &Plane, offsets: &[usize]) -> Vec<f32> {
        let mut chances = vec![0.0; offsets.len() * self.classes()];
        let [mut input, mut output] = [(); 2].map(|()| Columns::new(strip.width));
        let patches = offsets.iter().enumerate().map(|(index, &offset)| (darkest_ink(strip, offset), offset, index));
        for alike in patches.sorted_unstable().collect_vec().chunk_by(|one, other| one.0 == other.0) {
            // The places of the columns that each layer needs, from the last back to the pixels.
            let mut wanted = vec![alike.iter().map(|&(_, offset, _)| offset).collect_vec()];
            for layer in self.hidden.iter().rev() {
                wanted.push(layer.places_read_for(&wanted[wanted.len() - 1]));
            }

            input.clear();
            for place in wanted.pop().into_iter().flatten() {
                let pixel = |y| scaled_ink(strip.values[y * strip.width + place], alike[0].0);
                input.add_whole(place, &std::array::from_fn::<_, PATCH, _>(pixel));
            }
            for (layer, places) in self.hidden.iter().zip(wanted.iter().rev()) {
                output.clear();
                layer.apply(&input, places, |place, column| output.add_positive(place, column, layer.shape.outputs));
                std::mem::swap(&mut input, &mut output);
            }
            for &(_, offset, index) in alike {
                let own = &mut chances[index * self.classes()..][..self.classes()];
                self.last.apply(&input, &[offset], |_, scores| own.copy_from_slice(scores));
                to_chances(own);
            }
        }
        chances
    }
}

impl Layer {
    fn load(shape: Shape, spacing: usize, stored: &[[u8; 2]]) -> Self {
        let Shape { kernel, inputs, outputs, .. } = shape;
        let group = if matches!(outputs / LANES, 3 | 6) && outputs % LANES == 0 { outputs / LANES } else { 8 };
        let add_group = |vectors: &mut Vec<Vector>, row: usize, first: usize| {
            let mut own = stored[row * outputs..][first..outputs].chunks(LANES);
            vectors.extend((0..group).map(|_| {
                let mut vector = Vector::default();
                for (lane, &bytes) in vector.0.iter_mut().zip(own.next().unwrap_or_default()) {
                    *lane = f32::from(i16::from_le_bytes(bytes)) * WEIGHT_UNIT;
                }
                vector
            }));
        };
        let firsts = (0..outputs).step_by(group * LANES);
        let (mut weights, mut biases) = (Vec::with_capacity(firsts.len() * shape.window() * group), Vec::new());
        for first in firsts {
            for (x, y, input) in iproduct!(0..kernel, 0..kernel, 0..inputs) {
                add_group(&mut weights, (y * kernel + x) * inputs + input, first);
            }
            add_group(&mut biases, shape.window(), first);
        }
        Self { shape, spacing, group, weights, biases }
    }

    /// The columns of its input that its own at these places need, in order.
    fn places_read_for(&self, places: &[usize]) -> Vec<usize> {
        let read = (0..self.shape.kernel).flat_map(|x| places.iter().map(move |own| own + x * self.spacing));
        read.sorted().dedup().collect()
    }

    /// Hands on its column of outputs at each place, row by row.
    fn apply(&self, input: &Columns, places: &[usize], mut take: impl FnMut(usize, &[f32])) {
        let Shape { side, kernel, stride, outputs, .. } = self.shape;
        let rows = (side - kernel) / stride + 1;
        // Only the last layer, which has one row, pads its group.
        let mut column = vec![0.0; rows * self.biases.len() * LANES];
        for &place in places {
            self.work_out(input, place, &mut column);
            take(place, &column[..rows * outputs]);
        }
    }

    fn work_out(&self, input: &Columns, place: usize, column: &mut [f32]) {
        dispatch!(Level::new(), simd => match self.group {
            3 => self.sum::<_, 3>(simd, input, place, column),
            6 => self.sum::<_, 6>(simd, input, place, column),
            _ => self.sum::<_, 8>(simd, input, place, column),
        });
    }

    /// Only what is inlined is compiled for the processor's widest registers.
    #[inline(always)]
    fn sum<S: Simd, const GROUP: usize>(&self, simd: S, input: &Columns, place: usize, column: &mut [f32]) {
        let Shape { kernel, inputs, stride, .. } = self.shape;
        let (weights, biases) = (self.weights.as_chunks::<GROUP>().0, self.biases.as_chunks::<GROUP>().0);
        let targets = column.as_chunks_mut::<LANES>().0.as_chunks_mut::<GROUP>().0;
        for (row, targets) in targets.chunks_exact_mut(biases.len()).enumerate() {
            let top = row * stride;
            for (group, target) in targets.iter_mut().enumerate() {
                let mut sums = [f32x8::splat(simd, 0.0); GROUP];
                for at in 0..GROUP {
                    sums[at] = biases[group][at].0.simd_into(simd);
                }
                for x in 0..kernel {
                    let weights = &weights[(group * kernel + x) * kernel * inputs..][..kernel * inputs];
                    for &(index, value) in input.rows(place + x * self.spacing, top, kernel) {
                        let (value, weights) = (f32x8::splat(simd, value), &weights[index as usize - top * inputs]);
                        for at in 0..GROUP {
                            sums[at] = value.mul_add(weights[at].0, sums[at]);
                        }
                    }
                }
                for at in 0..GROUP {
                    target[at] = sums[at].into();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::network::{DIGITS, LETTERS, Network, add_patch},
        *,
    };

    #[test]
    fn it_agrees_with_the_network_as_the_trainer_runs_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (signs, file) in [(LETTERS, &include_bytes!("letters.bin")[..]), (DIGITS, include_bytes!("digits.bin"))] {
            // The first two patches are scaled alike, and a darker pixel sets the third apart.
            let (width, offsets) = (PATCH + 6, [4, 0, 6]);
            let values = (0..width * PATCH).map(|_| if rng.bool() { 0 } else { rng.u8(..=200) }).collect();
            let mut strip = Plane { width, height: PATCH, values };
            (strip.values[12 * width + 12], strip.values[12 * width + 26]) = (200, 250);

            let mut stored = file.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) * WEIGHT_UNIT);
            let (network, mut patches) = (Network::fill(signs, |_| stored.next().unwrap()), Vec::new());
            offsets.iter().for_each(|&offset| add_patch(&strip, offset, &mut patches));
            let chances = Classifier::load(signs, file).classify(&strip, &offsets);
            for (own, expected) in chances.into_iter().zip_eq(network.classify(&patches)) {
                assert!((own / expected - 1.0).abs() < 1e-3, "{own} {expected}");
            }
        }
    }
}
