// Drawing the conversation. `say(words, actions)` is called when the shopper presses a button.

import { element, icon, newTabLink, safeUrl, unseen } from "./dom.js";
import { comparisonTable, productList } from "./products.js";

const byId = (id) => document.getElementById(id);
const button = (attributes, ...children) => element("li", {}, element("button", attributes, ...children));

export class View {
  // Of the latest list. An answer or a comparison does not replace it.
  #numbers = new Map();

  constructor(config, say) {
    this.debug = config.debug;
    this.say = say;
    const opener = (text) => button({ class: "opener", onclick: () => say(text) }, text, icon("next"));
    byId("openers").append(...config.openers.map(opener));
    const contact = safeUrl(config.contact, ["http:", "https:", "mailto:", "tel:"]);
    if (contact) Object.assign(byId("contact"), { href: contact, hidden: false });
  }

  get turnCount() {
    return byId("turns").childElementCount;
  }

  redraw(exchanges) {
    const turns = exchanges.map(({ message, reply }) => turn(message, this.#reply(reply)));
    byId("turns").replaceChildren(...turns);
    this.#showControls(exchanges.at(-1)?.reply);
    this.#showLatestTurn("instant");
  }

  beginTurn(words) {
    const dots = element("div", { class: "waiting" }, element("i"), element("i"), element("i"));
    byId("turns").append(turn(words, dots));
    byId("announcer").textContent = "Looking…";
    this.#showLatestTurn();
  }

  finishTurn(reply) {
    byId("turns").querySelector(".waiting").replaceWith(this.#reply(reply));
    byId("announcer").textContent = `${statement(reply)} ${reply.question?.text ?? ""}`;
    this.#showControls(reply);
    this.#showLatestTurn();
  }

  cancelTurn() {
    byId("turns").lastElementChild.remove();
    byId("announcer").textContent = "";
    this.#showLatestTurn();
  }

  showNotice(text, retry) {
    const again = retry && element("button", { onclick: retry }, "Try again");
    byId("notice").replaceChildren(element("p", { class: "notice" }, text, again));
  }

  clearNotice() {
    byId("notice").replaceChildren();
  }

  /** On a touch screen, focusing the field would raise the keyboard over the reply. */
  restoreFocus() {
    const target = matchMedia("(pointer: coarse)").matches
      ? byId("turns").lastElementChild
      : byId("message");
    target?.focus({ preventScroll: true });
  }

  #reply(reply) {
    const onMoreLike = ({ id, title }) => this.say(`More like “${title}”`, [{ type: "more_like", product_id: id }]);
    if (["results", "no_match"].includes(reply.kind) && reply.products.length > 0) {
      this.#numbers = new Map(reply.products.map(({ id }, at) => [id, at + 1]));
    }
    const trace = `debug/${encodeURIComponent(reply.session_id)}/${reply.turn}`;
    return element(
      "div",
      { class: "reply" },
      element("p", { class: "words" }, unseen("Assistant: "), statement(reply)),
      reply.comparison && comparisonTable(reply, this.#numbers),
      reply.products.length > 0 && productList(reply.products, this.#numbers, onMoreLike),
      reply.question && element("p", { class: "words asked" }, reply.question.text),
      this.debug && newTabLink(trace, { class: "trace" }, `Trace of turn ${reply.turn}`),
    );
  }

  #showControls(reply) {
    const { understood = [], question = null } = reply ?? {};
    byId("understood").hidden = understood.length === 0;
    byId("chips").replaceChildren(...understood.map((wish) => this.#chip(wish)));
    byId("question").hidden = !question;
    byId("question-text").textContent = question?.text ?? "";
    byId("options").replaceChildren(...(question?.options ?? []).map((value) => this.#option(question, value)));
  }

  #chip({ id, slot, value, wanted }) {
    const text = `${wanted ? "" : "not "}${slot === "size" ? "size " : ""}${value}`;
    const onclick = () => this.say(`Drop “${value}”`, [{ type: "drop", wish_id: id }]);
    const attributes = { class: wanted ? "chip" : "chip unwanted", "aria-label": `Remove ${text}`, onclick };
    return button(attributes, element("span", {}, text), icon("cross"));
  }

  #option({ attribute }, value) {
    const onclick = () => this.say(value, [{ type: "choose", attribute, value }]);
    return button({ class: "option", onclick }, value);
  }

  #showLatestTurn(behavior = "auto") {
    const latest = byId("turns").lastElementChild;
    byId("welcome").hidden = Boolean(latest);
    byId("restart").hidden = !latest;
    // Not scrollIntoView, which would also scroll a shop's page around the frame.
    byId("scroller").scrollTo({ top: latest?.offsetTop ?? 0, behavior });
  }
}

function turn(words, answer) {
  const said = element("h2", { class: "said", dir: "auto" }, unseen("You: "), words);
  return element("article", { class: "turn", tabindex: -1 }, said, answer);
}

/** The message without its closing question, which is shown beside the options. */
function statement({ message, question }) {
  return question && message.endsWith(question.text) ? message.slice(0, -question.text.length).trim() : message;
}
