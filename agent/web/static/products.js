// Product cards and the comparison table.

import { element, icon, newTabLink, safeUrl, shape, unseen } from "./dom.js";
import { colorIn, drawingFor } from "./drawings.js";

/** `numbers` maps ids to the places that "the second one" and "#2" refer to. */
export function productList(products, numbers, onMoreLike) {
  const cards = products.map((product) => card(product, numbers.get(product.id), onMoreLike));
  return element("ol", { class: "products", "aria-label": "Products" }, cards);
}

export function comparisonTable({ comparison, products }, numbers) {
  const title = (id) => products.find((product) => product.id === id)?.title ?? id;
  const titles = comparison.product_ids.map((id) => (numbers.has(id) ? `#${numbers.get(id)} ` : "") + title(id));
  const heading = (scope) => (text) => element("th", { scope }, text);
  const cell = (value) => element("td", {}, value ?? element("span", { class: "unstated" }, "Not stated"));
  const rows = comparison.rows.map((row) => element("tr", {}, heading("row")(row.attribute), row.values.map(cell)));
  const head = element("thead", {}, element("tr", {}, [unseen("Attribute"), ...titles].map(heading("col"))));
  return element(
    "div",
    { class: "comparison", role: "region", "aria-label": "Comparison", tabindex: 0 },
    element("table", {}, head, element("tbody", {}, rows)),
  );
}

function card(product, number, onMoreLike) {
  const link = safeUrl(product.url);
  // An open choice shows its range, and not the size that happens to be cheapest.
  const facts = { ...product.variant?.options, ...product.options, ...product.attributes };
  const options = Object.entries(facts).map(([name, values]) => `${name}: ${[values].flat().join(" / ")}`);
  const kind = product.product_kind ?? "";
  const shortfalls = [
    ...(product.lacks ?? []).map((wish) => `Does not meet “${wish}”`),
    ...(product.not_stated ?? []).map((wish) => `Does not state “${wish}”`),
  ];
  const reasons = product.why.filter((why) => why !== "in stock").map((why) => element("li", {}, icon("tick"), why));
  const node = element(
    "li",
    { class: "card" },
    element(
      "div",
      { class: "facts" },
      element(
        "h3",
        { title: product.title },
        number && unseen(`${number}. `),
        link ? newTabLink(link, {}, product.title) : product.title,
      ),
      product.brand && element("p", { class: "label" }, product.brand),
      !product.title.toLowerCase().includes(kind.toLowerCase()) && element("p", { class: "detail" }, kind),
      element("p", { class: "figures" }, price(product), rating(product)),
      options.length > 0 && element("p", { class: "detail" }, options.join(" · ")),
      reasons.length > 0 && element("ul", { class: "why", "aria-label": "Why it is shown" }, reasons),
      shortfalls.length > 0 && element("p", { class: "shortfall" }, shortfalls.join(" · ")),
    ),
    element(
      "div",
      { class: "picture" },
      picture(product),
      number && element("span", { class: "number", "aria-hidden": true }, number),
      !product.meets_all && element("span", { class: "flag" }, "Alternative", unseen(": not all you asked for")),
    ),
    element(
      "div",
      { class: "foot" },
      element("span", { class: "stock detail" }, product.available ? "In stock" : "Sold out"),
      element(
        "button",
        { class: "more", "aria-label": `More like this: ${product.title}`, onclick: () => onMoreLike(product) },
        "More like this",
      ),
    ),
  );
  node.classList.toggle("alternative", !product.meets_all);
  node.classList.toggle("sold-out", !product.available);
  return node;
}

function price({ price: amount, regular_price: regular, currency }) {
  if (amount === null) return element("span", { class: "detail" }, "No price listed");
  const before = regular > amount && element("s", { class: "detail" }, unseen("was "), money(regular, currency));
  return element("span", {}, element("span", { class: "price" }, money(amount, currency)), before && " ", before);
}

function money(amount, currency) {
  // Intl throws on anything but a three-letter code.
  return /^[a-z]{3}$/i.test(currency ?? "")
    ? amount.toLocaleString(undefined, { style: "currency", currency })
    : `${amount.toLocaleString(undefined, { minimumFractionDigits: 2 })} ${currency ?? ""}`;
}

function rating({ rating: stars, rating_count: count }) {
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

function picture(product) {
  const src = safeUrl(product.image);
  const onerror = (event) => event.target.replaceWith(placeholder(product));
  return src ? element("img", { alt: "", loading: "lazy", src, onerror }) : placeholder(product);
}

/** A sketch, in the product's own colour if it names one. */
function placeholder(product) {
  const words = [...Object.values(product.variant?.options ?? {}), ...product.why, product.title].join(" ");
  const color = colorIn(words);
  const { outline, details } = drawingFor(product.categories.at(-1) ?? product.title);
  const sketch = shape("svg", { viewBox: "0 0 64 64" }, shape("path", { d: outline }), shape("path", { d: details }));
  const node = element("div", { class: "placeholder", "aria-hidden": true }, sketch);
  if (color) node.style.setProperty("--named", color);
  return node;
}
