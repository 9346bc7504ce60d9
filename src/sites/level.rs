//! Variants that are levels.

pub fn variant(level: usize) -> String {
    format!("level {level}")
}

/// From "level 7", or "7".
pub fn number(variant: &str) -> Option<usize> {
    variant.to_lowercase().trim().trim_start_matches("level").trim().parse().ok()
}
