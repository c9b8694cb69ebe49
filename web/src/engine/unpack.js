// Starts an exported page, as its only inline script. Each packed script becomes a blob. A blob has no folder, so
// relative imports are renamed, and an import map finds them. This is a classic script, since Firefox ignores an
// import map that comes after any module.

const RELATIVE_IMPORT = /\b((?:from|import)[ (]\s*")(\.\.?\/[^"]+)/g;

/** @type {(path: string, importer?: string) => string} */
const nameOf = (path, importer = "") => `queens${new URL(path, `file:///${importer}`).pathname}`;

/** @param {Partial<HTMLScriptElement>} fields */
const addScript = (fields) => document.head.append(Object.assign(document.createElement("script"), fields));

/** @param {string} address A data URL, of each script's text by its path. */
async function runScripts(address) {
  const json = (await fetch(address)).body?.pipeThrough(new DecompressionStream("gzip"));
  /** @type {Record<string, string>} */
  const imports = {};
  for (const [path, text] of Object.entries(await new Response(json).json())) {
    const renamed = String(text).replace(RELATIVE_IMPORT, (_, before, imported) => before + nameOf(imported, path));
    const blob = new Blob([renamed, `//# sourceURL=${nameOf(path)}`], { type: "text/javascript" });
    imports[nameOf(path)] = URL.createObjectURL(blob);
  }
  addScript({ type: "importmap", textContent: JSON.stringify({ imports }) });
  for (const { type, dataset } of [...document.scripts]) {
    if (dataset.src) addScript({ type, src: imports[nameOf(dataset.src)], async: false });
  }
}

/** @type {{ scripts: string, link: string }} */
const { scripts, link } = JSON.parse(document.getElementById("packed-page")?.textContent ?? "");

// The board that was exported, unless the address asks for something else.
if (link && ["", "#embed"].includes(location.hash)) {
  history.replaceState(null, "", link + location.hash.replace("#", "&"));
}

if ("DecompressionStream" in globalThis && HTMLScriptElement.supports?.("importmap")) runScripts(scripts);
else document.body.textContent = "This browser is too old for this page. Use a newer one, or the command queens gui.";
