// The large board: it draws a view, and reports the squares that a person points at.

import { button, fill, h, svg } from "./dom.js";
import { centre, circle, layers, outline, pieces } from "./drawing.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Boards wider than this scroll, so that a square stays large enough to hit. */
const WIDEST_UNSCROLLED = 20;

export class Board {
  #svg = svg("svg", { role: "grid", tabindex: 0, "aria-label": "Board" });
  #notes = svg("g", { "aria-hidden": "true" });
  #cursorRing = svg("g", { class: "cursor" });
  #turner = h(
    "div",
    { class: "row turner", hidden: true },
    button("‹", () => this.#turnBy(-1), { "aria-label": "Turn the cylinder left" }),
    h("span", {}, "Turn the cylinder"),
    button("›", () => this.#turnBy(1), { "aria-label": "Turn the cylinder right" }),
  );
  element = h("div", { class: "board" }, h("div", { class: "frame" }, this.#svg), this.#turner);
  /** @type {View | undefined} */
  #view;
  /** @type {Marks} */
  #marks = {};
  #turn = 0;
  #cursor = 0;
  /** @type {number | undefined} */
  #dragged;
  #hands;

  /** @param {Hands} [hands] Without them the board is only looked at. */
  constructor(hands) {
    this.#hands = hands;
    if (!hands) return;
    const isTiled = () => this.#view?.shape.look === "tiles";
    /** @param {string} type @param {(square: number) => unknown} act */
    const onSquare = (type, act) =>
      this.#svg.addEventListener(type, (event) => {
        const { clientX, clientY, button } = /** @type {MouseEvent} */ (event);
        const square = document.elementFromPoint(clientX, clientY)?.getAttribute("data-square");
        if (square && button <= 0) act(Number(square));
      });
    onSquare("click", (square) => isTiled() || hands.pick(square));
    onSquare("pointerdown", (square) => {
      if (!isTiled()) return;
      this.#dragged = square;
      hands.pick(square);
    });
    onSquare("pointermove", (square) => {
      this.#point(square);
      if (this.#dragged === undefined || this.#dragged === square) return;
      this.#dragged = square;
      hands.cross(square);
    });
    onSquare("pointerup", (square) => this.#dragged === undefined || hands.release(square));
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
      this.#svg.addEventListener(type, () => {
        this.#dragged = undefined;
      });
    }
    this.#svg.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#view || event.altKey) return;
    const { width, height } = this.#view.shape;
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key];
      const row = (Math.floor(this.#cursor / width) + down + height) % height;
      this.#point(row * width + ((this.#cursor + right + width) % width));
    } else if (event.key === " " || event.key === "Enter") {
      if (event.key === "Enter") this.#hands?.confirm(this.#cursor);
      else this.#hands?.pick(this.#cursor);
    } else return;
    event.preventDefault();
  }

  /** @param {number} square */
  #point(square) {
    if (!this.#view) return;
    const { shape, targets } = this.#view;
    const landing = targets.find((target) => shape.gravity && target % shape.width === square % shape.width);
    this.#cursor = square;
    this.#svg.setAttribute("aria-activedescendant", `square-${landing ?? square}`);
    fill(this.#cursorRing, outline(shape, { placed: [landing ?? square], shifted: null }, "", this.#turn));
  }

  /** @param {number} columns */
  #turnBy(columns) {
    if (!this.#view) return;
    const { width } = this.#view.shape;
    this.#turn = (this.#turn + columns + width) % width;
    this.#draw(this.#view, false);
  }

  /** @param {View} view */
  show(view) {
    const old = this.#view;
    const { shape, decisive } = view;
    if (old?.link.game !== view.link.game) [this.#turn, this.#cursor] = [0, 0];
    /** @param {number} turn */
    const spread = (turn) => {
      const columns = decisive.map((square) => centre(shape, square, turn).x);
      return Math.max(...columns) - Math.min(...columns);
    };
    // A finished line across the seam is brought round, so that it is seen whole.
    for (let turn = 0; shape.wraps && decisive.length > 0 && turn < shape.width; turn++) {
      if (spread(turn) < spread(this.#turn)) this.#turn = turn;
    }
    if (old?.position !== view.position) this.#marks = {};
    this.#view = view;
    this.#draw(view, old?.ply === view.ply - 1);
  }

  /** @param {Marks} marks What is written or suggested on the board, until the position changes. */
  annotate(marks) {
    this.#marks = { ...this.#marks, ...marks };
    if (!this.#view) return;
    const { shape } = this.#view;
    const { labels = new Map(), suggestion } = this.#marks;
    const chips = [...labels].map(([square, { label, result }]) => {
      const { x, y } = centre(shape, square, this.#turn);
      const chip = svg("rect", { x: x - 41, y: y - 23, width: 82, height: 46, rx: 23 });
      return svg(
        "g",
        { class: `chip ${result ?? ""}` },
        chip,
        svg("text", { x, y, class: label.length > 4 && "long" }, label),
      );
    });
    fill(this.#notes, suggestion && outline(shape, suggestion, "suggestion", this.#turn), chips);
  }

  /** @param {View} view */
  #cells({ shape, squares, sides, targets }) {
    const open = new Set(targets);
    /** @type {Record<string, string>} */
    const contents = { 0: sides[0], 1: sides[1], "#": "neutral piece", ".": "empty" };
    /** @param {number} row @param {number} column */
    const cell = (row, column) => {
      const square = row * shape.width + column;
      const { x, y } = centre(shape, square, this.#turn);
      const label = `Row ${row + 1}, column ${column + 1}: ${contents[squares[square]]}${open.has(square) ? ", playable" : ""}`;
      const place = { x: x - 50, y: y - 50, width: 100, height: 100 };
      return svg("rect", {
        id: `square-${square}`,
        role: "gridcell",
        "data-square": String(square),
        "aria-label": label,
        ...place,
      });
    };
    const columns = (/** @type {number} */ row) =>
      Array.from({ length: shape.width }, (_, column) => cell(row, column));
    return Array.from({ length: shape.height }, (_, row) => svg("g", { role: "row" }, columns(row)));
  }

  /** @param {View} view @param {boolean} isStep Whether it follows the last view by one move. */
  #draw(view, isStep) {
    const { shape, last, picked, lifted, targets, mover } = view;
    const at = (/** @type {number} */ square) => centre(shape, square, this.#turn);
    const margin = shape.gravity ? 12 : 50;
    const arriving = isStep && last && shape.look !== "tiles" ? last.placed : [];
    const settled = [...view.squares].map((kind, square) => (arriving.includes(square) ? "." : kind)).join("");
    const arrival = svg("g", { class: "arrival" }, pieces(shape, arriving, 1 - mover, this.#turn));
    arrival.style.setProperty("--fall", `${shape.gravity && last ? -at(last.placed[0]).y : 0}px`);
    const numbers = [
      Array.from({ length: shape.width }, (_, column) => svg("text", { x: at(column).x, y: -30 }, column + 1)),
      !shape.gravity &&
        Array.from({ length: shape.height }, (_, row) => svg("text", { x: -30, y: row * 100 + 50 }, row + 1)),
    ];
    const dots = shape.look === "tiles" ? targets.map((square) => circle(at(square), 7)) : [];
    const seams = this.#turn ? [this.#turn] : [0, shape.width];
    const picture = [
      layers(shape, settled, this.#turn),
      arrival,
      svg("g", { class: "numbers" }, numbers),
      shape.wraps &&
        svg("path", { class: "seam", d: seams.map((x) => `M${x * 100} 8V${shape.height * 100}`).join("") }),
      last &&
        picked.length === 0 &&
        outline(shape, shape.look === "tiles" ? { ...last, placed: [] } : last, "last", this.#turn),
      svg("g", { class: "picked" }, pieces(shape, picked, mover, this.#turn)),
      lifted !== null && svg("path", { class: "suggestion", d: circle(at(lifted), 36) }),
      svg("path", { class: "targets", d: dots.join("") }),
      outline(shape, { placed: view.decisive, shifted: null }, "decisive", this.#turn),
    ];
    this.#svg.setAttribute("viewBox", `${-margin} -56 ${shape.width * 100 + margin + 12} ${shape.height * 100 + 68}`);
    const states = `${targets.length > 0 && this.#hands ? " open" : ""}${picked.length > 0 ? ` moving-${mover}` : ""}`;
    this.#svg.setAttribute("class", `large ${shape.look}${states}`);
    this.#svg.style.minWidth = this.#svg.style.minHeight =
      shape.width > WIDEST_UNSCROLLED ? `${shape.width * 1.6}rem` : "";
    this.#turner.hidden = !shape.wraps;
    fill(this.#svg, svg("g", { "aria-hidden": "true" }, picture), this.#notes, this.#cursorRing, this.#cells(view));
    this.#point(this.#cursor);
    this.annotate({});
  }
}
