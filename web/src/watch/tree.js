// Draws the search tree. The path in hand is on the right, and older branches are folded until it fits.

/** @import { Branch, Frame, State } from "../types.js" */
import { svg } from "../dom.js";
import { nameOf } from "../squares.js";
import { compact, counted } from "../words.js";

/**
 * @typedef {object} Node
 * @property {Node[]} children
 * @property {number} folded The queens that it stands for, if it is a fold.
 * @property {number} solutions
 * @property {string} [name] If it is on the path in hand.
 */

/** @typedef {Omit<Branch, "depth"> & { children: Bough[] }} Bough A branch with its finished children. */

/** In pixels. */
const LEAF_WIDTH = 7;
const FOLD_WIDTH = 30;
const NAME_WIDTH = 34;
const NAME_HEIGHT = 11;

const MAX_STRETCH = 5;

/**
 * @param {number} nodes
 * @param {number} solutions
 * @returns {Node}
 */
const fold = (nodes, solutions) => ({ children: [], folded: nodes > 1 ? nodes : 0, solutions });

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} figure
 */
const sum = (items, figure) => items.reduce((total, item) => total + figure(item), 0);

/**
 * The unfinished branches, from the root down.
 * @param {State} state
 * @returns {Bough[]}
 */
function boughsOf(state) {
  /** @type {Bough[][]} At each depth, those whose parent is still to come. */
  const orphans = [];
  /** @param {Branch} branch */
  const withChildren = ({ square, depth, nodes, solutions }) => {
    const children = orphans[depth + 1] ?? [];
    orphans[depth + 1] = [];
    return { square, nodes, solutions, children };
  };
  for (const branch of state.finished) {
    const siblings = orphans[branch.depth] ?? [];
    siblings.push(withChildren(branch));
    orphans[branch.depth] = siblings;
  }
  return state.tree.map(withChildren);
}

/**
 * A branch's finished children, after a fold for any that are no longer kept.
 * @param {Bough} branch
 * @param {number} detail 2 shows all that is kept, 1 folds each child, and 0 folds them together.
 * @returns {Node[]}
 */
function finished({ square, nodes, solutions, children }, detail) {
  const shown = detail > 0 ? children : [];
  const earlier = nodes - (square ? 1 : 0) - sum(shown, (child) => child.nodes);
  const rest = shown.map((child) =>
    detail === 2 && child.children.length > 0
      ? { children: finished(child, detail), folded: 0, solutions: 0 }
      : fold(child.nodes, child.solutions),
  );
  return earlier > 0 ? [fold(earlier, solutions - sum(shown, (child) => child.solutions)), ...rest] : rest;
}

/**
 * @param {Node} node
 * @returns {number}
 */
const widthOf = ({ children, folded }) => sum(children, widthOf) || (folded ? FOLD_WIDTH : LEAF_WIDTH);

/**
 * @param {Node} node
 * @returns {number}
 */
const depthOf = ({ children }) => 1 + Math.max(0, ...children.map(depthOf));

/**
 * @param {Bough[]} tree
 * @param {number} n
 * @param {number} room
 */
function fitted(tree, n, room) {
  const levels = tree.map((branch) => finished(branch, 2));
  let excess = sum(levels.flat(), widthOf) + LEAF_WIDTH - room;
  for (const detail of [1, 0]) {
    tree.forEach((branch, depth) => {
      const simpler = excess > 0 ? finished(branch, detail) : undefined;
      const saving = simpler ? sum(levels[depth] ?? [], widthOf) - sum(simpler, widthOf) : 0;
      if (!simpler || saving <= 0) return;
      levels[depth] = simpler;
      excess -= saving;
    });
  }
  /** @type {Node[]} */
  let below = [];
  for (const [depth, { square, solutions }] of [...tree.entries()].reverse()) {
    const children = (levels[depth] ?? []).concat(below);
    below = [{ children, folded: 0, solutions, name: square ? nameOf(square, n) : "" }];
  }
  return below;
}

/**
 * @param {Frame} frame
 * @param {number} width
 * @param {number} height
 */
export function drawTree(frame, width, height) {
  const { board, state } = frame;
  const tree = boughsOf(state);
  const roots = fitted(tree, board.n, width - NAME_WIDTH);
  const stretch = Math.min(MAX_STRETCH, (width - NAME_WIDTH) / sum(roots, widthOf));
  const whole = Math.max(1, board.n - board.queens.length);
  const isTall = (height - 12) / whole < NAME_HEIGHT;
  // A tall tree gets room a few levels at a time, so that the picture seldom changes its scale.
  const levels = isTall ? Math.min(whole, 8 * Math.ceil(sum(roots, depthOf) / 8)) : whole;
  // A long trunk with no branch says little, so on a tall tree it takes the room of one level.
  const unbranched = tree.findIndex(({ children }) => children.length > 0);
  const trunk = isTall ? Math.max(1, unbranched) : 1;
  const pitch = (height - 12) / (levels - trunk + 1);
  /** @param {number} depth */
  const heightAt = (depth) => 6 + pitch * (depth < trunk ? depth / trunk : depth - trunk + 1);
  const paths = { twigs: "", folds: "", buds: "", trace: "", beads: "", finds: "" };
  /** @type {SVGElement[]} */
  const labels = [];

  /**
   * Gives the node's own x.
   * @param {Node} node
   * @param {number} left
   * @param {number} depth
   * @returns {number}
   */
  const place = (node, left, depth) => {
    const y = heightAt(depth);
    let edge = left;
    const below = node.children.map((child) => {
      const x = place(child, edge, depth + 1);
      edge += widthOf(child) * stretch;
      return x;
    });
    const middle = left + (widthOf(node) * stretch) / 2;
    const x = Math.round(((below[0] ?? middle) + (below.at(-1) ?? middle)) / 2);
    node.children.forEach((child, index) => {
      paths[child.name ? "trace" : "twigs"] += `M${x} ${y}L${below[index]} ${heightAt(depth + 1)}`;
    });
    if (node.folded) {
      paths.folds += `M${x} ${y}l7 11h-14z`;
      if (stretch >= 0.9) labels.push(svg("text", { x, y: y + 19, "text-anchor": "middle" }, compact(node.folded)));
    } else {
      paths[node.name === undefined ? "buds" : "beads"] += `M${x} ${y}h0`;
    }
    if (node.solutions > 0 && below.length === 0) paths.finds += `M${x} ${y + (node.folded ? 2 : -5)}l5 5-5 5-5-5z`;
    if (node.name && pitch >= NAME_HEIGHT && depth >= trunk)
      labels.push(svg("text", { class: "on-path", x: x + 7, y: y - 6 }, node.name));
    return x;
  };
  for (const root of roots) place(root, (width - NAME_WIDTH - widthOf(root) * stretch) / 2, 0);

  const parts = Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d }));
  const label = `${counted(state.counters.placements, "node")} so far, at depth ${state.tree.length - 1}`;
  return { parts: [...parts, ...labels], label };
}
