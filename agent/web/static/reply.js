// Drawing one reply. `shopper` has what its buttons do.

import { element, icon, isolated, newTabLink, unseen } from "./dom.js";
import { comparisonTable, productList } from "./products.js";

export const isList = (reply) => ["results", "no_match"].includes(reply.kind);

export function drawReply(reply, numbers, shopper) {
  const link = shopper.basket.link(reply.link);
  return element(
    "div",
    { class: "reply" },
    unseen("Assistant: "),
    element("p", { class: "words" }, statement(reply)),
    link &&
      newTabLink(link, { class: "link" }, /^https?:/.test(link) ? "Read more" : "Get in touch", icon("next")),
    reply.purchase && purchaseButton(reply, shopper),
    reply.question && drawQuestion(reply.question, shopper),
    reply.comparison && comparisonTable(reply, numbers),
    products(reply, numbers, shopper),
  );
}

export function drawQuestion({ attribute, text, options }, shopper) {
  const option = (value) => {
    const onclick = () => shopper.say(value, [{ type: "choose", attribute, value }]);
    return element("li", {}, element("button", { class: "option", onclick }, isolated(value)));
  };
  return element(
    "div",
    { class: "question", role: "group", "aria-label": text },
    element("p", { dir: "auto" }, text),
    options.length > 0 && element("ul", { class: "row" }, options.map(option)),
  );
}

/** The message without its closing question, which is shown beside the options. */
export function statement({ message, question }) {
  return question && message.endsWith(question.text)
    ? message.slice(0, -question.text.length).trim()
    : message;
}

function purchaseButton({ purchase, products: cards }, shopper) {
  const card = cards.find(({ id }) => id === purchase.product_id) ?? { id: purchase.product_id };
  const { variant_id: id, sku, cart_url } = purchase;
  return shopper.basket.button(card, { options: card.variant?.options, id, sku, cart_url });
}

function products(reply, numbers, shopper) {
  if (!isList(reply)) return productList(reply.products, numbers, shopper);
  if (reply.groups.length === 0) return matchesThenAlternatives(reply.products, numbers, shopper);
  return reply.groups.map(({ name, total, product_ids: ids }) => {
    const cards = reply.products.filter(({ id }) => ids.includes(id));
    const onclick = () => shopper.say(`Show ${name}`, [{ type: "back", to: name }]);
    const attributes = { class: "link", "aria-label": `See more: ${name}`, onclick };
    const more = total > cards.length && element("button", attributes, "See more", icon("next"));
    const heading = element("div", { class: "heading" }, element("h3", { dir: "auto" }, name), more);
    const content = matchesThenAlternatives(cards, numbers, shopper);
    return (
      cards.length > 0 &&
      element("div", { class: "group", role: "group", "aria-label": name }, heading, content)
    );
  });
}

function matchesThenAlternatives(cards, numbers, shopper) {
  const [matches, alternatives] = [true, false].map((fits) =>
    cards.filter((card) => card.meets_all === fits),
  );
  if (alternatives.length === 0) return productList(matches, numbers, shopper);
  const section = (name, title, members) => {
    const heading = element("div", { class: "heading" }, element("h3", {}, title));
    const node = element("div", { class: name }, heading, productList(members, numbers, shopper));
    node.style.setProperty("--cards", members.length);
    return members.length > 0 && node;
  };
  return element(
    "div",
    { class: "sections" },
    section("matches", "Matches", matches),
    section("alternatives", "Close alternatives", alternatives),
  );
}
