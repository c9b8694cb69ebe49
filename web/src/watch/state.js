// Adds a step to a state. It follows src/web/replay.rs, which makes the state at the start of each window.

/** @import { Attempt, Square, State, Step } from "../types.js" */
import { inReadingOrder, key, keys, same } from "../squares.js";

const MAX_UNFOLDED_NODES = 100;
const MAX_CHILDREN = 8;
const MAX_READINGS = 200;

/**
 * @param {State} state
 * @param {Step} step
 */
export function apply(state, step) {
  const { queens, counters, tree } = state;
  /** @param {Square} queen */
  const indexOf = (queen) => queens.findLastIndex((placed) => same(placed, queen));
  switch (step.event) {
    case "reject":
    case "accept":
      counters.tests++;
      break;
    case "place":
      queens.push(step.square);
      if (step.fixed) {
        state.fixed++;
        break;
      }
      counters.tests += step.tested ? 1 : 0;
      counters.placements++;
      if (tree.length > 0) tree.push({ square: step.square, nodes: 1, solutions: 0, children: [] });
      break;
    case "remove":
      queens.splice(indexOf(step.square), 1);
      counters.backtracks++;
      finishBranch(state);
      break;
    case "move":
      queens[indexOf(step.from)] = step.square;
      counters.steps++;
      break;
    case "restart": {
      queens.length = state.fixed;
      counters.steps = 0;
      while (tree.length > 1) finishBranch(state);
      const reading = state.curve.at(-1);
      if (reading) reading.restart = true;
      break;
    }
    case "solution": {
      counters.solutions++;
      const branch = tree.at(-1);
      if (branch) branch.solutions++;
      break;
    }
    case "attempt": {
      counters.attempts++;
      const { step: number, line, text, event, ...attempt } = step;
      addAttempt(state, number, attempt);
      break;
    }
    case "generation":
      Object.assign(state, { generation: step.number, best: step.best, population: state.children, children: [] });
      read(state, step.step, step.attacking_pairs);
      break;
    case "prune":
      state.struck = inReadingOrder([...state.struck, ...step.squares]);
      break;
    case "restore": {
      const restored = keys(step.squares);
      state.struck = state.struck.filter((square) => !restored.has(key(square)));
      break;
    }
    case "local-optimum":
      counters.local_optima++;
      break;
    case "cool":
      state.temperature = step.temperature;
      break;
  }
}

/**
 * @param {State} state
 * @param {number} step
 * @param {Attempt} attempt
 */
function addAttempt(state, step, attempt) {
  if ("child" in attempt) state.children.push(attempt);
  else if ("placed" in attempt) read(state, step, attempt.placed);
  else if ("attacking_pairs" in attempt && !attempt.declined) read(state, step, attempt.attacking_pairs);
}

/** @param {State} state */
function finishBranch({ tree }) {
  const [branch, parent] = [tree.pop(), tree.at(-1)];
  if (!branch || !parent) return;
  if (branch.nodes > MAX_UNFOLDED_NODES) branch.children = [];
  parent.nodes += branch.nodes;
  parent.solutions += branch.solutions;
  if (parent.children.push(branch) > MAX_CHILDREN) parent.children.shift();
}

/**
 * @param {State} state
 * @param {number} step
 * @param {number} value
 */
function read({ curve }, step, value) {
  if (curve.push({ step, value, restart: false }) > MAX_READINGS) curve.shift();
}
