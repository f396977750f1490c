// A product, opened over the conversation.

import { fetchListing } from "./api.js";
import { byId, element, icon, isolated, newTabLink, safeUrl } from "./dom.js";
import { brand, kind, picture, price, rating, shortfalls } from "./facts.js";
import { VariantPicker } from "./picker.js";

const MOST_PICTURES = 12;
const LONG_DETAIL = 120;
const sheet = byId("sheet");

// Only the backdrop belongs to the dialog itself.
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

/** The card is drawn at once. Prices and stock then come from the catalog, since the card may be old. */
export function openSheet(card, shopper) {
  const parts = {
    gallery: element("div", { class: "gallery" }, element("div", { class: "picture" }, picture(card))),
    figures: element("p", { class: "figures" }, price(card, card.currency), rating(card)),
    about: element("div", { class: "about" }),
    order: element("div", { class: "order" }),
  };
  const back = element("button", { class: "back", onclick: () => sheet.close() }, icon("back"), "Back");
  const moreLike = () => {
    sheet.close();
    shopper.moreLike(card);
  };
  const title = element("h2", { id: "sheet-title", dir: "auto" }, card.title);
  sheet.replaceChildren(
    element(
      "div",
      { class: "sheet-bar" },
      back,
      element("button", { class: "more", onclick: moreLike }, "More like this"),
    ),
    element(
      "div",
      { class: "sheet-body", tabindex: 0, role: "region", "aria-label": "About this product" },
      parts.gallery,
      element(
        "div",
        { class: "summary" },
        brand(card),
        title,
        kind(card),
        parts.figures,
        shortfalls(card),
        parts.about,
      ),
    ),
    parts.order,
  );
  sheet.showModal();
  load(card, parts, shopper.basket);
}

async function load(card, parts, basket) {
  parts.order.replaceChildren(element("p", { class: "stock" }, "Checking stock…"));
  let listing;
  try {
    listing = await fetchListing(card.id);
  } catch (error) {
    const isGone = error.code === "unknown_product";
    const again = element("button", { onclick: () => load(card, parts, basket) }, "Try again");
    const content = isGone ? ["The shop no longer lists this product."] : [error.message, again];
    parts.order.replaceChildren(element("p", { class: "notice", role: "alert" }, content));
    return;
  }
  fill(card, listing, parts, basket);
}

function fill(card, listing, parts, basket) {
  const showPicture = gallery(card, listing, parts.gallery);
  const stock = element("p", { class: "stock", role: "status" });
  const action = element("div", { class: "action" });
  const picker = new VariantPicker(listing, card, showChoice);
  parts.about.replaceChildren(...picker.fields, ...description(card, listing));
  parts.order.replaceChildren(stock, action);
  showChoice();

  function showChoice() {
    const { fitting, missing } = picker;
    const inStock = fitting.filter((variant) => variant.available);
    const candidates = inStock.length > 0 ? inStock : fitting;
    const [cheapest] = [...candidates].sort(
      (one, other) => (one.price ?? Infinity) - (other.price ?? Infinity),
    );
    if (cheapest) {
      const varies = candidates.some((variant) => variant.price !== cheapest.price);
      const offer = { ...cheapest, price: cheapest.price ?? listing.price };
      parts.figures.firstChild.replaceWith(price(offer, card.currency, varies && "from"));
      const pictured = candidates.find((variant) => variant.image === card.image) ?? cheapest;
      showPicture(pictured.image ?? listing.image, { ...pictured.options, ...picker.options });
    }
    stock.textContent =
      inStock.length > 0 ? "In stock" : cheapest ? "Sold out" : "Not available in this combination";
    stock.dataset.state = inStock.length > 0 ? "in" : "out";
    action.replaceChildren((inStock.length > 0 && nextStep(inStock, missing)) || "");
  }

  function nextStep(variants, missing) {
    if (!missing) return basket.button(card, variants[0]);
    // Without a basket, the choice is made on the product's own page.
    if (!variants.some((variant) => basket.takes(variant))) return basket.button(card, null);
    const onclick = () => picker.focusMissing();
    return element("button", { class: "secondary", onclick }, `Choose ${missing.toLowerCase()}`);
  }
}

/** Fills `node`, and returns the function that puts a picture on show. */
function gallery(card, listing, node) {
  const all = [listing, ...listing.variants].map(({ image }) => image).filter((image) => safeUrl(image));
  const addresses = [...new Set(all)].slice(0, MOST_PICTURES);
  const frame = node.firstChild;
  const thumbnails = addresses.map((address, at) =>
    element(
      "button",
      { class: "picture", "aria-label": `Picture ${at + 1}`, onclick: () => show(address) },
      picture(card, address),
    ),
  );
  if (thumbnails.length > 1) node.append(element("div", { class: "thumbnails row" }, thumbnails));

  function show(address, options) {
    frame.replaceChildren(picture(card, address, options));
    thumbnails.forEach((thumbnail, at) => thumbnail.setAttribute("aria-pressed", addresses[at] === address));
  }
  return show;
}

function description(card, listing) {
  const shownAlready = [card.brand, card.product_kind];
  const details = Object.entries(listing.details)
    .filter(([, value]) => !shownAlready.includes(value))
    .map(([name, value]) =>
      element(
        "div",
        { class: value.length > LONG_DETAIL ? "long" : null },
        element("dt", {}, isolated(name)),
        element("dd", {}, isolated(value)),
      ),
    );
  const paragraphs = listing.description
    .split("\n")
    .filter((line) => line && !shownAlready.includes(line))
    .map((line) => element("p", { dir: "auto" }, line));
  const bullets = listing.bullets.map((bullet) => element("li", { dir: "auto" }, bullet));
  const page = safeUrl(listing.url);
  return [
    paragraphs.length > 0 && element("div", { class: "prose" }, paragraphs),
    bullets.length > 0 && element("ul", { class: "bullets" }, bullets),
    details.length > 0 && element("dl", {}, details),
    page && newTabLink(page, { class: "link" }, "See it in the shop", icon("next")),
  ].filter(Boolean);
}
