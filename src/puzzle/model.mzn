% Battleship Solitaire, with a Boolean for each cell. Run it with `minizinc FILE.mzn`.

% Not given, water, submarine, left, right, top and bottom end, middle, and any part of a ship.
enum Hint = {X, W, S, L, R, T, B, M, A};

array[int] of int: row_count;     % -1 where there is none
array[int] of int: column_count;
array[int] of int: fleet;         % the number of ships of each length
set of int: Row = index_set(row_count);
set of int: Column = index_set(column_count);
array[Row, Column] of Hint: hint;

array[Row, Column] of var bool: ship;

% Beyond the board there is water.
function var bool: at(int: r, int: c) =
  if r in Row /\ c in Column then ship[r, c] else false endif;

% A whole ship of n cells starts at (r, c), and goes (dr, dc) with each cell.
function var bool: starts(int: r, int: c, int: dr, int: dc, int: n) =
  not at(r - dr, c - dc) /\ not at(r + n * dr, c + n * dc)
  /\ forall (i in 0..n - 1) (at(r + i * dr, c + i * dc));

constraint forall (r in Row where row_count[r] >= 0) (sum(ship[r, ..]) = row_count[r]);
constraint forall (c in Column where column_count[c] >= 0) (sum(ship[.., c]) = column_count[c]);

% No two ship cells meet at a corner, so ships are straight and don't touch.
constraint forall (r in Row, c in Column, side in {-1, 1}) (not (at(r, c) /\ at(r + 1, c + side)));

constraint forall (n in index_set(fleet)) (
  fleet[n] = sum (r in Row, c in Column) (
    if n = 1
    then bool2int(starts(r, c, 0, 1, 1) /\ starts(r, c, 1, 0, 1))
    else bool2int(starts(r, c, 0, 1, n)) + bool2int(starts(r, c, 1, 0, n))
    endif));

% So there is no longer ship either.
constraint sum(ship) = sum (n in index_set(fleet)) (n * fleet[n]);

constraint forall (r in Row, c in Column where hint[r, c] != X) (
  let {
    Hint: given = hint[r, c];
    var bool: left = at(r, c - 1);
    var bool: right = at(r, c + 1);
    var bool: up = at(r - 1, c);
    var bool: down = at(r + 1, c);
  } in
  if given = W then not ship[r, c]
  elseif given = A then ship[r, c]
  elseif given = M then ship[r, c] /\ ((left /\ right) \/ (up /\ down))
  else ship[r, c] /\ left = (given = R) /\ right = (given = L)
    /\ up = (given = B) /\ down = (given = T)
  endif);

solve :: bool_search(array1d(ship), dom_w_deg, indomain_max) satisfy;

function bool: is_ship(int: r, int: c) =
  if r in Row /\ c in Column then fix(ship[r, c]) else false endif;

function string: symbol(int: r, int: c) =
  if not is_ship(r, c) then "."
  elseif is_ship(r, c - 1) then if is_ship(r, c + 1) then "M" else ">" endif
  elseif is_ship(r - 1, c) then if is_ship(r + 1, c) then "M" else "v" endif
  elseif is_ship(r, c + 1) then "<"
  elseif is_ship(r + 1, c) then "^"
  else "S"
  endif;

output [concat(c in Column)(symbol(r, c)) ++ "\n" | r in Row];
