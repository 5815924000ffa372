//! Everything that one player knows, and what they can do without the other.

use itertools::Itertools;

use super::action::Action;
use super::chart::{Chart, chart};
use super::error::Illegal;
use super::event::Strike;
use super::notation::{Coordinate, Pose};
use super::observation::Observation;
use super::ocean::Ocean;
use super::rules::Rules;
use crate::board::{Cell, CellSet};
use crate::text::{counted, with_article};

/// How far a player has got with setting up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Picking ships, with this many cells of the budget left.
    Drafting(usize),
    /// Placing ships; the next is of this type.
    Placing(usize),
    /// Waiting for chance to drop the barrels.
    AwaitingBarrels,
    /// Ready for battle.
    Ready,
}

impl Stage {
    /// Whether the player still has ships to pick or to place.
    pub fn is_deploying(self) -> bool {
        matches!(self, Self::Drafting(_) | Self::Placing(_))
    }
}

/// One player's side of a game. It has no field that could hold the other fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    /// The type of each ship, in the order that they are placed.
    fleet: Vec<usize>,
    /// The cells that the player may still draft.
    draft_budget: usize,
    ocean: Ocean,
    awaits_barrels: bool,
    observations: Vec<Observation>,
    /// What this player knows that the other has been told.
    revealed: Vec<Observation>,
    moves_left: usize,
    scans_left: usize,
    latest_volley: Vec<Cell>,
    incoming_volley: Vec<Cell>,
}

impl View {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            fleet: rules.fleet(),
            draft_budget: rules.draft_budget().unwrap_or(0),
            ocean: Ocean::new(&rules),
            awaits_barrels: rules.has_barrels(),
            observations: Vec::new(),
            revealed: Vec::new(),
            moves_left: rules.moves(),
            scans_left: rules.scans(),
            latest_volley: Vec::new(),
            incoming_volley: Vec::new(),
            rules,
        }
    }

    /// A player who only fires, and so has nothing to set up.
    pub(super) fn without_fleet(rules: Rules) -> Self {
        Self {
            fleet: Vec::new(),
            draft_budget: 0,
            awaits_barrels: false,
            ..Self::new(rules)
        }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The player's own ocean.
    pub fn ocean(&self) -> &Ocean {
        &self.ocean
    }

    /// What the player has been told about the other ocean, oldest first.
    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// What the opponent has been told about this ocean, but for their scans, which are secret.
    pub fn revealed(&self) -> &[Observation] {
        &self.revealed
    }

    /// How many more times the player may move a ship.
    pub fn moves_left(&self) -> usize {
        self.moves_left
    }

    /// How many more times the player may scan.
    pub fn scans_left(&self) -> usize {
        self.scans_left
    }

    /// The types of the ships still to be placed, in order.
    pub fn unplaced(&self) -> &[usize] {
        &self.fleet[self.ocean.vessels().len()..]
    }

    /// How far the player has got with setting up.
    pub fn stage(&self) -> Stage {
        if self.rules.affordable(self.draft_budget).next().is_some() {
            return Stage::Drafting(self.draft_budget);
        }
        match self.unplaced().first() {
            Some(&kind) => Stage::Placing(kind),
            None if self.awaits_barrels => Stage::AwaitingBarrels,
            None => Stage::Ready,
        }
    }

    /// Where the player last fired.
    pub fn latest_shot(&self) -> Option<Cell> {
        self.latest_volley.last().copied()
    }

    /// Where the opponent last fired.
    pub fn latest_incoming(&self) -> Option<Cell> {
        self.incoming_volley.last().copied()
    }

    /// All that the player fired at in that turn.
    pub fn latest_volley(&self) -> &[Cell] {
        &self.latest_volley
    }

    /// All that the opponent fired at in theirs.
    pub fn incoming_volley(&self) -> &[Cell] {
        &self.incoming_volley
    }

    /// How many shots the player's turn has: under salvo rules, one for each ship afloat. A player
    /// with no ocean has the whole fleet's, until an [`Observation::Afloat`] says otherwise.
    pub fn volley_size(&self) -> usize {
        let vessels = self.ocean.vessels();
        if self.rules.is_salvo() && !vessels.is_empty() {
            return vessels.iter().filter(|it| !it.is_sunk()).count();
        }
        let stated = self.observations.iter().rev().find_map(|it| match it {
            Observation::Afloat(ships) => Some(*ships),
            _ => None,
        });
        stated.unwrap_or(self.rules.volley_size())
    }

    /// The turn's shots: at the first different ones of `preferred`, and if those are too few, at
    /// other cells, unshot ones first.
    pub fn volley(&self, preferred: impl IntoIterator<Item = Cell>) -> Action {
        let shot: CellSet = self
            .observations
            .iter()
            .filter_map(Observation::cell)
            .collect();
        let cells = self.rules.size().cells();
        let unshot = cells.clone().filter(|&it| !shot.contains(it));
        let targets = preferred.into_iter().chain(unshot).chain(cells).unique();
        Action::fire(targets.take(self.volley_size()).collect())
    }

    /// The other ocean as the player can mark it down.
    pub fn chart(&self) -> Chart {
        chart(&self.rules, &self.observations)
    }

    /// This ocean as the opponent can mark it down.
    pub fn revealed_chart(&self) -> Chart {
        chart(&self.rules, &self.revealed)
    }

    /// Whether `action` would spend a shot or a turn for nothing: a shot where no ship can have moved
    /// since the last one, or a move to the same place. The rules allow both.
    pub fn is_wasted(&self, action: &Action) -> bool {
        match *action {
            Action::Fire(_) | Action::Volley(_) => {
                let may_be_move =
                    |it: &&Observation| self.rules.moves() > 0 && **it == Observation::Special;
                let lately = self
                    .observations
                    .iter()
                    .rev()
                    .take_while(|it| !may_be_move(it));
                let shot: CellSet = lately.filter_map(Observation::cell).collect();
                let targets = action.targets();
                let repeats = targets.iter().filter(|&&it| shot.contains(it)).count();
                let unshot = self.rules.size().area() - shot.len();
                repeats > targets.len().saturating_sub(unshot.max(1))
            }
            Action::Move(cell, pose) => self.ocean.vessel_at(cell).is_some_and(|vessel| {
                let ship = vessel.ship();
                pose.placement(&self.rules.ships()[ship.kind].shape) == Some(ship.placement)
            }),
            _ => false,
        }
    }

    /// Whether the next ship fits anywhere among those already placed.
    pub fn has_room(&self) -> bool {
        let fits = |&kind| self.ocean.free_placements(kind, None).next().is_some();
        self.unplaced().first().is_none_or(fits)
    }

    /// Takes an action of the stages before the battle.
    pub(crate) fn set_up(&mut self, action: &Action) -> Result<(), Illegal> {
        match (self.stage(), action) {
            (Stage::Drafting(_), &Action::Draft(letter)) => self.draft(letter),
            (Stage::Drafting(_), _) => Err(Illegal::WrongStage("the fleet isn't chosen yet")),
            (Stage::Placing(kind), &Action::Place(pose)) => self.ocean.place(kind, pose),
            (Stage::Placing(_), Action::Clear) => {
                self.ocean = Ocean::new(&self.rules);
                Ok(())
            }
            (Stage::Placing(_), _) => Err(Illegal::WrongStage("there are ships to place")),
            (Stage::AwaitingBarrels, Action::Barrels(cells)) => {
                self.ocean.drop_barrels(cells)?;
                self.awaits_barrels = false;
                Ok(())
            }
            (Stage::AwaitingBarrels, _) => {
                Err(Illegal::WrongStage("the barrels haven't landed yet"))
            }
            (Stage::Ready, _) => Err(Illegal::WrongStage("the fleet is already placed")),
        }
    }

    fn draft(&mut self, letter: char) -> Result<(), Illegal> {
        let kind = self
            .rules
            .find_ship(&letter.to_string())
            .map_err(|error| Illegal::BadPick(error.to_string()))?;
        let class = &self.rules.ships()[kind];
        let cost = class.shape.area();
        if cost > self.draft_budget {
            let ship = with_article(&class.name);
            let left = counted(self.draft_budget, "cell");
            let reason = format!("{ship} takes {cost} cells, and you have {left} left");
            return Err(Illegal::BadPick(reason));
        }
        self.draft_budget -= cost;
        // Ships are placed in the order of their types.
        let index = self.fleet.partition_point(|&other| other <= kind);
        self.fleet.insert(index, kind);
        Ok(())
    }

    /// Spends a move on the ship at `cell`.
    pub(crate) fn move_ship(&mut self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        if self.moves_left == 0 {
            return Err(Illegal::UsedUp("moves"));
        }
        self.ocean.move_ship(cell, pose)?;
        self.moves_left -= 1;
        self.revealed.push(Observation::Special);
        Ok(())
    }

    /// Whether the player may scan around `centre`, and if not, why.
    pub(crate) fn check_scan(&self, centre: Cell) -> Result<(), Illegal> {
        if self.scans_left == 0 {
            return Err(Illegal::UsedUp("scans"));
        }
        Coordinate(centre).on(self.rules.size()).map(drop)
    }

    /// Adds a report about the other ocean. A scan's result spends a scan.
    pub(crate) fn observe(&mut self, observation: Observation) {
        if matches!(observation, Observation::Sonar { .. }) {
            self.scans_left = self.scans_left.saturating_sub(1);
            self.revealed.push(Observation::Special);
        }
        self.observations.push(observation);
    }

    /// Notes where the player fires. What the shots hit comes as observations.
    pub(crate) fn aim(&mut self, targets: &[Cell]) -> Result<(), Illegal> {
        self.check_on_board(targets)?;
        let (wanted, found) = (self.volley_size(), targets.len());
        if found != wanted {
            return Err(Illegal::BadVolley(match self.rules.is_salvo() {
                true => format!(
                    "name {}, not {found}: one for each ship afloat",
                    counted(wanted, "cell")
                ),
                false => "these rules have one shot a turn".to_owned(),
            }));
        }
        if let Some(&twice) = targets.iter().duplicates().next() {
            let reason = format!(
                "{} is named twice, and each shot needs a cell of its own",
                Coordinate(twice)
            );
            return Err(Illegal::BadVolley(reason));
        }
        self.latest_volley = targets.to_vec();
        Ok(())
    }

    /// Takes the opponent's shots.
    pub(crate) fn take_shots(&mut self, targets: &[Cell]) -> Result<Vec<Strike>, Illegal> {
        self.check_on_board(targets)?;
        let strikes = targets
            .iter()
            .flat_map(|&it| self.ocean.take_shot(it))
            .collect_vec();
        self.incoming_volley = targets.to_vec();
        self.revealed
            .extend(strikes.iter().map(|strike| strike.report().clone()));
        Ok(strikes)
    }

    fn check_on_board(&self, cells: &[Cell]) -> Result<(), Illegal> {
        cells
            .iter()
            .try_for_each(|&it| Coordinate(it).on(self.rules.size()).map(drop))
    }
}
