//! A small convolutional network that says which letter or digit is in the middle of a patch.
//! The trainer in `training/` compiles this file too, and a test holds the quicker `classifier` to it.

use ndarray::{Array1, Array2};

use crate::vision::plane::Plane;

/// A patch is this many pixels each way, and a capital in it is this many high.
pub const PATCH: usize = 24;
pub const CAPITAL: f32 = 14.0;

/// The signs of each network. It has one more class, for any other sign or the gap between two.
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
pub const DIGITS: &str = "0123456789";

/// Weights are stored as little-endian 16-bit multiples of this.
pub const WEIGHT_UNIT: f32 = 1.0 / 4096.0;

/// A convolution with no padding. One whose kernel is the whole input is a dense layer.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub side: usize,
    pub inputs: usize,
    pub kernel: usize,
    pub stride: usize,
    pub outputs: usize,
}

const HIDDEN: [Shape; 4] = [
    Shape { side: PATCH, inputs: 1, kernel: 4, stride: 2, outputs: 24 },
    Shape { side: 11, inputs: 24, kernel: 3, stride: 2, outputs: 48 },
    Shape { side: 5, inputs: 48, kernel: 3, stride: 1, outputs: 64 },
    Shape { side: 3, inputs: 64, kernel: 3, stride: 1, outputs: 128 },
];

pub fn shapes(signs: &str) -> [Shape; 5] {
    let last = Shape { side: 1, inputs: HIDDEN[3].outputs, kernel: 1, stride: 1, outputs: signs.len() + 1 };
    std::array::from_fn(|layer| HIDDEN.get(layer).copied().unwrap_or(last))
}

impl Shape {
    pub fn window(&self) -> usize {
        self.kernel * self.kernel * self.inputs
    }

    /// Where each row of each window starts, in one patch's input.
    pub fn window_rows(&self) -> Vec<usize> {
        let corners = || (0..=self.side - self.kernel).step_by(self.stride);
        let rows = itertools::iproduct!(corners(), corners(), 0..self.kernel);
        rows.map(|(y, x, row)| ((y + row) * self.side + x) * self.inputs).collect()
    }

    /// One window to a row, which makes the convolution a product of matrices.
    pub fn unfold(&self, input: &[f32]) -> Array2<f32> {
        let (starts, length) = (self.window_rows(), self.kernel * self.inputs);
        let patches = input.chunks(self.side * self.side * self.inputs);
        let mut windows = Vec::with_capacity(patches.len() * starts.len() * length);
        for patch in patches {
            starts.iter().for_each(|&start| windows.extend_from_slice(&patch[start..start + length]));
        }
        Array2::from_shape_vec((windows.len() / self.window(), self.window()), windows).expect("whole windows")
    }
}

#[derive(Debug, Clone)]
pub struct Layer {
    pub shape: Shape,
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

impl Layer {
    pub fn apply(&self, windows: &Array2<f32>) -> Vec<f32> {
        let mut output = windows.dot(&self.weights).into_raw_vec_and_offset().0;
        let floor = if self.shape.side == 1 { f32::MIN } else { 0.0 };
        let biases = self.biases.as_slice().expect("contiguous");
        for row in output.chunks_mut(biases.len()) {
            row.iter_mut().zip(biases).for_each(|(value, bias)| *value = (*value + bias).max(floor));
        }
        output
    }
}

#[derive(Debug, Clone)]
pub struct Network(pub Vec<Layer>);

impl Network {
    /// Takes each layer's weights and then its biases from `next`.
    pub fn fill(signs: &str, mut next: impl FnMut(Shape) -> f32) -> Self {
        let layers = shapes(signs).into_iter().map(|shape| Layer {
            shape,
            weights: Array2::from_shape_simple_fn((shape.window(), shape.outputs), || next(shape)),
            biases: Array1::from_shape_simple_fn(shape.outputs, || next(shape)),
        });
        Self(layers.collect())
    }

    pub fn classes(&self) -> usize {
        self.0[HIDDEN.len()].shape.outputs
    }

    /// The chance of each class, for each patch in turn.
    pub fn classify(&self, patches: &[f32]) -> Vec<f32> {
        let mut scores = self.0.iter().fold(patches.to_vec(), |input, layer| layer.apply(&layer.shape.unfold(&input)));
        scores.chunks_mut(self.classes()).for_each(to_chances);
        scores
    }
}

pub fn to_chances(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// Ink at the network's scale: `extra + 1` patches side by side, each one pixel on from the last.
/// The first is centred on `middle`, and capitals there are `height` high.
pub fn strip(ink: &Plane, middle: (f32, f32), height: f32, extra: usize) -> Plane {
    let step = height / CAPITAL;
    let half = step * PATCH as f32 / 2.0;
    ink.resample((middle.0 - half, middle.1 - half), step, (PATCH + extra, PATCH))
}

/// Adds one patch of a strip to `patches`, with the darkest ink of its line of text as 1.
pub fn add_patch(strip: &Plane, offset: usize, patches: &mut Vec<f32>) {
    let darkest = darkest_ink(strip, offset);
    let rows = strip.values.chunks(strip.width).map(|row| &row[offset..offset + PATCH]);
    rows.for_each(|row| patches.extend(row.iter().map(|&ink| scaled_ink(ink, darkest))));
}

/// In the line of text of one patch of a strip.
pub fn darkest_ink(strip: &Plane, offset: usize) -> u8 {
    const FAINTEST_INK: u8 = 30;
    let rows = strip.values.chunks(strip.width).skip(6).take(12);
    rows.flat_map(|row| &row[offset + 3..offset + PATCH - 3]).fold(FAINTEST_INK, |a, &b| a.max(b))
}

pub fn scaled_ink(ink: u8, darkest: u8) -> f32 {
    (f32::from(ink) * (1.0 / f32::from(darkest))).min(1.0)
}

/// How far [`Plane::ink`] must reach for letters of this height.
pub fn ink_reach(height: f32) -> usize {
    (height * 0.3).ceil() as usize
}
