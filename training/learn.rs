//! Back-propagation, and Adam's rule for the steps.

use fastrand::Rng;
use ndarray::{Array, Array2, Axis, Dimension, Zip};

use crate::{
    samples::Batch,
    vision::network::{Network, Shape, to_chances},
};

const PEAK_RATE: f32 = 0.003;
const WARM_UP: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.03;

/// The share of each label that is spread over all classes, so that no reading is ever certain.
const DOUBT: f32 = 0.002;

pub struct Learner {
    pub network: Network,
    /// Running means of each weight's gradient, and of its square.
    means: Network,
    squares: Network,
}

impl Learner {
    pub fn new(signs: &str, rng: &mut Rng) -> Self {
        let mut network = Network::fill(signs, |shape| (rng.f32() * 2.0 - 1.0) * (6.0 / shape.window() as f32).sqrt());
        network.0.iter_mut().for_each(|layer| layer.biases.fill(0.0));
        Self { network, means: Network::fill(signs, |_| 0.0), squares: Network::fill(signs, |_| 0.0) }
    }

    /// `progress` runs from 0 to 1 over the whole training.
    pub fn learn(&mut self, batch: &Batch, progress: f32) {
        let (mut values, mut seen) = (batch.patches.clone(), Vec::new());
        for layer in &self.network.0 {
            let windows = layer.shape.unfold(&values);
            let output = layer.apply(&windows);
            seen.push((std::mem::replace(&mut values, output), windows));
        }
        let (mut errors, classes) = (values, self.network.classes());
        for (row, &class) in errors.chunks_mut(classes).zip(&batch.classes) {
            to_chances(row);
            row[class] -= 1.0 - DOUBT;
            row.iter_mut().for_each(|error| *error = (*error - DOUBT / classes as f32) / batch.classes.len() as f32);
        }

        let rate = PEAK_RATE * (progress / WARM_UP).min(1.0 - progress);
        for (index, (input, windows)) in seen.into_iter().enumerate().rev() {
            let (layer, mean, square) =
                (&mut self.network.0[index], &mut self.means.0[index], &mut self.squares.0[index]);
            let own = Array2::from_shape_vec((windows.nrows(), layer.shape.outputs), errors).expect("one row each");
            errors = if index > 0 { fold(layer.shape, &own.dot(&layer.weights.t()), &input) } else { Vec::new() };
            adam(&mut layer.weights, &windows.t().dot(&own), &mut mean.weights, &mut square.weights, rate);
            adam(&mut layer.biases, &own.sum_axis(Axis(0)), &mut mean.biases, &mut square.biases, rate);
        }
    }
}

/// Undoes [`Shape::unfold`] by adding. An input that was cut off at 0 passes no error on.
fn fold(shape: Shape, windows: &Array2<f32>, input: &[f32]) -> Vec<f32> {
    let (mut errors, starts) = (vec![0.0; input.len()], shape.window_rows());
    let windows = windows.as_standard_layout();
    let mut rows = windows.as_slice().expect("standard layout").chunks(shape.kernel * shape.inputs);
    for patch in errors.chunks_mut(shape.side * shape.side * shape.inputs) {
        for (&start, row) in starts.iter().zip(&mut rows) {
            patch[start..].iter_mut().zip(row).for_each(|(sum, error)| *sum += error);
        }
    }
    errors.iter_mut().zip(input).for_each(|(error, &value)| *error *= f32::from(value > 0.0));
    errors
}

fn adam<D: Dimension>(
    weights: &mut Array<f32, D>,
    gradients: &Array<f32, D>,
    means: &mut Array<f32, D>,
    squares: &mut Array<f32, D>,
    rate: f32,
) {
    // Keeps the means of an idle unit from becoming subnormal, which is very slow.
    const TINY: f32 = 1e-15;
    Zip::from(weights).and(gradients).and(means).and(squares).for_each(|weight, &gradient, mean, square| {
        *mean += 0.1 * (gradient + TINY - *mean);
        *square += 0.01 * (gradient * gradient + TINY - *square);
        *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
    });
}
