//! Reads a stream line by line, whatever its encoding and line ends, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use itertools::Either;

use super::error::ReadError;
use super::line::Line;

type Decoded<R> = Either<BufReader<R>, BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>>;

/// The lines of a stream in UTF-8 or, after a byte-order mark, UTF-16. LF, CRLF and CR all end a
/// line. A line longer than [`Lines::MAX_LINE_BYTES`] comes in pieces, each at least that long but the last.
pub struct Lines<R> {
    /// The stream until its first byte has shown its encoding.
    unread: Option<BufReader<R>>,
    input: Option<Decoded<R>>,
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
            unread: Some(BufReader::new(input)),
            input: None,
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
                let message = format!("this is more than the {} kB that {what} may take", most_bytes >> 10);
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

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        // The decoder waits for three bytes, which a person typing `h` and Enter never sends.
        if let Some(mut input) = self.unread.take() {
            let is_utf16 = matches!(input.fill_buf()?, [0xFE | 0xFF, ..]);
            let decoder = |input| BufReader::new(DecodeReaderBytes::new(input));
            self.input = Some(if is_utf16 { Either::Right(decoder(input)) } else { Either::Left(input) });
        }
        let Some(input) = &mut self.input else { return Ok(None) };
        let number = self.number;
        let mut bytes = Vec::new();
        while bytes.len() <= Self::MAX_LINE_BYTES {
            let buffer = match input.fill_buf() {
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let start = usize::from(std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(|&byte| byte == b'\n' || byte == b'\r').map(|end| start + end);
            bytes.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            input.consume(used);
            self.bytes_read += used as u64;
            self.is_mid_line = end.is_none();
            if end.is_some() {
                self.number += 1;
                break;
            }
        }
        Ok(Some(Line { number, text: decode(bytes) }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// Text that isn't UTF-8 is taken for Windows-1252. Characters that nobody can see are dropped:
/// editors and joined files leave byte-order marks, zero-width spaces and end-of-file marks.
fn decode(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned());
    if text.bytes().any(|byte| !byte.is_ascii() || byte == 0x1A) {
        text.retain(|c| !matches!(c, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{1A}'));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<(usize, String)> {
        Lines::new(bytes).map(|line| line.map(|line| (line.number, line.text)).unwrap()).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let expected = [(1, "é".to_owned()), (2, String::new()), (3, "b".to_owned())];
        let utf16 =
            |to_bytes: fn(u16) -> [u8; 2]| Vec::from_iter("\u{FEFF}é\r\n\r\nb".encode_utf16().flat_map(to_bytes));
        for text in ["é\n\nb\n", "é\r\n\r\nb", "é\r\rb\r", "\u{FEFF}é\n\n\u{200B}b\u{1A}"] {
            assert_eq!(read(text.as_bytes()), expected);
        }
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"\xE9\n\nb".to_vec()] {
            assert_eq!(read(&bytes), expected);
        }
    }

    #[test]
    fn an_endless_line_comes_in_pieces() {
        let piece = Lines::new(io::repeat(b'x')).nth(1).unwrap().unwrap();
        assert_eq!(piece.number, 1);
        assert!(piece.text.len() < 2 << 20);
    }
}
