/**
 * A built page's URLs are relative to its directory, which some hosts serve without a trailing slash.
 * @param {string} path
 */
export const normalizePagePath = (path) =>
  /\/(index\.html)?$/.test(path) ? path : `${path.replace(/\/index$/, "")}/`;
