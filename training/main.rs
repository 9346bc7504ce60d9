//! Trains the glyph classifier on letters drawn from open fonts. `make glyphs` runs it.

mod fonts;
mod learn;
mod samples;

#[path = "../src/vision"]
mod vision {
    #[path = "glyphs/network.rs"]
    pub mod network;
    pub mod plane;
}

use std::path::Path;

use anyhow::{Result, bail};
use fastrand::Rng;

use self::{
    fonts::Family,
    learn::Learner,
    samples::Batch,
    vision::network::{CLASSES, NO_LETTER, Network, WEIGHT_UNIT},
};

const STEPS: usize = 56_000;
const BATCH: usize = 96;

fn main() -> Result<()> {
    let [_, folder, out] = &std::env::args().collect::<Vec<_>>()[..] else { bail!("usage: train-glyphs FONTS OUT") };
    let (families, mut rng) = (fonts::load(Path::new(folder))?, Rng::with_seed(1));
    println!("{} fonts from {} packages", families.iter().map(Vec::len).sum::<usize>(), families.len());
    let mut learner = Learner::new(&mut rng);
    for step in 1..=STEPS {
        learner.learn(&Batch::draw(&families, BATCH, &mut rng), step as f32 / STEPS as f32);
        if step % 2000 == 0 {
            println!("step {step}: {:.2}% right on fresh samples", 100.0 * accuracy(&learner.network, &families));
        }
    }
    let weights = learner.network.0.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
    let bytes = weights.flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes());
    Ok(std::fs::write(out, bytes.collect::<Vec<_>>())?)
}

/// A letter is right in either case.
fn accuracy(network: &Network, families: &[Family]) -> f32 {
    let Batch { patches, classes } = Batch::draw(families, 3000, &mut Rng::with_seed(0));
    let letter = |class: usize| (class != NO_LETTER).then_some(class % 26);
    let best = |chances: &[f32]| (0..CLASSES).max_by(|&one, &other| chances[one].total_cmp(&chances[other]));
    let chances = network.classify(&patches);
    let right =
        chances.chunks(CLASSES).zip(&classes).filter(|&(row, &class)| best(row).and_then(letter) == letter(class));
    right.count() as f32 / classes.len() as f32
}
