//! The fingerprint of the right answer that a play page carries in its script.
//!
//! It is the MD5 of one digit for each cell in the first category's rows (1 for O, else 0), block by
//! block and row by row, followed by the digits of the page's `magic` number.

use std::sync::LazyLock;

use regex::Regex;

use crate::puzzles::logic::Assignment;

static DIGEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)MD5\s*\(\s*gridcheck\s*\)\s*[!=]==?\s*['"]([0-9a-f]{32})['"]"#).expect("valid pattern")
});
static MAGIC: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)\bmagic\s*=\s*['"]?([0-9]+)"#).expect("valid pattern"));

#[derive(Debug, Clone)]
pub struct PageHash {
    digest: String,
    magic: String,
}

impl PageHash {
    pub(super) fn find(script: &str) -> Option<Self> {
        Some(Self { digest: DIGEST.captures(script)?[1].to_owned(), magic: MAGIC.captures(script)?[1].to_owned() })
    }

    pub fn matches(&self, answer: &Assignment) -> bool {
        let rows = answer.rows();
        let mut digits = vec![b'0'; (rows[0].len() - 1) * rows.len() * rows.len()];
        for (row, items) in rows.iter().enumerate() {
            for (block, item) in items[1..].iter().enumerate() {
                digits[(block * rows.len() + row) * rows.len() + item] = b'1';
            }
        }
        digits.extend(self.magic.bytes());
        format!("{:x}", md5::compute(digits)) == self.digest
    }
}
