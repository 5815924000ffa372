//! A fleet as puzz.link writes it: a letter, or a list of pieces.
//!
//! A piece is its width and its height in base 36, and then its bitmap at five bits a digit. The
//! site also reads its width in decimal, a colon, and its bitmap at one bit a digit.

use itertools::Itertools;

use crate::board::{Cell, Shape};
use crate::puzzle::Givens;
use crate::puzzle::bent::bitmap;
use crate::puzzle::formats::fields::Token;
use crate::text::{Line, ParseError};

const MAX_PIECES: usize = 1024;
const MAX_SPAN: usize = 35;
/// The usual fleets, each with its longest ship.
const USUAL: [(&str, u32); 4] = [("z", 0), ("c", 3), ("d", 4), ("e", 5)];
/// The tetrominoes and the pentominoes.
const SETS: [(&str, &str); 2] = [
    ("t", "14u 23bg 22u 23f 23eg"),
    (
        "p",
        "337k 15v 24as 24bo 23fg 337i 23rg 334u 335s 33bk 24bk 337o",
    ),
];

pub(super) fn read_letter(letter: Token, givens: &mut Givens) -> Result<(), ParseError> {
    if let Some(&(_, longest)) = USUAL.iter().find(|it| it.0 == letter.text) {
        givens.fleet = (1..=longest).rev().collect();
        return Ok(());
    }
    let Some((_, pieces)) = SETS.iter().find(|it| it.0 == letter.text) else {
        return Err(letter.error("expected the fleet `c`, `d`, `e`, `p`, `t` or `z`"));
    };
    let mut pieces = pieces.split(' ');
    pieces.try_for_each(|piece| read_piece(letter.at(piece), givens))
}

pub(super) fn read_total(word: Token) -> Result<usize, ParseError> {
    let total = word.text.parse().ok().filter(|&total| total <= MAX_PIECES);
    total.ok_or_else(|| word.expected(&format!("a number of pieces up to {MAX_PIECES}")))
}

pub(super) fn read_piece(piece: Token, givens: &mut Givens) -> Result<(), ParseError> {
    let bitmap = match piece.text.split_once(':') {
        Some((width, bits)) => plain_bitmap(width, bits),
        None => packed_bitmap(piece.text),
    };
    let (width, bits) = bitmap.ok_or_else(|| piece.expected("a piece such as `31s`"))?;
    let set = bits.into_iter().positions(|is_set| is_set);
    let cells = set.map(|bit| Cell::new((bit / width) as u8, (bit % width) as u8));
    let added = givens.bent.add_ship(&mut givens.fleet, cells.collect());
    added.map_err(|reason| piece.error(reason))
}

/// The width, and the bits in reading order.
fn plain_bitmap(width: &str, bits: &str) -> Option<(usize, Vec<bool>)> {
    let width: usize = width.parse().ok()?;
    let bits = bits.chars().map(|bit| Some(bit.to_digit(2)? == 1));
    let bits: Vec<bool> = bits.collect::<Option<_>>()?;
    ((1..=MAX_SPAN).contains(&width) && bits.len() <= width * MAX_SPAN).then_some((width, bits))
}

/// The same. The zeros at the end may be missing.
fn packed_bitmap(piece: &str) -> Option<(usize, Vec<bool>)> {
    let mut digits = piece.chars();
    let width = digits.next()?.to_digit(36)? as usize;
    let height = digits.next()?.to_digit(36)? as usize;
    let digits: Vec<u32> = digits.map(|it| it.to_digit(32)).collect::<Option<_>>()?;
    let bits = (digits.iter()).flat_map(|digit| (0..5).rev().map(move |bit| digit >> bit & 1 == 1));
    Some((width, bits.take(width * height).collect()))
}

pub(super) fn write(givens: &Givens) -> Result<String, &'static str> {
    let is_this_fleet = |letter: &&str| {
        let mut preset = Givens::blank(givens.size(), Vec::new());
        let is_read = read_letter(Token::content(&Line::START).at(letter), &mut preset).is_ok();
        is_read && preset.fleet == givens.fleet && preset.bent.ships == givens.bent.ships
    };
    let mut letters = itertools::chain(USUAL.map(|it| it.0), SETS.map(|it| it.0));
    if let Some(letter) = letters.find(is_this_fleet) {
        return Ok(format!("/{letter}"));
    }
    let lengths = givens.fleet.iter().zip(1..);
    let straight = lengths
        .flat_map(|(&count, length)| std::iter::repeat_n(Shape::line(length), count as usize));
    let shapes = straight
        .chain(givens.bent.shapes().cloned())
        .take(MAX_PIECES + 1)
        .collect_vec();
    let is_too_large = |shape: &Shape| shape.span(0).0.max(shape.span(0).1) > MAX_SPAN;
    if shapes.len() > MAX_PIECES || shapes.iter().any(is_too_large) {
        return Err("it takes at most 1024 ships, of up to 35 cells each way");
    }
    let pieces = shapes.iter().map(write_piece).format("/");
    Ok(format!("{}/{pieces}", shapes.len()))
}

fn write_piece(shape: &Shape) -> String {
    let (height, width) = shape.span(0);
    let mut digits = vec![width as u32, height as u32];
    for bits in bitmap(shape).concat().chunks(5) {
        let set = bits.iter().positions(|&is_set| is_set);
        digits.push(set.map(|place| 0b10000 >> place).sum());
    }
    let text = String::from_iter(digits.into_iter().filter_map(|it| char::from_digit(it, 36)));
    text.trim_end_matches('0').to_owned()
}
