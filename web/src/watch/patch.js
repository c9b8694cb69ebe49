// Applies the engine's patches. src/page/patch.rs describes them.

/**
 * A changed copy, which shares with `value` all that stays the same.
 * @template Value
 * @param {Value} value
 * @param {any} patch Its shape follows the value's.
 * @returns {Value}
 */
export function patched(value, patch) {
  if (Array.isArray(value)) {
    const [start, end, items] = patch;
    return /** @type {Value} */ (value.slice(start, end).concat(items));
  }
  if (typeof value !== "object" || value === null) return patch;
  const copy = { ...value };
  for (const name of /** @type {(keyof typeof copy)[]} */ (Object.keys(patch))) {
    copy[name] = patched(copy[name], patch[name]);
  }
  return copy;
}
