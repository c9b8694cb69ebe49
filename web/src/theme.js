// Light or dark: as the system has it, until the user chooses.

import { onClick, setAttributes } from "./dom.js";

const THEME_KEY = "queens-theme";

/** @param {(storage: Storage) => string | null | undefined} use A browser may refuse storage altogether. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function setUpTheme() {
  const root = document.documentElement;
  setAttributes(root, { "data-theme": withStorage((storage) => storage.getItem(THEME_KEY)) ?? undefined });
  onClick("theme", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage(
      (storage) => void (theme === usual ? storage.removeItem(THEME_KEY) : storage.setItem(THEME_KEY, theme)),
    );
  });
}
