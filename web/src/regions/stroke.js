// A drag across squares, with a mouse or a finger.

/** @import { BoardPicture } from "../board.js" */
/** @import { Square } from "../types.js" */
import { claimFinger, distance, SLIP } from "../finger.js";
import { includes, isOn, oneTo, same } from "../squares.js";

/**
 * A quick drag skips squares, so those between are filled in.
 * @param {Square} from
 * @param {Square} to
 * @returns {Square[]}
 */
function wayTo(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(down), Math.abs(across));
  return oneTo(length).map((step) => [
    from[0] + Math.round((down * step) / length),
    from[1] + Math.round((across * step) / length),
  ]);
}

/**
 * @param {HTMLElement} stage
 * @param {BoardPicture} picture
 * @param {(squares: Square[], isOver: boolean) => void} listen Hears of all the squares so far, in order.
 */
export function followStrokes(stage, picture, listen) {
  /** @type {{ start: PointerEvent, last: Square, squares: Square[] } | undefined} */
  let stroke;
  let wasDrag = false;

  stage.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0 || start.ctrlKey) return;
    const first = picture.squareAt(start);
    [stroke, wasDrag] = [isOn(first, picture.size) ? { start, last: first, squares: [first] } : undefined, false];
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.start.pointerId) return;
    const [{ start, last, squares }, over] = [stroke, picture.squareAt(event)];
    const hasSlipped = !wasDrag && distance(start, event) < SLIP;
    if (same(over, last) || hasSlipped) return;
    squares.push(...wayTo(last, over).filter((square) => isOn(square, picture.size) && !includes(squares, square)));
    [stroke.last, wasDrag] = [over, true];
    listen(squares, false);
  });
  /** @param {PointerEvent} event */
  const end = ({ pointerId }) => {
    if (pointerId !== stroke?.start.pointerId) return;
    if (wasDrag) listen(stroke.squares, true);
    stroke = undefined;
  };
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  claimFinger(stage, () => stroke?.start);
  // A drag that comes back to its first square ends in a click there. A screen reader's click has no detail.
  stage.addEventListener("click", (event) => wasDrag && event.detail > 0 && event.stopPropagation(), true);
  // A finger that rests before it drags is not asking for a menu.
  stage.addEventListener(
    "contextmenu",
    (event) => {
      if (stroke?.start.pointerType !== "touch") return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
