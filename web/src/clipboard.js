// Copying. Browsers give the clipboard only to a secure page, which one served to a class is not.

import { dialog, textarea } from "./dom.js";

/**
 * Safari allows this only in the click itself, so the contents may be still to come.
 * @param {Promise<Blob | undefined>} contents Undefined if they never came.
 * @param {"text/plain" | "image/png"} type
 * @returns {Promise<string>} What to tell the user.
 */
export async function copy(contents, type = "text/plain") {
  const item = contents.then((blob) => (blob ? new Blob([blob], { type }) : Promise.reject(new Error("no contents"))));
  item.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: item })]);
    return "Copied.";
  } catch {
    const blob = await contents;
    if (!blob) return "";
    if (type === "image/png") return "The browser won’t let this page use the clipboard. Download the picture instead.";
    textarea("copy-text").value = await blob.text();
    dialog("copy").showModal();
    textarea("copy-text").select();
    return "";
  }
}
