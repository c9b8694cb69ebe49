// The squares as controls: for a pointer, the keyboard and a screen reader.

/** @import { BoardPicture } from "../board.js" */
/** @import { Square } from "../types.js" */
import { html, setAttributes } from "../dom.js";
import { claimFinger } from "../finger.js";
import { allSquares, DIRECTIONS, isOn, oneTo, same } from "../squares.js";

/**
 * @typedef {object} Actions
 * @property {(square: Square) => void} press
 * @property {(square: Square) => void} block
 * @property {(square: Square) => void} remove
 * @property {(square: Square) => boolean} [canLift] With the next two, for a board whose queens can be dragged.
 * @property {(drag?: { from: Square, over: Square }) => void} [carry]
 * @property {(from: Square, to: Square) => boolean} [drop] `to` may be off the board.
 */

export class Grid {
  element = html("div", { class: "squares", role: "grid", "aria-label": "Board" });
  /** @type {HTMLElement[]} */
  #cells = [];
  #n = 0;
  /** @type {Square} The one square that Tab stops on. */
  #cursor = [1, 1];
  /** @type {{ start: PointerEvent, from: Square, over: Square, hasMoved: boolean } | undefined} */
  #drag;
  #wasDragged = false;
  #picture;
  #actions;

  /**
   * @param {BoardPicture} picture
   * @param {Actions} actions
   */
  constructor(picture, actions) {
    this.#picture = picture;
    this.#actions = actions;
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("pointerdown", (event) => this.#onDown(event));
    this.element.addEventListener("click", (event) => {
      const square = this.#squareOf(event.target);
      if (square && !this.#wasDragged) (event.shiftKey ? actions.block : actions.press)(square);
    });
    this.element.addEventListener("contextmenu", (event) => {
      const square = this.#squareOf(event.target);
      event.preventDefault();
      if (square && !this.#drag) actions.block(square);
    });
    this.element.addEventListener("focusin", (event) => this.#setCursor(this.#squareOf(event.target) ?? this.#cursor));
    addEventListener("pointermove", (event) => this.#onMove(event));
    addEventListener("pointerup", () => this.#endDrag(true));
    addEventListener("pointercancel", () => this.#endDrag(false));
    claimFinger(this.element, () => this.#drag?.start);
  }

  /**
   * @param {number} n
   * @param {(square: Square) => { label: string, isSelected: boolean, isMovable: boolean }} describe
   */
  show(n, describe) {
    if (n !== this.#n) this.#build(n);
    for (const square of allSquares(n)) {
      const { label, isSelected, isMovable } = describe(square);
      const state = {
        "aria-label": label,
        "aria-selected": isSelected || undefined,
        class: isMovable ? "movable" : "",
      };
      setAttributes(this.#cell(square), state);
    }
  }

  /** The square that has the keyboard, if one has. */
  get focused() {
    return this.#squareOf(document.activeElement);
  }

  /** @param {Square} square */
  focus(square) {
    this.#cell(square).focus();
  }

  /** @param {number} n */
  #build(n) {
    const hadFocus = this.element.contains(document.activeElement);
    const rows = oneTo(n).map(() => oneTo(n).map(() => html("div", { role: "gridcell", tabindex: -1 })));
    this.element.replaceChildren(...rows.map((cells) => html("div", { role: "row" }, ...cells)));
    [this.#n, this.#cells, this.#cursor] = [n, rows.flat(), [1, 1]];
    this.#setCursor([1, 1]);
    if (hadFocus) this.focus([1, 1]);
  }

  /** @param {Square} square */
  #cell([row, column]) {
    return this.#cells[(row - 1) * this.#n + column - 1] ?? this.element;
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Square | undefined}
   */
  #squareOf(target) {
    const index = target instanceof HTMLElement ? this.#cells.indexOf(target) : -1;
    return index < 0 ? undefined : [Math.floor(index / this.#n) + 1, (index % this.#n) + 1];
  }

  /** @param {Square} square */
  #setCursor(square) {
    this.#cell(this.#cursor).tabIndex = -1;
    this.#cursor = square;
    this.#cell(square).tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [here, direction] = [this.#cursor, DIRECTIONS[event.key]];
    if (direction) {
      /** @type {Square} */
      const next = [here[0] + direction[0], here[1] + direction[1]];
      const isCarrying = event.shiftKey && this.#actions.canLift?.(here);
      if (isOn(next, this.#n) && (!isCarrying || this.#actions.drop?.(here, next))) this.focus(next);
    } else if (event.key === "Home" || event.key === "End") this.focus([here[0], event.key === "Home" ? 1 : this.#n]);
    else if (event.key === "Enter" || event.key === " ") this.#actions.press(here);
    else if (event.key === "Delete" || event.key === "Backspace") this.#actions.remove(here);
    else if (event.key.toLowerCase() === "b") this.#actions.block(here);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const square = this.#squareOf(event.target);
    this.#wasDragged = false;
    if (square && event.button === 0 && !event.ctrlKey && this.#actions.canLift?.(square)) {
      this.#drag = { start: event, from: square, over: square, hasMoved: false };
    }
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (!this.#drag) return;
    const over = this.#picture.squareAt(event);
    if (same(over, this.#drag.over)) return;
    this.#drag = { ...this.#drag, over, hasMoved: true };
    this.#actions.carry?.(this.#drag);
  }

  /** @param {boolean} isDropped */
  #endDrag(isDropped) {
    const drag = this.#drag;
    this.#drag = undefined;
    if (!drag?.hasMoved) return;
    this.#wasDragged = true;
    this.#actions.carry?.(undefined);
    if (
      isDropped &&
      !same(drag.from, drag.over) &&
      this.#actions.drop?.(drag.from, drag.over) &&
      isOn(drag.over, this.#n)
    ) {
      this.focus(drag.over);
    }
  }
}
