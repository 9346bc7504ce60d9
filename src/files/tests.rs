use std::io;

use itertools::Itertools;

use super::{pieces::MAX_JSON_BYTES, *};
use crate::mangle;

/// Gives a byte at a time, and fails where a pipe would keep its reader waiting.
struct OpenPipe<'a>(&'a [u8]);

impl Read for OpenPipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() { Err(io::Error::other("nothing more")) } else { self.0.read(&mut buffer[..1]) }
    }
}

fn source<'a>(bytes: impl Read + Send + 'a) -> Source<'a> {
    Source { bytes: Box::new(bytes), known_length: 0 }
}

fn paragraphs(source: Source<'_>) -> Pieces<'_> {
    pieces(source, |text| text.split_inclusive("\n\n").collect()).unwrap()
}

/// Its line, and then its `id`, its text or its fault.
fn summary(piece: Piece) -> String {
    let content = match piece.document() {
        Document::Json(json) => json["id"].to_string(),
        Document::Plain(text) | Document::Html(text) => text.trim().to_owned(),
        Document::Malformed(why) => why,
        Document::Picture(_) => unreachable!("no text is a picture"),
    };
    format!("{}: {content}", piece.line.unwrap_or(0))
}

#[test]
fn each_puzzle_is_a_piece_that_knows_its_line() {
    for (text, expected) in [
        ("{\"id\": 1}\n\n  {\"id\": 2}", &["1: 1", "3: 2"][..]),
        ("{\"id\": 1} {\"id\": 2}\n", &["1: 1", "1: 2"]),
        ("\n[{\"id\": 1},\n{\"id\": 2}\n]\n[{\"id\": 3}]", &["2: 1", "3: 2", "5: 3"]),
        ("{\"id\": 1, \"a\": [\n{\"id\": 8}\n], \"b\": [\n{\"id\": 9}\n]}\n{\"id\": 2}", &["1: 1", "6: 2"]),
        ("```json\n{\n\"id\": 1\n}\n```", &["2: 1"]),
        ("```\n{\"id\": 1}\n{\"id\": 2}\n```", &["2: 1", "3: 2"]),
        ("Mine\n{\n\"id\": 1, \"a\":\n{}\n}", &["1: line 1 is not valid JSON", "2: 1"]),
        ("My\nown\n{\"id\": 1}", &["1: line 1 is not", "2: line 2 is not", "3: 1"]),
        ("{\"id\":\n{\"id\": 2}", &["1: line 1 is not valid JSON", "2: 2"]),
        ("{\"id\":\n{\"id\": 2}\n{\"id\": 3}", &["1: line 1 is not valid JSON", "2: 2", "3: 3"]),
        (
            "{\n\"id\": 1\n}\n{\n\"id\" 2\n}\n{\n\"id\": 3\n}",
            &["1: 1", "4: not valid JSON: expected `:` at line 5", "7: 3"],
        ),
        ("{\n\"id\": 1\n{\n\"id\": 2\n}", &["1: not valid JSON: expected `,` or `}` at line 3", "3: 2"]),
        ("[\n{\"id\": 1}\n{\"id\": 2}\n]", &["1: not valid JSON: expected `,` or `]` at line 3"]),
        ("{\n\"id\": \"\u{fffd}\"\n}\n{\n\"id\": 2}", &["1: line 2 is not UTF-8", "4: 2"]),
        ("{\"id\": 1},\n{\"id\": 2},\n", &["1: 1", "2: 2"]),
        ("{\"id\": 1},\n{\"id\": 2}\n", &["1: 1", "2: 2"]),
        ("{'id': 1,\n 'a': 2}", &["1: line 1 is not valid JSON"]),
        ("one\n\ntwo\n{three}", &["1: one", "3: two\n{three}"]),
        ("one\u{2028}two", &["0: one\ntwo"]),
        ("<p>\n{\"id\": 1}\n</p>", &["0: <p>"]),
        ("", &["0: there is nothing in it"]),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let found = paragraphs(text.replace('\n', end).as_str().into()).map(summary).collect_vec();
            let is_same = found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
            assert!(is_same && found.len() == expected.len(), "{text:?} with {end:?}: {found:?}");
        }
    }
}

#[test]
fn a_line_of_json_comes_before_anything_after_it_is_read() {
    for (text, count) in [
        ("{\"id\": 1}\n", 1),
        ("{\"id\": \"cut\n", 1),
        ("{bad}\n", 1),
        ("{\"id\": 1}\r{\n", 2),
        ("Mine\r\n{\"id\": 1}\r", 2),
    ] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        for bytes in [text.as_bytes(), &utf16] {
            let mut found = paragraphs(source(OpenPipe(bytes))).map(summary).collect_vec();
            assert!(found.pop().unwrap().ends_with("cannot be read: nothing more"), "{text:?}");
            assert_eq!(found, paragraphs(text.into()).map(summary).collect_vec());
            assert_eq!(found.len(), count);
        }
    }
}

#[test]
fn a_line_past_the_limit_costs_only_its_own_puzzle() {
    let long = io::repeat(b'x').take(MAX_JSON_BYTES as u64 + 1);
    let stream = source(b"{\"id\": 1}\n".chain(long).chain(&b"\r\n{\"id\": 3}"[..]));
    let found = paragraphs(Source { known_length: u64::MAX, ..stream }).map(summary).collect_vec();
    assert_eq!(found, ["1: 1", "2: the puzzle at line 2 is larger than the limit of 16 MiB", "3: 3"]);
}

#[test]
fn damaged_files_give_their_pieces_in_order() {
    let samples = [
        "{\"id\": 1}\n{\"id\": [2, {}]}\r\n{\"id\": \"é\"}\n",
        "[\n {\n  \"id\": 1\n },\n {\"id\": 2}\n]\n",
        "```\n{\n \"id\": 1\n}\n{\n \"id\": 2\n}\n```",
        "one\n\ntwo\n",
    ];
    mangle::check(&samples, 3000, |sample| {
        let found = paragraphs(sample.into()).collect_vec();
        let lines = text(sample.as_bytes()).lines().count();
        assert!(found.iter().map(|piece| piece.line.unwrap_or(0)).chain([lines]).is_sorted());
        found.iter().all(|piece| !matches!(piece.document(), Document::Malformed(_)))
    });
}
