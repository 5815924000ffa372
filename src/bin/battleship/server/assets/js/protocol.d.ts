// Generated from the service's `protocol` module by
// UPDATE_TYPES=1 cargo test --lib typescript

export type ActionRequest = {
/**
 * The snapshot's. It makes the request safe to repeat.
 */
step: number,
/**
 * A whole `fleet` line, a turn such as `fire B3`, `resign`, `close`, `claim`, `call-off`, or a
 * watcher's `go`.
 */
action: string, };

export type AdviceAnswer = { "advice": { ocean: OceanSnapshot, heat: HeatMap,
/**
 * Null once nothing is left to fire at.
 */
best: string | null,
/**
 * Why that is a shot at another cell than the likeliest, as a clause.
 */
reason: string | null,
/**
 * The entries as a position file.
 */
position: string,
/**
 * While a barrel's blast is partly entered, the entries that say that the rest missed.
 */
rest_of_blast: Array<string>,
/**
 * The sinkings that may have been more than one ship. The ocean shows the likeliest.
 */
doubts: Array<Doubt>, } } | { "refusal": { reason: string,
/**
 * The positions of the entries that can't all be true.
 */
conflict: Array<number>, } };

/**
 * A game that is played elsewhere.
 */
export type AdviceRequest = { rules: string,
/**
 * Lines of a position, oldest first.
 */
entries: Array<string>, };

export type Axis = "row" | "column";

export type BentShips = {
/**
 * Its rows, with a slash between them, as in a fleet.
 */
shape: string, count: number, };

export type BundledPuzzle = { name: string, puzzle: string, };

export type BundledPuzzles = { puzzles: Array<BundledPuzzle>, };

/**
 * What a game can be opened with.
 */
export type Catalogue = { rules: Array<RuleSet>, strategies: Array<string>,
/**
 * What links for others should start with, if the host has said.
 */
public_url: string | null, };

/**
 * A row and a column, from 0.
 */
export type CellPair = [number, number];

export type CheckAnswer = { solved: boolean,
/**
 * With each ship cell drawn as the part that its neighbours make it.
 */
grid: Array<string>, rows: Array<LineState>, columns: Array<LineState>,
/**
 * How many finished ships there are of each length from 1, and of each bent shape.
 */
ships: Array<number>, bent_ships: Array<number>, clashes: Array<CellPair>, };

export type Damage = {
/**
 * The parts of this type that are known to be damaged.
 */
hits: number,
/**
 * Whether there may be more, as a ship may have moved between hits.
 */
at_least: boolean,
/**
 * The ships of this type that are known to be sunk.
 */
sunk: number, };

export type Decided = "ship" | "water";

export type Decision = { row: number, column: number, value: Decided, };

/**
 * A step, as `explain --json` writes it.
 */
export type Deduction = { technique: string, grade: string, text: string, frames: Array<StepFrame>, because: Array<CellPair>, counts: Array<LineCount>, ships: Array<ShipsLeft>, places: Array<Array<CellPair>>, decides: Array<Decision>, supposes: Array<Decision>, contradiction: boolean, depth: number, chain: Array<Deduction>, };

export type Doubt = {
/**
 * The position of a `sunk` entry.
 */
entry: number,
/**
 * The entries that it may stand for, the likeliest first.
 */
readings: Array<string>, };

/**
 * How a game ended, if not by its rules or by resigning.
 */
export type Ending = "claimed" | "out-of-time" | "called-off";

/**
 * An entry of the log, as one seat may see it.
 */
export type EntrySnapshot = {
/**
 * Its place in the whole log, from 0.
 */
number: number, seat: Seat,
/**
 * The opponent's fleet is just `fleet`, and their move or scan just `special`.
 */
action: string,
/**
 * What came of the seat's own action, as lines of the bot protocol.
 */
reports: Array<string>,
/**
 * What happened, in sentences.
 */
text: Array<string>, };

export type ErrorBody = { error: ErrorDetail, };

/**
 * A later version of the server may add codes.
 */
export type ErrorCode = "malformed" | "no-fleet" | "no-seat" | "old-key" | "forbidden" | "not-found" | "wrong-method" | "too-slow" | "conflict" | "too-large" | "illegal" | "too-hard" | "too-fast" | "failed" | "full" | "busy";

export type ErrorDetail = { code: ErrorCode,
/**
 * For a person to read.
 */
message: string, };

export type Examination = {
/**
 * Short text for the whole puzzle.
 */
puzzle: string, status: PuzzleStatus,
/**
 * Of a puzzle with one solution, unless it is too hard to explain.
 */
grade: string | null, score: number | null,
/**
 * What is wrong with one that has several or none.
 */
cause: string | null,
/**
 * The puzzle with its row and column counts swapped, where that mends it.
 */
swapped: string | null,
/**
 * The fleet that was taken for a link that has none.
 */
usual_fleet: Array<number> | null,
/**
 * Always false, as a link with extra rules is refused.
 */
variant: boolean, };

export type GameReview = { luck: LuckBySeat, turns: Array<ReviewedTurn>,
/**
 * What the computer has noticed about the player, in a sentence.
 */
noticed: string | null, };

/**
 * A line in a player's list of games.
 */
export type GameSummary = { game: string, mode: Mode, rules: string, seat: Seat, you: string, opponent: string | null, winner: Seat | null,
/**
 * In seconds since 1970.
 */
updated: number, ending: Ending | null,
/**
 * The position of its ticket in the request, if it is listed for one.
 */
ticket: number | null,
/**
 * The game that followed, in which the same token holds a seat.
 */
rematch: string | null, };

export type GenerateRequest = { size: number, grade: string,
/**
 * As for `generate --fleet`. Without it, straight ships that suit the size.
 */
fleet?: string | null, seed?: number | null, };

/**
 * Someone who takes up an invitation.
 */
export type Guest = { name?: string | null,
/**
 * A random token of the client's own, which makes the request safe to repeat.
 */
token?: string | null, };

export type HeatMap = {
/**
 * Each cell's chance of a new hit, by row.
 */
chances: Array<Array<number>>,
/**
 * Whether they come from counting every layout.
 */
exact: boolean,
/**
 * That count, in decimal, as it may not fit a JavaScript number.
 */
layouts: string | null,
/**
 * The margin of the chances.
 */
error: number,
/**
 * The chance that a ship has moved.
 */
moved: number, };

/**
 * A mistake if there is one, or else the next step. A solved grid has neither.
 */
export type HintAnswer = { mistake: Mistake | null, step: Deduction | null, };

export type History = { games: Array<GameSummary>, };

export type HistoryRequest = { games: Array<Ticket>, };

/**
 * A ship where it lies.
 */
export type Hull = { letter: string,
/**
 * Such as `B3H`.
 */
pose: string,
/**
 * For each of its cells.
 */
damaged: Array<boolean>, };

/**
 * Where a ship can't move to.
 */
export type IllegalMoves = { refusals: IllegalPoses, };

/**
 * For each pose that a ship can't take, the reason.
 */
export type IllegalPoses = Record<string, string>;

export type Invitation = {
/**
 * Whether the seat is still free.
 */
open: boolean,
/**
 * Whether the game ended with nobody in it.
 */
closed: boolean,
/**
 * Those that the request's key holds.
 */
seats: Array<Seat>, host: string | null, rules: string, game: string, clock: number | null, };

export type LineCount = { line: Axis, index: number, count: number, };

/**
 * How a row or a column stands against its count.
 */
export type LineState = "open" | "met" | "broken";

export type LuckBySeat = { A: SeatLuck, B: SeatLuck, };

export type Mistake = { text: string, cell: CellPair | null, };

/**
 * Who is in the two seats.
 */
export type Mode = "computer" | "local" | "watch" | "invite" | "quick";

export type NewGame = { mode: Mode, rules?: string | null,
/**
 * A person's name, or the strategy of the first computer to be watched.
 */
name?: string | null,
/**
 * The second person's name, or a computer's level or strategy.
 */
opponent?: string | null,
/**
 * For `invite` and `quick`: the seconds that each turn may take.
 */
clock?: number | null,
/**
 * As for a guest.
 */
token?: string | null, };

/**
 * A player's next key.
 */
export type NewKey = { key: string, };

/**
 * One ocean: what its attacker has been told, and what lies in it if that may be shown.
 */
export type OceanSnapshot = {
/**
 * For each row: `.` not shot, `x` miss, `h` hit, `s` sunk, `b` exploded barrel.
 */
marks: Array<string>,
/**
 * For each row: the letter of the type that was reported, or `.`.
 */
letters: Array<string>,
/**
 * The cell last fired at, such as `B3`.
 */
latest: string | null,
/**
 * All the cells that were fired at in that turn.
 */
volley: Array<string>, scans: Array<Scan>,
/**
 * For each type of ship.
 */
damage: Array<Damage>,
/**
 * The cells of each ship whose sinking showed them.
 */
wrecks: Array<Array<string>>, ships: Array<Hull> | null,
/**
 * Those that haven't exploded.
 */
barrels: Array<string> | null, };

/**
 * What anyone may know of a game before joining it.
 */
export type Offer = { host: string | null, rules: string, game: string, clock: number | null, };

export type OrientedShape = {
/**
 * The last letter of a pose.
 */
orientation: string,
/**
 * With the corner at row 0 and column 0.
 */
cells: Array<CellPair>, };

export type Phase = "waiting" | "setup" | "battle" | "over";

export type PlanAnswer = {
/**
 * The letters of the ships that can still be drafted.
 */
affordable: Array<string>,
/**
 * For the ship in the hand.
 */
refusals: IllegalPoses | null, random: Array<Hull> | null, };

/**
 * A fleet that is still being drafted or placed.
 */
export type PlanRequest = { ships: Array<PlannedShip>,
/**
 * The index of the ship that is in the hand.
 */
lift?: number | null,
/**
 * Draft the rest, and place every ship, at random.
 */
random?: boolean | null, };

export type PlannedShip = { letter: string,
/**
 * None for a ship that isn't on the board.
 */
pose?: string | null, };

export type PlayerSnapshot = { name: string,
/**
 * Whether their fleet is placed.
 */
ready: boolean, wants_rematch: boolean, declines_rematch: boolean, };

export type Presence = "here" | "idle" | "gone";

export type PuzzleClues = {
/**
 * Short text for the whole puzzle, to send with each request.
 */
puzzle: string, rows: Array<number | null>, columns: Array<number | null>,
/**
 * How many straight ships there are of each length, from 1.
 */
fleet: Array<number>, bent_ships: Array<BentShips>,
/**
 * The grid of the cells that are given, with `F`, `7`, `L` or `J` for a bend.
 */
hints: Array<string>, };

export type PuzzleRequest = {
/**
 * Text in any format.
 */
puzzle: string,
/**
 * The player's marks.
 */
grid?: Array<string> | null,
/**
 * For a link that has none: how many ships there are of each length, from 1.
 */
fleet?: Array<number> | null, };

export type PuzzleStatus = "unique" | "ambiguous" | "unsolvable" | "unknown";

export type QuickMatches = { waiting: Array<Offer>, };

/**
 * The oceans after one turn, and the chances before it.
 */
export type ReviewFrame = { own: OceanSnapshot, other: OceanSnapshot, heat: HeatMap | null, };

export type ReviewedShot = { hit: boolean,
/**
 * Such as `miss`, `repeated hit` or `barrel (2 ships sunk)`.
 */
outcome: string, chance: number,
/**
 * The highest chance of any cell.
 */
best: number, best_cell: string,
/**
 * As in a heat map.
 */
exact: boolean, error: number,
/**
 * Whether it is among the player's worst choices.
 */
flagged: boolean, };

export type ReviewedTurn = { seat: Seat, action: string, shot: ReviewedShot | null, };

export type RuleSet = { name: string, title: string,
/**
 * The rules in sentences.
 */
explanation: Array<string>, height: number, width: number, ships: Array<ShipDesign>,
/**
 * Whether ships may not touch.
 */
apart: boolean,
/**
 * Whether a hit is reported with the ship's type.
 */
names_hits: boolean, announces_sinking: boolean,
/**
 * Whether a sinking is reported with the ship's type.
 */
names_sinkings: boolean, hit_earns_shot: boolean, salvo: boolean, moves: number, scans: number,
/**
 * How many steps from its centre a scan reaches.
 */
scan_reach: number,
/**
 * The fewest and the most in each ocean.
 */
barrels: [number, number],
/**
 * How many rows and columns from its barrel a blast reaches.
 */
blast_reach: number,
/**
 * The cells that a player may spend on ships, if fleets are drafted.
 */
draft_budget: number | null,
/**
 * The rule file.
 */
text: string, };

export type Scan = { centre: string,
/**
 * The cells that it found of each type of ship.
 */
counts: Array<number>, };

export type SearchArc = { variable: number,
/**
 * The constraint, in words.
 */
reason: string,
/**
 * The other variable of a constraint on two.
 */
other: number | null,
/**
 * Those of the count or the hint.
 */
cells: Array<CellPair>, };

export type SearchEnding = "solved" | "unsolvable" | "cut";

export type SearchEvent = {
/**
 * The constraint checks so far.
 */
checks: number,
/**
 * The arcs that joined AC-3's queue since the last event.
 */
queued: Array<number>,
/**
 * The queue is the last so many of all that have joined it.
 */
waiting: number, } & ({ "event": "assign", variable: number, value: number, } | { "event": "reject", arc: number, value: number, } | { "event": "revise", arc: number, } | { "event": "prune", arc: number, values: Array<number>, propagated: boolean, } | { "event": "wipe-out", variable: number, } | { "event": "backtrack", variable: number, } | { "event": "solution" } | { "event": "start", values: Array<number>, conflicts: number, } | { "event": "move", variable: number, value: number, conflicts: number, } | { "event": "restart" });

export type SearchRecording = { variables: Array<SearchVariable>, values: Array<SearchValue>, arcs: Array<SearchArc>, events: Array<SearchEvent>, ending: SearchEnding, };

export type SearchValue = { name: string,
/**
 * Of the ship. Water has none.
 */
cells: Array<CellPair>, };

export type SearchVariable = { name: string,
/**
 * The values that it starts with.
 */
domain: Array<number>, };

export type Seat = "A" | "B";

export type SeatLuck = { shots: number, hits: number,
/**
 * The sum of the shots' chances.
 */
expected: number,
/**
 * By how many standard deviations the hits exceed that.
 */
deviations: number,
/**
 * Whether the player knew the other from earlier games.
 */
remembered: boolean, };

/**
 * A type of ship.
 */
export type ShipDesign = { name: string, plural: string, letter: string,
/**
 * How many each player has; 0 if fleets are drafted.
 */
count: number, turns: Array<OrientedShape>, };

export type ShipsLeft = { length: number, shape?: string, left: number, };

/**
 * One of the oceans, as a seat calls it.
 */
export type Side = "own" | "other";

/**
 * A game as one seat may see it.
 */
export type Snapshot = {
/**
 * The game's ID.
 */
game: string,
/**
 * Rises with every change.
 */
version: number,
/**
 * To be sent with the next request, which is then told if the game has gone back in time.
 */
bookmark: string,
/**
 * Whether it has. The log is then whole, and replaces the client's.
 */
rewound: boolean, mode: Mode,
/**
 * The name of the rule set.
 */
rules: string, phase: Phase, seat: Seat,
/**
 * The number that the seat's next action request must carry.
 */
step: number, you: PlayerSnapshot | null, opponent: PlayerSnapshot | null,
/**
 * Only during the battle.
 */
turn: Seat | null, winner: Seat | null,
/**
 * Whether the game has begun. Until then, either player may call it off.
 */
at_stake: boolean,
/**
 * The ID of the game that followed this one.
 */
rematch: string | null, moves_left: number, scans_left: number,
/**
 * How many cells the seat's next `fire` must name.
 */
shots: number,
/**
 * Both oceans are left out if the request says `oceans=false`.
 */
own: OceanSnapshot | null, other: OceanSnapshot | null,
/**
 * From the entry that the request gives as `since`.
 */
log: Array<EntrySnapshot>, ending: Ending | null,
/**
 * The seconds that each turn may take, if there is a turn clock.
 */
clock: number | null, timing: Timing,
/**
 * The game that this quick match has become part of. The same token holds a seat in it.
 */
merged_into: string | null, };

export type SolveAnswer = { grid: Array<string>, };

export type StepFrame = { text: string, counts: Array<LineCount>, ships: Array<ShipsLeft>, places: Array<Array<CellPair>>, supposes: Array<Decision>, };

/**
 * A game's ID, and a token for each seat that the client holds in it.
 */
export type Ticket = { game: string, tokens: Array<string>,
/**
 * That of the first token.
 */
seat?: Seat, };

/**
 * What time alone changes, and so the version doesn't follow.
 */
export type Timing = {
/**
 * The opponent's.
 */
presence: Presence,
/**
 * Whether two people have been in the game together, and have placed their ships. Until then
 * no clock runs, and either may call it off.
 */
under_way: boolean,
/**
 * While the opponent is gone or idle on their turn, the seconds until `claim` and `call-off`
 * are allowed.
 */
claim_in: number | null,
/**
 * The same countdown, for the player whose turn it is.
 */
at_risk_in: number | null,
/**
 * With a turn clock, the seconds left for this turn.
 */
time_left: number | null, };

export type WatchRequest = {
/**
 * Text in any format.
 */
puzzle: string,
/**
 * These are as on the command line.
 */
method: string, model?: string | null, heuristics?: string | null, seed?: number | null, noise?: number | null, };
