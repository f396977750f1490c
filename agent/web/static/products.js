// Product cards and the comparison table.

import { element, icon, isolated, unseen } from "./dom.js";
import { brand, isOnSale, kind, picture, price, rating, shortfalls } from "./facts.js";

const VALUES_SHOWN = 5;
const NOT_REASONS = ["in stock", "sold out"];

/** `numbers` maps ids to the places that "the second one" and "#2" refer to. */
export function productList(products, numbers, shopper) {
  const cards = products.map((product) => card(product, numbers.get(product.id), shopper));
  return cards.length > 0 && element("ol", { class: "products" }, cards);
}

export function comparisonTable({ comparison, products }, numbers) {
  const title = (id) => products.find((product) => product.id === id)?.title ?? id;
  const titles = comparison.product_ids.map(
    (id) => (numbers.has(id) ? `#${numbers.get(id)} ` : "") + title(id),
  );
  const heading = (scope) => (text) => element("th", { scope, dir: "auto" }, text);
  const cell = (value) => element("td", {}, value ?? element("span", { class: "unstated" }, "Not stated"));
  const rows = comparison.rows.map((row) =>
    element("tr", {}, heading("row")(row.attribute), row.values.map(cell)),
  );
  const head = element("thead", {}, element("tr", {}, [unseen("Attribute"), ...titles].map(heading("col"))));
  return element(
    "div",
    { class: "comparison", role: "region", "aria-label": "Comparison", tabindex: 0 },
    element("table", {}, head, element("tbody", {}, rows)),
  );
}

function card(product, number, shopper) {
  const reasons = product.why
    .filter((why) => !NOT_REASONS.includes(why))
    .map((why) => element("li", {}, icon("tick"), isolated(why)));
  const opener = element(
    "button",
    { class: "open", "aria-haspopup": "dialog", onclick: () => shopper.open(product) },
    element("span", { dir: "auto" }, number && unseen(`${number}. `), product.title),
  );
  const moreLike = { class: "more", "aria-label": `More like this: ${product.title}` };
  const node = element(
    "li",
    { class: "card" },
    element(
      "div",
      { class: "facts" },
      element("h3", { title: product.title }, opener),
      brand(product),
      kind(product),
      element("p", { class: "figures" }, price(product, product.currency), rating(product)),
      variantLine(product),
      reasons.length > 0 && element("ul", { class: "why", "aria-label": "Why it is shown" }, reasons),
      shortfalls(product),
    ),
    element(
      "div",
      { class: "picture" },
      picture(product),
      number && element("span", { class: "number", "aria-hidden": true }, number),
      flag(product),
    ),
    element(
      "div",
      { class: "foot" },
      element("button", { ...moreLike, onclick: () => shopper.moreLike(product) }, "More like this"),
      product.available && buyButton(product, shopper),
    ),
  );
  node.classList.toggle("sold-out", !product.available);
  return node;
}

/** An open choice shows its range, and not the size that happens to be cheapest. */
function variantLine(product) {
  const facts = Object.entries({ ...product.variant?.options, ...product.options, ...product.attributes });
  const items = facts.map(([name, value]) => {
    const values = [value].flat();
    const rest = values.length > VALUES_SHOWN ? ` +${values.length - VALUES_SHOWN}` : "";
    return element("li", { dir: "auto" }, `${name}: ${values.slice(0, VALUES_SHOWN).join(", ")}${rest}`);
  });
  return items.length > 0 && element("ul", { class: "variant detail" }, items);
}

function flag(product) {
  if (!product.available) return element("span", { class: "flag" }, "Sold out");
  return isOnSale(product) && element("span", { class: "flag sale" }, "Sale");
}

/** A product with options is opened first: the card's size may be merely the last one in stock. */
function buyButton(product, shopper) {
  const { basket } = shopper;
  const attributes = { class: "buy", "aria-label": `Buy: ${product.title}` };
  const hasOptions = Object.keys(product.variant?.options ?? {}).length > 0;
  if (product.cart_url && !hasOptions) {
    const variant = { ...product.variant, cart_url: product.cart_url };
    return basket.button(product, variant, { label: "Buy", ...attributes });
  }
  const awaitsChoice = basket.hasLinks && Object.keys(product.options).length > 0;
  const opens = { ...attributes, "aria-haspopup": "dialog", onclick: () => shopper.open(product) };
  return (
    (basket.takes(product) || awaitsChoice || product.url) && element("button", opens, icon("bag"), "Buy")
  );
}
