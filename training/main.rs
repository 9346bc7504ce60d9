//! Trains a glyph classifier on letters or digits drawn from open fonts. `make glyphs` runs it.

mod alphabet;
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
    alphabet::Alphabet,
    fonts::Family,
    learn::Learner,
    samples::Batch,
    vision::network::{Network, WEIGHT_UNIT},
};

const BATCH: usize = 96;

fn main() -> Result<()> {
    let [_, alphabet, folder, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: train-glyphs letters|digits FONTS OUT")
    };
    let alphabet: Alphabet = alphabet.parse()?;
    let (families, mut rng) = (fonts::load(Path::new(folder), alphabet)?, Rng::with_seed(1));
    println!("{} fonts from {} packages", families.iter().map(Vec::len).sum::<usize>(), families.len());
    let mut learner = Learner::new(alphabet.signs(), &mut rng);
    for step in 1..=alphabet.steps() {
        learner.learn(&Batch::draw(&families, BATCH, &mut rng), step as f32 / alphabet.steps() as f32);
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
    let count = network.classes();
    let letter = |class: usize| (class + 1 < count).then_some(class % 26);
    let best = |chances: &[f32]| (0..count).max_by(|&one, &other| chances[one].total_cmp(&chances[other]));
    let chances = network.classify(&patches);
    let right =
        chances.chunks(count).zip(&classes).filter(|&(row, &class)| best(row).and_then(letter) == letter(class));
    right.count() as f32 / classes.len() as f32
}
