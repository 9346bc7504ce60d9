//! The lines of a source, each as soon as it has come.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Decodes as [`super::text`] does.
pub(super) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    /// Waiting to see whether a line feed follows a carriage return would hold the line back.
    is_after_return: bool,
    is_within_line: bool,
}

pub(super) enum Line {
    /// With a line feed at its end, unless the source ended first.
    Whole(String),
    /// The next call passes over the rest of it.
    TooLong,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + Send + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        Self { reader: BufReader::new(Box::new(decoded)), is_after_return: false, is_within_line: false }
    }

    pub fn next(&mut self, limit: usize) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                break;
            } else if std::mem::take(&mut self.is_after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            if !self.is_within_line {
                if line.len() + length > limit {
                    self.is_within_line = true;
                    return Ok(Some(Line::TooLong));
                }
                line.extend_from_slice(&buffer[..length]);
            }
            self.is_after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() && !std::mem::take(&mut self.is_within_line) {
                line.push(b'\n');
                break;
            }
        }
        (!line.is_empty()).then(|| String::from_utf8(line).map(Line::Whole).map_err(io::Error::other)).transpose()
    }
}
