//! Reads a write-ahead log without applying it, which SQLite has no call for.
//!
//! The layout is that of <https://www.sqlite.org/fileformat2.html#the_write_ahead_log>.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

/// Its lowest bit is set if the checksums are of big-endian words.
const MAGIC: u32 = 0x377f_0682;
const MAX_PAGE_SIZE: u32 = 1 << 16;

/// What `pick` finds in the frames that SQLite would apply, or `None` if it would apply none.
/// A frame is one version of a page, and `pick` is given that with its offset in the database's file.
pub(super) fn scan<T>(log: &Path, pick: fn(&[u8], u64) -> Option<T>) -> io::Result<Option<Vec<T>>> {
    let mut log = match File::open(log) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        opened => BufReader::new(opened?),
    };
    let mut header = [0; 32];
    if !fill(&mut log, &mut header)? {
        return Ok(None);
    }
    let [magic, _, page_size, _, salt @ .., _, _] = words::<8>(&header);
    if magic & !1 != MAGIC || page_size > MAX_PAGE_SIZE {
        return Ok(None);
    }
    let mut checksum = Checksum {
        is_big_endian: magic != MAGIC,
        sums: [0; 2],
    };
    checksum.add(&header[..24]);

    let mut found = Vec::new();
    let mut committed = None;
    let mut head = [0; 24];
    let mut page = vec![0; page_size as usize];
    while fill(&mut log, &mut head)? && fill(&mut log, &mut page)? {
        let [number, size_after_commit, seal @ ..] = words::<6>(&head);
        checksum.add(&head[..8]);
        checksum.add(&page);
        // The rest is torn, or left from before the log started over.
        if number == 0 || seal[..2] != salt || seal[2..] != checksum.sums {
            break;
        }
        found.extend(pick(&page, u64::from(number - 1) * u64::from(page_size)));
        if size_after_commit > 0 {
            committed = Some(found.len());
        }
    }
    Ok(committed.map(|count| {
        found.truncate(count);
        found
    }))
}

/// Whether `source` had enough bytes left.
pub(super) fn fill(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match source.read_exact(buffer) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

fn words<const COUNT: usize>(bytes: &[u8]) -> [u32; COUNT] {
    let (words, _) = bytes.as_chunks();
    std::array::from_fn(|index| u32::from_be_bytes(words[index]))
}

struct Checksum {
    is_big_endian: bool,
    sums: [u32; 2],
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let (pairs, _) = bytes.as_chunks::<8>();
        let [first, second] = &mut self.sums;
        for pair in pairs {
            let mut pair = words::<2>(pair);
            if !self.is_big_endian {
                pair = pair.map(u32::swap_bytes);
            }
            *first = first.wrapping_add(pair[0]).wrapping_add(*second);
            *second = second.wrapping_add(pair[1]).wrapping_add(*first);
        }
    }
}
