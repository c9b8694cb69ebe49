// Pointing at a board that is only a picture, with a mouse, a finger or the keys: to ask about a square, or set it.

/** @import { BoardPicture } from "./board.js" */
/** @import { Board, Square, Tool } from "./types.js" */
import { marked } from "./board.js";
import { setAttributes } from "./dom.js";
import { game } from "./game.js";
import { attackersOf, raysBetween } from "./rules.js";
import { DIRECTIONS, includes, isOn, nameOf, same } from "./squares.js";
import { tool } from "./toolbar.js";

/** @type {Tool[]} */
export const CLUE_TOOLS = [
  { name: "fix", label: "Fix queens", how: "Choose a square to fix a queen there, or to take it off again." },
  { name: "block", label: "Block", how: "Choose a square to keep queens off it, or to open it again." },
];

/** @type {Square} Where the keys start. */
const CORNER = [1, 1];

/** @type {Square | undefined} */
let hovered;
/** @type {Square | undefined} It stays when the finger has gone. */
let pinned;

/** @param {Square | undefined} square */
const ifOnBoard = (square) => (square && isOn(square, game.board.n) ? square : undefined);

export const pointedAt = () => ifOnBoard(hovered) ?? ifOnBoard(pinned);

export const pinnedSquares = () => [ifOnBoard(pinned)].filter((square) => square !== undefined);

/** @param {Square | undefined} square */
export function pin(square) {
  [hovered, pinned] = [undefined, square];
}

/**
 * A square's attackers, to draw and to say.
 * @param {Square} square
 * @param {Square[]} queens
 * @param {Board} board
 */
export function attacksOn(square, queens, board) {
  const [{ n }, attackers] = [board, attackersOf(square, queens, board)];
  const subject = `${includes(queens, square) ? "The queen on" : "The square"} ${nameOf(square, n)}`;
  const fact = attackers.length > 0 ? `attacked by ${attackers.map((at) => nameOf(at, n)).join(", ")}` : "not attacked";
  return {
    marks: [...marked("focus", square), ...marked("clash", ...attackers)],
    rays: attackers.flatMap((from) => raysBetween([from, square], "move", board)),
    text: `${subject} (row ${square[0]}, column ${square[1]}) is ${fact}.`,
  };
}

/**
 * @param {HTMLElement} stage
 * @param {BoardPicture} picture
 * @param {() => void} redraw
 * @param {(square: Square) => void} [setStart] For the tool of that name.
 */
export function makePointable(stage, picture, redraw, setStart) {
  const label = "Board. The arrow keys go to a square, and Enter uses the tool on it";
  setAttributes(stage, { tabindex: 0, role: "application", "aria-label": label });
  /** @type {Record<string, ((square: Square) => void) | undefined>} */
  const edits = {
    fix: (square) => game.toggleClue(square, "queen"),
    block: (square) => game.toggleClue(square, "block"),
    start: setStart,
  };
  /** @param {Square | undefined} square */
  const moveTo = (square) => {
    pin(square);
    redraw();
  };
  /** @param {Square | undefined} square */
  const hover = (square) => {
    if (square && hovered && same(square, hovered)) return;
    hovered = square;
    redraw();
  };

  stage.addEventListener("pointermove", (event) => event.pointerType === "mouse" && hover(picture.squareAt(event)));
  stage.addEventListener("pointerleave", () => hover(undefined));
  // A click must not take the arrow keys away from the view.
  stage.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  });
  stage.addEventListener("click", (event) => {
    const [square, edit] = [ifOnBoard(picture.squareAt(event)), edits[tool()]];
    if (square && edit) edit(square);
    else moveTo(square && pinned && same(square, pinned) ? undefined : square);
  });
  stage.addEventListener("focus", () => moveTo(ifOnBoard(pinned) ?? CORNER));
  stage.addEventListener("blur", () => moveTo(undefined));
  stage.addEventListener("keydown", (event) => {
    const [direction, here] = [DIRECTIONS[event.key], ifOnBoard(pinned) ?? CORNER];
    if (direction) moveTo(ifOnBoard([here[0] + direction[0], here[1] + direction[1]]) ?? here);
    else if (event.key === "Enter") edits[tool()]?.(here);
    else return;
    event.preventDefault();
  });
}
