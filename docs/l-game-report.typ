// Build with `cargo xtask report`, which computes the figures and then sets this file.
#let data = json("/target/report/figures.json")

#set document(title: "Solving the L game")
#set page(paper: "us-letter", margin: 2.4cm, numbering: "1")
#set text(size: 10.5pt)
#set par(justify: true)
#set heading(numbering: "1")
#set table(stroke: (_, y) => if y == 0 { (bottom: 0.6pt) }, align: (x, _) => if x == 0 { left } else { right })
#show figure: set block(above: 1.4em, below: 1.4em)

#let blue = rgb("#1f63b8")
#let yellow = rgb("#f5c95c")
#let number(n) = str(n).clusters().rev().chunks(3).map(c => c.rev().join()).rev().join(",")
#let percent(share) = [#calc.round(100 * share, digits: 1)%]

#let board(drawing, size: 13pt) = box(grid(
  columns: (size,) * 4, rows: (size,) * 4, stroke: 0.4pt + gray, align: center + horizon,
  ..drawing.clusters().map(cell => grid.cell(
    fill: ("A": yellow, "B": blue).at(cell, default: none),
    if cell == "#" { circle(radius: size * 0.3, fill: black) },
  )),
))

#let bars(pairs, width: 22pt, fill: key => blue) = {
  let tallest = calc.max(..pairs.map(pair => pair.at(1)))
  set text(size: 7.5pt)
  grid(
    columns: (width,) * pairs.len(), align: center + bottom, row-gutter: 4pt,
    ..pairs.map(((key, count)) => stack(spacing: 3pt, number(count),
      rect(width: width - 5pt, height: 0.5pt + 85pt * count / tallest, fill: fill(key)))),
    ..pairs.map(((key, _)) => strong(str(key))),
  )
}

#align(center)[
  #text(size: 20pt, weight: "bold")[Solving the L game] \
  The report on Plyhall's L game player
]

*Authors and contributions.* This is the Plyhall project's report. AI models wrote the program and
this text. The program computed every figure, table and plot when the report was built.

*Sources.*
- The course's L game assignment, for the rules and the formats of moves and states.
- #link("http://everything2.com/title/L-game")[everything2.com/title/L-game], which draws the final
  positions and advises keeping to the centre.
- The German Wikipedia's article _L-Spiel_, in translation, for the published counts of states.

No code was taken from anywhere. Minimax, alpha-beta pruning and retrograde analysis are textbook
methods.

*Summary.* The game has #number(data.states.all) states, and the program solves all of them in
#calc.round(data.table_millis, digits: 1) ms when it starts. The default state is
#if data.start.is_draw [a draw] else [not a draw], but #data.start.losing of its #data.start.moves
moves lose. No forced win takes more than #data.longest.plies plies.

#figure(
  grid(columns: 2, column-gutter: 50pt, row-gutter: 8pt,
    board(data.start.drawing, size: 20pt), board(data.longest.drawing, size: 20pt),
    raw(data.start.text), raw(data.longest.text)),
  kind: image,
  caption: [The default state, and a longest forced win. In all figures the light L is to move.],
)

= Design

*State.* A set of cells is a 16-bit word. An L can lie in #data.placements ways, so a state
(`Position` in `rules.rs`) is two small numbers for the Ls, one word for the neutral pieces, and
the side to move. Keeping the neutral pieces as a set makes them interchangeable at no cost.

*Legal actions.* For each half of the board, a table gives the placements that a set of cells
blocks, a bit for each. Two look-ups therefore give all the free placements (`placements`). A
state is terminal when none is left, which needs no move list.

*Result of an action.* A move is 16 bits: the placement, and the cells that a neutral piece leaves
and enters. `play` changes the state in place, and `undo` restores a copy.

*Search tree.* It is never stored. `minimax` and `alphabeta` recurse over one state, reusing a move
list for each ply, so they allocate nothing as they go. Both are written against a `Game` trait
and also play Connect Four and n-k-coh-coh. `Deepening` adds iterative deepening, a transposition
table and move ordering.

*Perfect play.* `solver.rs` works backwards from the terminal states. A state is won once some move
leads to a lost state, and lost once every move is known to lead to a won one. States are settled
in order of distance, and those never settled are draws. The player `best` wins by the shortest
way and loses by the longest. In a draw it leaves the opponent the largest share of losing replies.
The players `minimax` and `alphabeta` never see this table.

*Interface.* Text becomes a state or a move in one place, `notation.rs`, whose errors name the rule
that was broken. Hints, undo, replay, turning the board and saving live in one `Session`, under
both the full-screen and the line-by-line interface.

= The heuristic

The evaluation is the mover's standing less the opponent's. A standing has three terms.

- *Freedom:* the number of free placements. At zero the game is lost.
- *Centre:* a bonus for each of the four middle cells that the L covers. An L there blocks most of
  the opponent's placements and keeps room of its own (@centre).
- *Corner:* a penalty for covering a corner, as the trapped L does in #data.terminal_in_corner of
  the #data.classes.terminal final positions (@terminal).

#figure(
  table(columns: 5, [Middle cells under the mover's L], [States], [Won], [Drawn], [Lost],
    ..data.by_centre_cells.enumerate().map(((cells, row)) =>
      (str(cells), number(row.all), ..(row.won, row.drawn, row.lost).map(n => percent(n / row.all)))).flatten()),
  caption: [True results by the mover's share of the centre.],
) <centre>

The table of true values can mark the heuristic. @accuracy gives the share of states, among those
not already lost, in which alpha-beta's move keeps the true result.

#figure(
  table(columns: 3, [Depth], [Evaluation always 0], [The heuristic],
    ..data.accuracy.enumerate().map(((index, row)) => (str(index + 1), ..row.map(percent))).flatten()),
  caption: [Moves that keep the true result, over all states up to symmetry.],
) <accuracy>

= States and terminal states

An L has no symmetry of its own, so each state has eight distinct turns and mirror images.

#figure(
  table(columns: 6, [], [States], [Won], [Drawn], [Lost], [of which terminal],
    ..(("All", data.states), ("Up to symmetry", data.classes)).map(((name, row)) =>
      (name, ..(row.all, row.won, row.drawn, row.lost, row.terminal).map(number))).flatten()),
  caption: [States by their result for the side to move.],
)

#figure(
  grid(columns: 8, gutter: 8pt, ..data.terminal.map(drawing => board(drawing, size: 11pt))),
  caption: [The terminal states, up to symmetry: the light L cannot move.],
) <terminal>

= Branching factor

#let live = data.branching.filter(((moves, _)) => moves > 0)
#let mean = data.branching.map(((moves, count)) => moves * count).sum() / data.states.all
Each placement comes with #live.first().at(0) choices for the neutral pieces: leave them, or move
either to a free cell. A state that is not terminal has from #live.first().at(0) to
#live.last().at(0) moves. The mean over all states is #calc.round(mean, digits: 1).

#figure(bars(data.branching, width: 24pt), caption: [The number of states with each number of moves.])

= Depth

A game can last for ever, but a forced win is short (@distances). A search of
#data.longest.plies plies therefore never misses a win, and one ply more never walks into a loss.

#figure(
  bars(data.distances, width: 32pt, fill: plies => if calc.odd(plies) { yellow } else { blue }),
  caption: [Decided states by plies to the end. Odd distances are wins for the mover.],
) <distances>

#figure(
  table(columns: 6, [Search], [Depth 1], [Depth 2], [Depth 3], [Depth 4], [Depth reached in 1 s],
    ..data.searches.map(row => (row.name, ..row.nodes.map(number), str(row.depth_in_a_second))).flatten()),
  caption: [Nodes from the default state. The last column depends on the machine.],
)

= Cycles

Both players can move back, so positions repeat and the game tree is infinite. A search to a fixed
depth is not troubled by that. One to unlimited depth is. Scoring a repetition as a draw would make
it end, but a value would then depend on the path, and could not be remembered safely.

With `depth=inf` the search (`cycles.rs`) asks instead whether a side can avoid losing for ever. A
position met again is assumed safe. A loss found under that hopeful assumption is a proof and is
kept; safety is believed only after a whole pass finds no new loss. If both sides are safe the game
is a draw. If not, the search deepens until it finds the shortest win. What is learned of a
position also serves its seven turns and mirror images (`turning.rs`).

From the default state this visits #number(data.endless.minimax_nodes) nodes without pruning and
#number(data.endless.alphabeta_nodes) with it. With pruning, its value equals the table's on
#data.endless.agreeing of #data.endless.sampled states taken at even steps through all of them.

A game between two computers is drawn by repetition or by length, as `--repetitions` and
`--max-plies` set. A game with a person in it is never cut short.
