// Building elements. Strings only ever become text nodes, so markup in them stays text.

const SVG = "http://www.w3.org/2000/svg";

/** An attribute such as `onclick` takes a function. Null attributes and empty children are left out. */
export const element = (tag, ...content) => fill(document.createElement(tag), ...content);

export const shape = (tag, ...content) => fill(document.createElementNS(SVG, tag), ...content);

function fill(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const byId = (id) => document.getElementById(id);

/** Words of the shop's or the shopper's, which may be written from right to left. */
export const isolated = (text) => element("bdi", {}, text);

export const icon = (name) =>
  shape("svg", { class: "icon", "aria-hidden": true }, shape("use", { href: `#icon-${name}` }));

export const unseen = (text) => element("span", { class: "unseen" }, text);

export const newTabLink = (href, attributes, ...children) =>
  element("a", { href, target: "_blank", rel: "noopener noreferrer", ...attributes }, ...children);

export const CONTACT_SCHEMES = ["http:", "https:", "mailto:", "tel:"];

/** The address if its scheme is allowed, or null. Without `base` it must be absolute. */
export function safeUrl(text, { schemes = ["http:", "https:"], base } = {}) {
  try {
    const url = new URL(text, base);
    return text && schemes.includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}
