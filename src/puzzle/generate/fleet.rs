//! The ships of a puzzle that is to be made.

use std::str::FromStr;

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::board::Size;
use crate::order::Arrange;
use crate::puzzle::bent::{Bent, PENTOMINOES, TETROMINOES, read_picture};
use crate::puzzle::givens::{Givens, points};
use crate::text::{ParseValueError, quote};

/// The share of a board's points that a whole set of shapes may need, and a part of one.
const MAX_PERCENT_FOR_A_SET: u64 = 85;
const MAX_PERCENT_FOR_A_PART: u64 = 72;

/// The ships for a [`Generator`](super::Generator), which may be bent.
///
/// It parses from the number of straight ships of each length from 1, and then a picture of each
/// bent ship: `2,1,**/*.` is two submarines, a destroyer and an L of three cells. `tetrominoes` and
/// `pentominoes` are one of each shape, or on a small board, as many as suit it.
///
/// ```
/// use battleship::board::Size;
/// use battleship::puzzle::{Fleet, Generator};
///
/// let fleet: Fleet = "tetrominoes".parse()?;
/// let puzzle = Generator::new(Size::new(8, 8)?).fleet(fleet).generate(1)?;
/// assert_eq!((puzzle.fleet(), puzzle.bent_ships().len()), (&[0, 0, 0, 1][..], 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    straight: Vec<u32>,
    pictures: Vec<String>,
    is_a_set: bool,
}

impl Fleet {
    /// The number of ships of each length from 1, if all are straight.
    pub fn as_straight(&self) -> Option<&[u32]> {
        self.pictures.is_empty().then_some(&self.straight)
    }

    /// Whether it has no ship.
    pub fn is_empty(&self) -> bool {
        self.pictures.is_empty() && self.straight.iter().all(|&it| it == 0)
    }

    /// The side of the least square board from `least` that takes a whole set.
    pub fn usual_side(&self, least: usize) -> usize {
        let takes_all = |&side: &usize| {
            Size::new(side, side).is_ok_and(|it| self.fits(it, MAX_PERCENT_FOR_A_SET))
        };
        (least..=Size::MAX)
            .find(takes_all)
            .filter(|_| self.is_a_set)
            .unwrap_or(least)
    }

    /// An empty board with these ships, or a random part of a set that is too large for it.
    pub(super) fn on(&self, size: Size, rng: &mut impl Rng) -> Givens {
        let mut fleet = self.clone();
        if self.is_a_set && !self.fits(size, MAX_PERCENT_FOR_A_SET) {
            fleet.pictures.shuffle(rng);
            while fleet.pictures.len() > 2 && !fleet.fits(size, MAX_PERCENT_FOR_A_PART) {
                fleet.pictures.pop();
            }
            fleet
                .pictures
                .arrange_by_key(|it| self.pictures.iter().position(|other| other == it));
        }
        fleet.whole_on(size)
    }

    fn fits(&self, size: Size, percent: u64) -> bool {
        100 * self.whole_on(size).fleet_points() <= percent * points(size)
    }

    fn whole_on(&self, size: Size) -> Givens {
        // The pictures were read when it was parsed.
        let (straight, bent) = self.ships().unwrap_or_default();
        Givens {
            bent,
            ..Givens::blank(size, straight)
        }
    }

    fn ships(&self) -> Result<(Vec<u32>, Bent), String> {
        let (mut straight, mut bent) = (self.straight.clone(), Bent::default());
        for picture in &self.pictures {
            bent.add_ship(&mut straight, read_picture(picture)?)?;
        }
        Ok((straight, bent))
    }
}

/// The number of straight ships of each length, from 1.
impl From<Vec<u32>> for Fleet {
    fn from(straight: Vec<u32>) -> Self {
        Self {
            straight,
            pictures: Vec::new(),
            is_a_set: false,
        }
    }
}

impl FromStr for Fleet {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let set = |shapes: &[(char, &str)]| Self {
            straight: Vec::new(),
            pictures: shapes.iter().map(|it| it.1.to_owned()).collect(),
            is_a_set: true,
        };
        match text.trim().to_lowercase().as_str() {
            "tetrominoes" | "tetrominos" => return Ok(set(&TETROMINOES)),
            "pentominoes" | "pentominos" => return Ok(set(&PENTOMINOES)),
            _ => {}
        }
        let words = text.split([',', ' ']).filter(|it| !it.is_empty());
        let (pictures, numbers): (Vec<_>, Vec<_>) = words.partition(|it| it.contains('*'));
        let number = |word: &str| {
            word.parse().map_err(|_| {
                let forms =
                    "a number of ships, a ship such as `**/*.`, `tetrominoes` or `pentominoes`";
                ParseValueError(format!("expected {forms}, found {}", quote(word)))
            })
        };
        let fleet = Self {
            straight: numbers.into_iter().map(number).try_collect()?,
            pictures: pictures.into_iter().map(str::to_owned).collect(),
            is_a_set: false,
        };
        fleet.ships().map_err(ParseValueError)?;
        Ok(fleet)
    }
}
