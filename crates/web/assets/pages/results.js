// The tables and the bracket of a tournament.

import { addressOf } from "../lib/address.js";
import { button, h, svg } from "../lib/dom.js";

/** @typedef {(name: string, against?: string) => unknown} ShowGames */

/** @param {Child[]} headings @param {Child[][]} rows @param {string} name */
function table(headings, rows, name) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("div", { class: "scroll" }, h("table", { class: name }, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {string} name @param {ShowGames} showGames */
function entrant(name, showGames) {
  return button(name, () => showGames(name), { class: "name", title: name, "aria-label": `Games of ${name}` });
}

/** @param {Standing[]} standings @param {ShowGames} showGames */
export function standingsTable(standings, showGames) {
  const isTetris = standings.some(({ rows }) => rows !== null);
  const measures = standings.map((row) => (isTetris ? [row.rows ?? 0, row.rows_error ?? 0] : [row.elo, row.elo_error]));
  const low = Math.min(...measures.map(([value, error]) => value - error));
  const high = Math.max(low + 1, ...measures.map(([value, error]) => value + error));
  const x = (/** @type {number} */ value) => `${4 + (92 * (value - low)) / (high - low)}%`;
  /** @param {Standing} row @param {number} index */
  const line = (row, index) => {
    const [value, error] = measures[index];
    const range = svg("line", { x1: x(value - error), x2: x(value + error), y1: "50%", y2: "50%" });
    return [
      index + 1,
      entrant(row.name, showGames),
      isTetris ? row.games : h("b", {}, row.points),
      isTetris ? row.forfeits : `${row.wins}–${row.draws}–${row.losses}`,
      [Math.round(value), h("small", {}, ` ±${Math.round(error)}`)],
      svg(
        "svg",
        { class: "interval", "aria-hidden": "true" },
        range,
        svg("circle", { cx: x(value), cy: "50%", r: "0.3em" }),
      ),
    ];
  };
  const headings = isTetris ? ["Games", "Forfeits", "Rows"] : ["Points", "W–D–L", "Elo"];
  return table(["#", "Name", ...headings, "95% interval"], standings.map(line), "standings");
}

/**
 * One block of the cross-table, with buttons to reach the others.
 * @param {Results} results
 * @param {ShowGames} showGames
 * @param {(changes: Fields) => unknown} change
 */
export function crossTable({ standings, cross: { row, column, size, points } }, showGames, change) {
  /** @param {(number | null)[]} against @param {number} index */
  const line = (against, index) => {
    const { name } = standings[row + index];
    /** @param {number | null} won @param {number} offset */
    const cell = (won, offset) => {
      const rival = standings[column + offset].name;
      return won === null
        ? "·"
        : button(won, () => showGames(name, rival), { "aria-label": `${name} against ${rival}: ${won}` });
    };
    return [row + index + 1, entrant(name, showGames), ...against.map(cell)];
  };
  /** @param {string} text @param {"row" | "column"} key @param {number} start @param {string} label */
  const pager = (text, key, start, label) =>
    button(text, () => change({ [key]: String(Math.max(0, start)) }), {
      "aria-label": label,
      disabled: start <= -size || start >= standings.length,
    });
  const pagers = [
    pager("↑", "row", row - size, "Earlier rows"),
    pager("↓", "row", row + size, "Later rows"),
    pager("←", "column", column - size, "Earlier columns"),
    pager("→", "column", column + size, "Later columns"),
  ];
  const ranks = (points[0] ?? []).map((_, offset) => column + offset + 1);
  return [
    table(["#", "Name", ...ranks], points.map(line), "cross"),
    standings.length > size && h("div", { class: "row" }, pagers),
  ];
}

/** @param {StoredGame[]} games */
export function gamesTable(games) {
  /** @param {StoredGame} game */
  const line = ({ id, names, result, reason, fault }) => [
    id,
    h("a", { class: "name", href: addressOf("tournament", { id: String(id) }) }, names.join(" v ")),
    result,
    fault ? h("b", { class: "loss" }, reason) : reason,
  ];
  return table(["#", "Game", "Result", "Ended by"], games.map(line), "list");
}

/** @param {Tie[][]} drawn @param {ShowGames} showGames */
export function bracket(drawn, showGames) {
  const rounds = [...drawn];
  for (let ties = rounds.at(-1)?.length ?? 0; ties > 1; ties /= 2)
    rounds.push(Array(ties / 2).fill({ sides: [], winner: null }));
  /** @param {Tie} tie */
  const meeting = ({ sides, winner }) => {
    /** @param {number} side */
    const line = (side) =>
      h(
        "span",
        { class: side === winner && "winner" },
        h("span", { class: "name" }, sides[side]?.[0] ?? (sides.length > 0 ? "(bye)" : "?")),
        sides.length > 1 && h("span", {}, sides[side][1]),
      );
    return h(
      "div",
      { class: "slot" },
      button([line(0), line(1)], () => showGames(sides[0][0], sides[1][0]), { disabled: sides.length < 2 }),
    );
  };
  const last = rounds.at(-1)?.[0];
  const champion = h("div", { class: "round champion" }, last?.winner == null ? "?" : last.sides[last.winner][0]);
  return h(
    "div",
    { class: "scroll" },
    h(
      "div",
      { class: "bracket" },
      rounds.map((ties) => h("div", { class: "round" }, ties.map(meeting))),
      champion,
    ),
  );
}
