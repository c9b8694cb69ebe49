// Builds elements. Text is only ever added as text, never parsed.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Removes those that are undefined, and leaves alone those that are unchanged.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * A screen reader would repeat text that was set again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps the children that it has, which is far quicker than new ones, and keeps the focus.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {() => Element} create
 * @param {(child: Element, item: Item, index: number) => void} update
 */
export function showEach(parent, items, create, update) {
  for (let extra = parent.childElementCount - items.length; extra > 0; extra--) parent.lastElementChild?.remove();
  let child = parent.firstElementChild;
  items.forEach((item, index) => {
    const shown = child ?? create();
    update(shown, item, index);
    if (!child) parent.append(shown);
    child = shown.nextElementSibling;
  });
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const shape = (id) => byId(id, SVGElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const textarea = (id) => byId(id, HTMLTextAreaElement);
/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = element(id);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

/**
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  setAttributes(element(id), { "aria-disabled": !isEnabled });
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const address = URL.createObjectURL(contents);
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * Opens a dialog. The signal is aborted when it closes, by whatever means.
 * @param {string} id
 */
export function openDialog(id) {
  const [box, closing] = [dialog(id), new AbortController()];
  for (const type of ["cancel", "close"]) {
    box.addEventListener(type, () => (type === "cancel" || !box.open) && closing.abort(), { signal: closing.signal });
  }
  if (!box.open) box.showModal();
  return closing.signal;
}
