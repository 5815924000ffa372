//! Reads a stream line by line, whatever its line ends, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

use super::error::ReadError;
use super::line::Line;

/// The lines of a stream in UTF-8 or, after a byte-order mark, UTF-16. Any other byte reads as
/// U+FFFD. LF, CRLF and CR all end a line. A line longer than [`Lines::MAX_LINE_BYTES`] comes in
/// pieces, each at least that long but the last.
pub struct Lines<R> {
    input: BufReader<R>,
    /// It heeds a byte-order mark, and never waits for more bytes than a person has typed.
    decoder: Decoder,
    decoded: String,
    /// How many bytes of `decoded` are in lines already.
    used: usize,
    has_ended: bool,
    number: usize,
    after_carriage_return: bool,
    bytes_read: u64,
    is_mid_line: bool,
}

impl<R: Read> Lines<R> {
    /// The bytes of a line that come in one piece.
    pub const MAX_LINE_BYTES: usize = 1 << 20;

    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::new(input),
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            used: 0,
            has_ended: false,
            number: 1,
            after_carriage_return: false,
            bytes_read: 0,
            is_mid_line: false,
        }
    }

    /// All the lines of a text of at most `most_bytes`. `what` names it in the error.
    pub(crate) fn read_all(&mut self, most_bytes: u64, what: &str) -> Result<Vec<Line>, ReadError> {
        let mut all = Vec::new();
        while let Some(line) = self.read_line()? {
            if self.bytes_read > most_bytes {
                let most = most_bytes >> 10;
                let message = format!("this is more than the {most} kB that {what} may take");
                return Err(line.error(&line.text[..0], message).into());
            }
            all.push(line);
        }
        Ok(all)
    }

    /// How much text the lines so far hold, as UTF-8.
    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Whether the latest line had no line end.
    pub(crate) fn is_mid_line(&self) -> bool {
        self.is_mid_line
    }

    /// Decodes more of the stream if all is used. Returns whether there is any text left.
    fn fill(&mut self) -> io::Result<bool> {
        while self.used == self.decoded.len() && !self.has_ended {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            self.has_ended = bytes.is_empty();
            self.used = 0;
            self.decoded.clear();
            let room = self.decoder.max_utf8_buffer_length(bytes.len());
            self.decoded.reserve(room.unwrap_or(0));
            let (_, read, _) =
                self.decoder
                    .decode_to_string(bytes, &mut self.decoded, self.has_ended);
            self.input.consume(read);
        }
        Ok(self.used < self.decoded.len())
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let number = self.number;
        let mut text = String::new();
        let mut line_end = None;
        while line_end.is_none() && text.len() <= Self::MAX_LINE_BYTES && self.fill()? {
            let rest = &self.decoded[self.used..];
            if std::mem::take(&mut self.after_carriage_return) && rest.starts_with('\n') {
                self.used += 1;
                self.bytes_read += 1;
                continue;
            }
            let is_text = |&byte: &u8| byte != b'\n' && byte != b'\r';
            let length = rest.bytes().take_while(is_text).count();
            text.push_str(&rest[..length]);
            line_end = rest.as_bytes().get(length).copied();
            self.used += length + usize::from(line_end.is_some());
        }
        if text.is_empty() && line_end.is_none() {
            return Ok(None);
        }
        self.after_carriage_return = line_end == Some(b'\r');
        self.is_mid_line = line_end.is_none();
        self.number += usize::from(line_end.is_some());
        self.bytes_read += (text.len() + usize::from(line_end.is_some())) as u64;
        text.retain(|character| !is_invisible(character));
        Ok(Some(Line { number, text }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// Editors and joined files leave byte-order marks, zero-width spaces and end-of-file marks.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{1A}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<(usize, String)> {
        Lines::new(bytes)
            .map(|line| line.map(|line| (line.number, line.text)).unwrap())
            .collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let expected = [(1, "é".to_owned()), (2, String::new()), (3, "b".to_owned())];
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            Vec::from_iter("\u{FEFF}é\r\n\r\nb".encode_utf16().flat_map(to_bytes))
        };
        for text in [
            "é\n\nb\n",
            "é\r\n\r\nb",
            "é\r\rb\r",
            "\u{FEFF}é\n\n\u{200B}b\u{1A}",
        ] {
            assert_eq!(read(text.as_bytes()), expected);
        }
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(read(&bytes), expected);
        }
        assert_eq!(read(b"\xE9\n\nb")[1..], expected[1..]);
    }

    #[test]
    fn every_character_of_utf8_survives() {
        let text: String = ('\u{80}'..'\u{2000}').chain(['語', '🚢']).collect();
        assert_eq!(read(text.as_bytes()), [(1, text)]);
    }

    #[test]
    fn a_short_line_is_given_without_waiting_for_more() {
        struct Stalled;

        impl Read for Stalled {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }

        let first = Lines::new(b"h\n".chain(Stalled)).next();
        assert_eq!(first.unwrap().unwrap().text, "h");
    }

    #[test]
    fn an_endless_line_comes_in_pieces() {
        let piece = Lines::new(io::repeat(b'x')).nth(1).unwrap().unwrap();
        assert_eq!(piece.number, 1);
        assert!(piece.text.len() < 2 << 20);
    }
}
