//! What a memory has noticed, in a sentence for the opponent.

use itertools::Itertools;

use super::Memory;
use super::habits::Habit;
use super::traces::{FLEETS_KEPT, Traces};
use crate::ai::defence::{Defence, Doctrine};
use crate::board::Cell;
use crate::text::counted;

/// A theory is mentioned once it has this chance.
const LIKELY: f32 = 0.7;
/// And where the opponent fires first, once that is this many times as early as the rest.
const EARLIER: f32 = 1.6;

impl Memory {
    /// What it has noticed, as a sentence that speaks to the opponent.
    pub fn noticed(&self) -> String {
        let games = counted(self.games() as usize, "game");
        let habits = [
            self.of_places(),
            self.of_spacing(),
            self.of_moves(),
            self.of_fire(),
        ];
        let habits = habits.into_iter().flatten().take(2).join(", and that you ");
        match habits.is_empty() {
            true => "The AI has noticed no habit of yours so far.".to_owned(),
            false => format!("After {games}, the AI has noticed that you {habits}."),
        }
    }

    fn holds(&self, habits: &[Habit]) -> bool {
        habits
            .iter()
            .filter_map(|it| self.habits.get(&it.key()))
            .sum::<f32>()
            >= LIKELY
    }

    fn of_places(&self) -> Option<&'static str> {
        use Habit::*;
        let repeats = (0..FLEETS_KEPT).map(Repeats).collect_vec();
        let phrases: [(&[Habit], _); 6] = [
            (&repeats, "put your ships in the same places again"),
            (
                &[SameCells, SameAreas],
                "favour the same parts of the board",
            ),
            (
                &[Dodges(1), Dodges(3), Dodges(8)],
                "place your ships where it fires late",
            ),
            (&[Inland], "keep your ships off the edge"),
            (
                &[Mirror, SmallOnEdges, OnlySmallOnEdges],
                "put your small ships along the edge",
            ),
            (
                &[Edges, Mirror, SmallOnEdges, OnlySmallOnEdges],
                "put your ships at the edge",
            ),
        ];
        phrases
            .into_iter()
            .find(|it| self.holds(it.0))
            .map(|it| it.1)
    }

    fn of_spacing(&self) -> Option<&'static str> {
        let phrases = [
            (Habit::Apart, "keep your ships apart"),
            (Habit::Huddled, "let your ships touch"),
        ];
        phrases
            .into_iter()
            .find(|it| self.holds(&[it.0]))
            .map(|it| it.1)
    }

    fn of_moves(&self) -> Option<&'static str> {
        let phrase = |defence: &Defence| match defence {
            _ if defence.moving == Default::default() => {
                "leave a ship where it is once it is found"
            }
            _ if defence.hiding.whole_on_shot > 0.0 => "move ships onto cells that it has shot",
            _ => "move a ship once it is found",
        };
        let suspects = Doctrine::fitted().suspects().map(|it| phrase(&it.defence));
        let chances = suspects
            .into_iter()
            .zip(self.suspects.iter().copied())
            .into_grouping_map()
            .sum();
        chances.into_iter().find(|it| it.1 >= LIKELY).map(|it| it.0)
    }

    fn of_fire(&self) -> Option<&'static str> {
        let Traces { their_fire, .. } = self.traces.as_ref()?;
        let size = their_fire.0.size();
        let is_top = |cell: Cell| 2 * usize::from(cell.row) < size.height();
        let is_left = |cell: Cell| 2 * usize::from(cell.col) < size.width();
        let parts: [(&dyn Fn(Cell) -> bool, _); 6] = [
            (&|it| !size.is_edge(it), "fire at the edge last"),
            (&|it| size.is_edge(it), "fire at the edge first"),
            (&is_top, "fire at the top first"),
            (&|it| !is_top(it), "fire at the bottom first"),
            (&is_left, "fire at the left first"),
            (&|it| !is_left(it), "fire at the right first"),
        ];
        let lead = |is_in: &dyn Fn(Cell) -> bool| {
            let [inside, outside] = [true, false].map(|side| {
                let cells = size.cells().filter(|&it| is_in(it) == side);
                cells.clone().map(|it| their_fire.0[it]).sum::<f32>() / cells.count() as f32
            });
            inside / outside
        };
        let leads = parts
            .into_iter()
            .map(|(is_in, phrase)| (lead(is_in), phrase));
        let clear = leads.filter(|it| it.0 >= EARLIER && self.games() > 1);
        clear.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }
}
