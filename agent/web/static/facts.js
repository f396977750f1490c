// What a card and an opened product both show: kind, price, rating, picture and shortfalls.

import { element, isolated, safeUrl, shape, unseen } from "./dom.js";
import { colorIn, drawingFor } from "./drawings.js";

/** A title may be only a name, such as "One 40". */
export function kind({ title, product_kind: name }) {
  const isInTitle = !name || title.toLowerCase().includes(name.toLowerCase().replace(/e?s$/, ""));
  return !isInTitle && element("p", { class: "kind" }, isolated(name));
}

export const brand = (product) => product.brand && element("p", { class: "label" }, isolated(product.brand));

export const isOnSale = ({ price, regular_price: regular }) => price !== null && regular > price;

export function price(offer, currency, prefix) {
  if (offer.price === null) return element("span", { class: "detail" }, "No price listed");
  return element(
    "span",
    { class: isOnSale(offer) ? "prices sale" : "prices" },
    prefix && element("span", { class: "detail" }, prefix),
    element("span", { class: "price" }, money(offer.price, currency)),
    isOnSale(offer) &&
      element("s", { class: "detail" }, unseen("was "), money(offer.regular_price, currency)),
  );
}

function money(amount, currency) {
  // Intl throws on anything but a three-letter code.
  return /^[a-z]{3}$/i.test(currency ?? "")
    ? amount.toLocaleString(undefined, { style: "currency", currency })
    : `${amount.toLocaleString(undefined, { minimumFractionDigits: 2 })} ${currency ?? ""}`;
}

export function rating({ rating: stars, rating_count: count }) {
  if (stars === null) return null;
  const label = `Rated ${stars.toFixed(1)}${count ? ` by ${count}` : ""}`;
  return element(
    "span",
    { class: "detail", role: "img", "aria-label": label },
    element("span", { class: "star" }, "★ "),
    stars.toFixed(1),
    count > 0 && ` (${count.toLocaleString(undefined, { notation: "compact" })})`,
  );
}

export function shortfalls({ lacks, not_stated: notStated }) {
  const lines = [
    ...lacks.map((wish) => `Does not meet “${wish}”`),
    ...notStated.map((wish) => `Does not state “${wish}”`),
  ];
  return lines.length > 0 && element("p", { class: "shortfall" }, lines.join(" · "));
}

/** `options` are those of the variant to draw, if there is no picture. */
export function picture(product, address = product.image, options = product.variant?.options) {
  const src = safeUrl(address);
  const onerror = (event) => event.target.replaceWith(placeholder(product, options));
  return src ? element("img", { alt: "", loading: "lazy", src, onerror }) : placeholder(product, options);
}

/** A sketch, in the product's own colour if it names one. */
function placeholder(product, options = {}) {
  const color = colorIn([...Object.values(options), ...product.why, product.title].join(" "));
  const { outline, details } = drawingFor(product.categories.at(-1) ?? product.title);
  const sketch = shape(
    "svg",
    { viewBox: "0 0 64 64" },
    shape("path", { d: outline }),
    shape("path", { d: details }),
  );
  const node = element("div", { class: "placeholder", "aria-hidden": true }, sketch);
  if (color) node.style.setProperty("--named", color);
  return node;
}
