// A search tree at one step: an outline of all of it, and small boards along the path being searched.

import { button, centreIn, fill, h, svg } from "../lib/dom.js";
import { outline, smallBoard } from "../lib/drawing.js";

/**
 * A node with its place in the search: the steps at which it is entered and left, and its
 * span among the leaves of the outline. A branch that is cut has the step of the cut for both.
 * @typedef {{node: TraceNode, path: Visit[], children: Visit[], entered: number, left: number, from: number, to: number}} Visit
 */

const [OUTLINE_WIDTH, OUTLINE_ROW] = [1000, 26];

/** @param {Visit} visit */
const isMax = ({ path }) => path.length % 2 === 0;

export class Tree {
  /** @type {{visit: Visit, kind: "enter" | "cut" | "leave"}[]} */
  #steps = [];
  /** @type {Visit[]} */
  #visits = [];
  #outline = svg("svg", { class: "outline", preserveAspectRatio: "none", "aria-hidden": "true" });
  #levels = h("div", { class: "levels" });
  element = h("div", {}, this.#outline, this.#levels);
  #root;
  #view;
  #go;

  /** @param {Trace} trace @param {View} view @param {(step: number) => void} go */
  constructor(trace, view, go) {
    this.trace = trace;
    this.#view = view;
    this.#go = go;
    this.#root = this.#walk(trace.root, [], 0);
    this.lastStep = this.#steps.length - 1;
    const depth = this.#visits.reduce((most, { path }) => Math.max(most, path.length), 1);
    this.#outline.setAttribute("viewBox", `0 -2 ${OUTLINE_WIDTH} ${depth * OUTLINE_ROW + 4}`);
  }

  /** @param {TraceNode} node @param {Visit[]} path @param {number} from @returns {Visit} */
  #walk(node, path, from) {
    /** @type {Visit} */
    const visit = { node, path, children: [], entered: this.#steps.length, left: this.#steps.length, from, to: from };
    this.#visits.push(visit);
    if (node.search) this.#steps.push({ visit, kind: "enter" });
    for (const child of node.children) {
      visit.children.push(this.#walk(child, [...path, visit], visit.to));
      visit.to = visit.children[visit.children.length - 1].to;
    }
    if (node.children.some(({ search }) => !search)) this.#steps.push({ visit, kind: "cut" });
    if (node.children.length > 0) visit.left = this.#steps.push({ visit, kind: "leave" }) - 1;
    visit.to = Math.max(visit.to, from + 1);
    return visit;
  }

  /** @param {number} step */
  nextCut(step) {
    const found = this.#steps.findIndex(({ kind }, index) => kind === "cut" && index > step);
    return found < 0 ? this.lastStep : found;
  }

  /** @param {Visit} visit @param {number} step */
  #state(visit, step) {
    if (step < visit.entered) return "waiting";
    if (!visit.node.search) return "cut";
    return step < visit.left ? "open" : "done";
  }

  /** @param {Visit} visit @param {number} step The window and the best value that the search had by then. */
  #known({ node, children }, step) {
    const returned = children.findLast((child) => child.node.search && child.left <= step);
    return returned?.node.search?.parent ?? { window: node.search?.window ?? [], best: null };
  }

  /** @param {Visit} visit @param {number} step @param {Visit[]} path */
  #card(visit, step, path) {
    const { node } = visit;
    const { shape } = this.#view;
    const state = this.#state(visit, step);
    const { window, best } = this.#known(visit, step);
    const value = {
      waiting: "?",
      cut: "cut",
      open: best ? `${isMax(visit) ? "≥" : "≤"} ${best}` : "?",
      done: node.search?.value,
    }[state];
    const hasWindow = this.trace.prunes && node.children.length > 0 && state !== "waiting";
    const name = node.gesture?.move ?? "Root";
    const parts = [
      h("small", {}, name),
      smallBoard(shape, node.squares, node.gesture && outline(shape, node.gesture, "last")),
      h("b", {}, value),
      hasWindow && h("small", { class: "window" }, h("span", {}, `α ${window[0]}`), h("span", {}, `β ${window[1]}`)),
    ];
    const focus = path.includes(visit) ? (visit === path.at(-1) ? " current" : " on-path") : "";
    return button(parts, () => this.#go(visit.left), {
      class: `node ${state}${focus}`,
      "aria-label": `${name}: ${state}, ${value}`,
    });
  }

  /** @param {number} step @param {Visit[]} path */
  #drawOutline(step, path) {
    /** @type {Record<string, string>} */
    const lines = { waiting: "", cut: "", done: "", open: "" };
    const at = (/** @type {Visit} */ { from, to, path }) =>
      `${(((from + to) / 2 / this.#root.to) * OUTLINE_WIDTH).toFixed(1)} ${path.length * OUTLINE_ROW}`;
    for (const visit of this.#visits.slice(1)) {
      lines[path.includes(visit) ? "open" : this.#state(visit, step)] +=
        `M${at(visit.path[visit.path.length - 1])}L${at(visit)}`;
    }
    fill(
      this.#outline,
      Object.entries(lines).map(([state, d]) => svg("path", { class: state, d })),
    );
  }

  /** @param {number} step */
  #story(step) {
    const { visit, kind } = this.#steps[step];
    const { node, path, children } = visit;
    const [own, other] = isMax(visit) ? ["MAX", "MIN"] : ["MIN", "MAX"];
    const { sides, mover } = this.#view;
    const { window, best } = this.#known(visit, step);
    if (path.length === 0 && kind === "enter") return `${sides[mover]} is to move, and is MAX. Every value is for MAX.`;
    if (kind === "cut") {
      const skipped = children.filter((child) => !child.node.search).length;
      const bound = isMax(visit) ? `≥ β = ${window[1]}` : `≤ α = ${window[0]}`;
      return `Cut: ${own} has ${best}, which is ${bound}. ${other} can do as well elsewhere, so ${skipped === 1 ? "1 move is" : `${skipped} moves are`} skipped.`;
    }
    if (path.length === 0) return `Done. The best move is ${this.trace.move}, with the value ${best}.`;
    if (children.length > 0 && kind === "enter") return `${other} tries ${node.gesture?.move}. Now ${own} is to move.`;
    const arrival = children.length > 0 ? `${own} returns` : `${other} tries ${node.gesture?.move}, a leaf worth`;
    return `${arrival} ${node.search?.value}. The best for ${other} so far is ${node.search?.parent?.best}.`;
  }

  /** @param {number} step @returns {string} What happens at that step. */
  show(step) {
    const { visit } = this.#steps[step];
    const path = [...visit.path, visit];
    const rows = [[this.#root], ...path.map(({ children }) => children).filter((children) => children.length > 0)];
    const strips = rows.map((visits) =>
      h(
        "div",
        { class: "strip" },
        visits.map((other) => this.#card(other, step, path)),
      ),
    );
    fill(
      this.#levels,
      strips.map((strip, depth) => h("div", { class: "level" }, h("h2", {}, depth % 2 ? "MIN" : "MAX"), strip)),
    );
    for (const strip of strips) centreIn(strip, strip.querySelector(".on-path, .current, .cut"));
    this.#drawOutline(step, path);
    return this.#story(step);
  }
}
