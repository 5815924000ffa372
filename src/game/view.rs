//! Everything that one player knows, and what they can do without the other.

use super::{Action, Chart, Coordinate, Event, Illegal, Observation, Ocean, Pose, Rules, Strike, Vessel};
use crate::board::Cell;
use crate::text::{counted, with_article};

/// How far a player has got with setting up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// One player's side of a game. It has no field that could hold the other fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    /// The type of each ship, in the order that they are placed.
    fleet: Vec<usize>,
    ocean: Ocean,
    awaits_barrels: bool,
    observations: Vec<Observation>,
    /// What this player knows that the other has been told.
    revealed: Vec<Observation>,
    moves_left: usize,
    scans_left: usize,
    latest_shot: Option<Cell>,
    latest_incoming: Option<Cell>,
}

impl View {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            fleet: rules.fleet(),
            ocean: Ocean::new(&rules),
            awaits_barrels: rules.has_barrels(),
            observations: Vec::new(),
            revealed: Vec::new(),
            moves_left: rules.moves(),
            scans_left: rules.scans(),
            latest_shot: None,
            latest_incoming: None,
            rules,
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
        let spent: usize = self.fleet.iter().map(|&kind| self.rules.ships()[kind].shape.area()).sum();
        let budget = self.rules.draft_budget().map_or(0, |budget| budget - spent);
        match self.unplaced().first() {
            _ if self.rules.affordable(budget).next().is_some() => Stage::Drafting(budget),
            Some(&kind) => Stage::Placing(kind),
            None if self.awaits_barrels => Stage::AwaitingBarrels,
            None => Stage::Ready,
        }
    }

    pub(crate) fn latest_shot(&self) -> Option<Cell> {
        self.latest_shot
    }

    /// Where the opponent last fired.
    pub(crate) fn latest_incoming(&self) -> Option<Cell> {
        self.latest_incoming
    }

    pub(crate) fn chart(&self) -> Chart {
        self.rules.chart(&self.observations)
    }

    /// Whether the next ship fits anywhere among those already placed.
    pub(crate) fn has_room(&self) -> bool {
        self.unplaced().first().is_none_or(|&kind| {
            let shape = &self.rules.ships()[kind].shape;
            shape
                .placements(self.rules.size())
                .any(|at| self.ocean.find_berth(&self.rules, kind, Pose::of(shape, at), None).is_ok())
        })
    }

    /// Takes an action of the stages before the battle.
    pub(crate) fn set_up(&mut self, action: &Action) -> Result<(), Illegal> {
        match (self.stage(), action) {
            (Stage::Drafting(budget), &Action::Draft(letter)) => self.draft(letter, budget),
            (Stage::Drafting(_), _) => Err(Illegal::WrongStage("the fleet isn't chosen yet")),
            (Stage::Placing(kind), &Action::Place(pose)) => self.ocean.place(&self.rules, kind, pose),
            (Stage::Placing(_), Action::Clear) => {
                self.ocean = Ocean::new(&self.rules);
                Ok(())
            }
            (Stage::Placing(_), _) => Err(Illegal::WrongStage("there are ships to place")),
            (Stage::AwaitingBarrels, Action::Barrels(cells)) => {
                self.ocean.drop_barrels(&self.rules, cells).map(|()| self.awaits_barrels = false)
            }
            (Stage::AwaitingBarrels, _) => Err(Illegal::WrongStage("the barrels haven't landed yet")),
            (Stage::Ready, _) => Err(Illegal::WrongStage("the fleet is already placed")),
        }
    }

    fn draft(&mut self, letter: char, budget: usize) -> Result<(), Illegal> {
        let kind = self.rules.find_ship(&letter.to_string()).map_err(Illegal::BadPick)?;
        let class = &self.rules.ships()[kind];
        if class.shape.area() > budget {
            let (ship, cells) = (with_article(&class.name), class.shape.area());
            return Err(Illegal::BadPick(format!(
                "{ship} takes {cells} cells, and you have {} left",
                counted(budget, "cell")
            )));
        }
        self.fleet.insert(self.fleet.partition_point(|&other| other <= kind), kind);
        Ok(())
    }

    pub(crate) fn move_ship(&mut self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        let left = self.moves_left.checked_sub(1).ok_or(Illegal::UsedUp("moves"))?;
        self.ocean.relocate(&self.rules, cell, pose)?;
        self.moves_left = left;
        self.revealed.push(Observation::Special);
        Ok(())
    }

    /// Adds a report about the other ocean. A scan's result spends a scan.
    pub(crate) fn observe(&mut self, observation: Observation) {
        if matches!(observation, Observation::Sonar { .. }) {
            self.scans_left = self.scans_left.saturating_sub(1);
            self.revealed.push(Observation::Special);
        }
        self.observations.push(observation);
    }

    /// Adds the reports of one shot: that of its target, and then those of any blasts.
    pub(crate) fn observe_shot(&mut self, target: Cell, reports: impl IntoIterator<Item = Observation>) {
        self.latest_shot = Some(target);
        self.observations.extend(reports);
    }

    pub(crate) fn is_defeated(&self) -> bool {
        self.ocean.vessels().iter().all(Vessel::is_sunk)
    }

    /// Takes an action of the battle, whoever's turn it is, and tells each side what the rules say.
    pub(crate) fn attack(&mut self, other: &mut Self, action: &Action) -> Result<Event, Illegal> {
        let special = match *action {
            Action::Fire(cell) => {
                let strikes = other.take_shot(cell)?;
                self.observe_shot(cell, strikes.iter().map(|strike| strike.report().clone()));
                return Ok(Event::Shot(strikes));
            }
            Action::Sonar(_) if self.scans_left == 0 => return Err(Illegal::UsedUp("sonar scans")),
            Action::Sonar(centre) => {
                let counts = other.ocean.echo(&self.rules, Coordinate(centre).on(self.rules.size())?);
                self.observe(Observation::Sonar { centre, counts: counts.clone() });
                Event::Scanned(counts)
            }
            Action::Move(cell, pose) => self.move_ship(cell, pose).map(|()| Event::Moved)?,
            _ => return Err(Illegal::WrongStage("the battle has begun")),
        };
        other.observe(Observation::Special);
        Ok(special)
    }

    /// Takes the opponent's shot.
    pub(crate) fn take_shot(&mut self, cell: Cell) -> Result<Vec<Strike>, Illegal> {
        let strikes = self.ocean.take_shot(&self.rules, Coordinate(cell).on(self.rules.size())?);
        self.latest_incoming = Some(cell);
        self.revealed.extend(strikes.iter().map(|strike| strike.report().clone()));
        Ok(strikes)
    }
}
