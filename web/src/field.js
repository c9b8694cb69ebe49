// A field for a number, which the page never changes under the user's fingers.

import { input } from "./dom.js";
import { notify } from "./status.js";
import { grouped } from "./words.js";

/**
 * @param {string} id
 * @param {(value: number) => void} action
 * @returns {(value: number) => void} Shows a value, once the user is not typing another.
 */
export function numberField(id, action) {
  const field = input(id);
  let [isTyping, shown] = [false, 0];
  /** @param {number} value */
  const show = (value) => {
    shown = value;
    if (!isTyping && field.valueAsNumber !== value) field.valueAsNumber = value;
  };
  field.required = true;
  // So that what is typed takes the old number's place.
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => {
    isTyping = true;
  });
  const commit = () => {
    if (!isTyping) return;
    isTyping = !field.validity.valid;
    if (!isTyping) return action(field.valueAsNumber);
    const name = field.labels?.[0]?.textContent?.trim();
    notify(`“${name}” takes a whole number from ${field.min} to ${grouped(field.max)}.`, { isBrief: true });
  };
  field.addEventListener("change", commit);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && commit());
  field.addEventListener("blur", () => {
    isTyping = false;
    show(shown);
  });
  return show;
}
