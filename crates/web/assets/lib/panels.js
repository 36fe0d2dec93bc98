// The panels that the board pages share.

import { latestOnly, pause } from "./api.js";
import { button, card, centreIn, fill, h, onKeys, refill, select } from "./dom.js";
import { badge, pieces, smallBoard } from "./drawing.js";

/** @typedef {import("./table.js").Table} Table */

const REPLAY_PAUSE = 600;

/** @param {Table} table @param {Catalog} catalog */
export function gameChooser(table, catalog) {
  const element = h("div", { class: "fields chooser" });
  table.watchFor(
    (view) => view.link.game,
    ({ link, dials }) => {
      const title = link.game.split(":")[0];
      /** @param {Dial} dial */
      const turnable = (dial) =>
        select(
          dial.label,
          dial.choices.map((choice) => [choice]),
          dial.value,
          (value) => {
            const options = dials.map((other) => `${other.key}=${other === dial ? value : other.value}`);
            return table.restart({ game: `${title}:${options.join(",")}` });
          },
        );
      refill(
        element,
        select("Game", catalog.games, link.game, (game) => table.restart({ game })),
        dials.map(turnable),
      );
    },
  );
  return element;
}

/** @param {Table} table Whose turn it is, or how the game ended. */
export function statusLine(table) {
  const element = h("h1", { class: "status", role: "status" });
  table.watchFor(
    (view) => [view.link.game, view.position, view.ending],
    ({ shape, sides, mover, ending, moves, ply }) => {
      const last = ply > 0 && h("span", { class: "unseen" }, `${sides[1 - mover]} played ${moves[ply - 1]}. `);
      fill(element, last, ending ?? [badge(shape, mover), `${sides[mover]} to move`]);
    },
  );
  return element;
}

/** @param {Table} table @param {AbortSignal} signal The legal placements of a piece of several squares. */
export function placements(table, signal) {
  const element = h("div", { class: "placements" });
  onKeys({ Escape: () => table.pickAll([]) }, signal);
  table.watch(({ shape, squares, mover, picked, lifted, canFinish, placements }) => {
    element.hidden = placements.length === 0;
    const without = squares.replaceAll(String(mover), ".");
    /** @param {{move: string, placed: number[]}} placement */
    const choice = ({ move, placed }) =>
      button(smallBoard(shape, without, pieces(shape, placed, mover)), () => table.pickAll(placed), {
        "aria-label": `Place at ${move}`,
        "aria-pressed": String(canFinish && picked.every((square) => placed.includes(square))),
        disabled: !canFinish && !picked.every((square) => placed.includes(square)),
      });
    const next = lifted === null ? "Now move a neutral piece, or" : "Pick a free square for it, or";
    const finish = button("Leave them", () => table.finish(), { class: "primary" });
    const again = picked.length > 0 && button("Start again", () => table.pickAll([]));
    const help = h("span", {}, canFinish ? next : "Drag or tap the squares, or choose a placement.");
    refill(
      element,
      h("div", { class: "row" }, help, canFinish && finish, again),
      h("div", { class: "choices" }, placements.map(choice)),
    );
  });
  return element;
}

/** @param {Table} table */
export function moveField(table) {
  const field = h("input", { "aria-label": "Type a move", placeholder: "Type a move", autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    await table.play(field.value);
    field.value = "";
  };
  return h("form", { onsubmit }, field);
}

/**
 * The moves, with buttons and keys to step through them.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {Child[]} extras
 */
export function moveList(table, signal, ...extras) {
  const list = h("div", { class: "moves" });
  const nextReplay = latestOnly(signal);
  /** @param {(ply: number) => number} step */
  const go = (step) => () => {
    nextReplay();
    return table.go(step);
  };
  const replay = async () => {
    const stopped = nextReplay();
    await table.go((ply) => (table.isAtEnd ? 0 : ply));
    while (!table.isAtEnd) {
      await pause(REPLAY_PAUSE, stopped);
      await table.go((ply) => ply + 1);
    }
  };
  const [first, back, forward, last] = [go(() => 0), go((ply) => ply - 1), go((ply) => ply + 1), go(() => Infinity)];
  onKeys({ Home: first, ArrowLeft: back, ArrowRight: forward, End: last, p: replay }, signal);
  table.watchFor(
    ({ moves, ply }) => [moves, ply],
    ({ moves, ply }) => {
      /** @param {string} move @param {number} index */
      const item = (move, index) =>
        button(
          [h("small", {}, `${index + 1}.`), move],
          go(() => index + 1),
          {
            "aria-label": `Move ${index + 1}: ${move}`,
            "aria-current": index + 1 === ply && "step",
          },
        );
      refill(list, moves.length > 0 ? moves.map(item) : h("span", { class: "dim" }, "No moves yet."));
      // The first time, the list is not on the page yet.
      requestAnimationFrame(() => centreIn(list, list.querySelector("[aria-current]")));
    },
  );
  const steps = [
    button("«", first, { "aria-label": "First position" }),
    button("‹", back, { "aria-label": "Previous move" }),
    button("Replay", replay),
    button("›", forward, { "aria-label": "Next move" }),
    button("»", last, { "aria-label": "Last position" }),
  ];
  return card("Moves", list, h("div", { class: "row even" }, steps, extras));
}
