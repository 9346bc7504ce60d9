//! The rings as a picture.

use std::f64::consts::TAU;

use itertools::{Itertools, iproduct};

use super::Rings;

/// The width of a ring, and the least room for a letter along one.
const BAND: f64 = 40.0;
const MARGIN: f64 = 4.0;
const TINTS: [&str; 2] = ["#d7eeec", "#f7fbfb"];

impl Rings {
    /// An SVG document.
    pub fn to_svg(&self) -> String {
        let (rings, spokes) = (self.0.len(), self.0[0].len());
        let hub = (BAND * spokes as f64 / TAU - BAND).max(BAND * 0.6);
        let edge = |ring: usize| hub + BAND * (rings - ring) as f64;
        let at = |radius: f64, spoke: f64| {
            let (across, up) = (spoke / spokes as f64 * TAU).sin_cos();
            (radius * across, -radius * up)
        };
        let circles = (0..=rings).map(|ring| {
            let tint = if ring == rings { "#0b7a75" } else { TINTS[ring % 2] };
            format!(r#"<circle r="{:.1}" fill="{tint}"/>"#, edge(ring))
        });
        let dividers = (0..spokes).filter(|_| spokes > 1).map(|spoke| {
            let [(x1, y1), (x2, y2)] = [hub, edge(0)].map(|radius| at(radius, spoke as f64 + 0.5));
            format!(r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke-opacity="0.35"/>"#)
        });
        let letters = iproduct!(0..rings, 0..spokes).map(|(ring, spoke)| {
            let (x, y) = at(edge(ring) - BAND / 2.0, spoke as f64);
            format!(r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em">{}</text>"#, self.0[ring][spoke..=spoke].to_uppercase())
        });
        let (corner, side) = (-edge(0) - MARGIN, 2.0 * (edge(0) + MARGIN));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner:.1} {corner:.1} {side:.1} {side:.1}" width="{side:.0}" height="{side:.0}">
<title>Ringers: {spokes} words of {rings} letters</title>
<g stroke="#0b7a75" stroke-width="1.5">
{}
</g>
<g font-family="sans-serif" font-size="22" font-weight="bold" text-anchor="middle" fill="#22303c">
{}
</g>
</svg>
"##,
            circles.chain(dividers).join("\n"),
            letters.format("\n")
        )
    }
}
