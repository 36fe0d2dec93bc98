// The address holds the page and all of its state, so that it is a link and survives a reload.

export function readAddress() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page: path || "play", fields: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** @param {Fields} fields */
export function queryOf(fields) {
  /** @param {unknown} value */
  const readable = (value) => encodeURIComponent(String(value)).replace(/%(3A|2C|3D)/g, decodeURIComponent);
  const given = Object.entries(fields).filter(([, value]) => value != null && value !== "");
  return given.map(([key, value]) => `${key}=${readable(value)}`).join("&");
}

/** @param {string} page @param {Fields} fields */
export function addressOf(page, fields) {
  return `#/${page}?${queryOf(fields)}`.replace(/\?$/, "");
}

/**
 * @param {Fields} fields
 * @param {boolean} keepsOld Whether the browser's Back returns to what was there.
 */
export function writeAddress(fields, keepsOld = false) {
  history[keepsOld ? "pushState" : "replaceState"](null, "", addressOf(readAddress().page, fields));
}

/** @param {Fields} fields The game, which the three board pages hand to each other. */
export function shareGame(fields) {
  for (const page of ["play", "analyse", "search"]) {
    document.querySelector(`nav a[href^="#/${page}"]`)?.setAttribute("href", addressOf(page, fields));
  }
}
