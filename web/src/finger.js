// What a drag needs if it is made with a finger.

/** In pixels. A tap that slips by less is still a tap. */
export const SLIP = 8;

/**
 * Chromium takes a quick drag for a scroll that coasts on, whatever `touch-action` says, and spends the next tap on
 * stopping it. Only claiming the drag's first move prevents that.
 * @param {HTMLElement} element
 * @param {() => PointerEvent | undefined} startOfDrag
 */
export function claimFinger(element, startOfDrag) {
  element.addEventListener(
    "touchmove",
    (event) => {
      const [start, finger] = [startOfDrag(), event.touches[0]];
      if (start && finger && event.touches.length === 1 && distance(start, finger) >= SLIP) event.preventDefault();
    },
    { passive: false },
  );
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent | Touch} to
 */
export const distance = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
