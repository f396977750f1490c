// Drawing the conversation and the controls around it. `shopper` has what the buttons do.

import { CONTACT_SCHEMES, byId, element, icon, isolated, newTabLink, safeUrl, unseen } from "./dom.js";
import { drawQuestion, drawReply, isList, statement } from "./reply.js";

const item = (attributes, ...children) => element("li", {}, element("button", attributes, ...children));

export class View {
  // Of the latest list. An answer or a comparison does not replace it.
  #numbers = new Map();
  // The lists that Back leads through.
  #trail = [];

  constructor(config, shopper) {
    this.debug = config.debug;
    this.shopper = shopper;
    const opener = (text) => item({ class: "opener", onclick: () => shopper.say(text) }, text, icon("next"));
    byId("openers").append(...config.openers.map(opener));
    byId("back").addEventListener("click", () => shopper.say("Back", [{ type: "back" }]));
    const contact = safeUrl(config.contact, { schemes: CONTACT_SCHEMES });
    if (contact) Object.assign(byId("contact"), { href: contact, hidden: false });
    const logo = safeUrl(config.logo);
    // Only once it has loaded, so that a dead link leaves the plain mark.
    if (logo)
      element("img", {
        class: "logo",
        alt: "",
        src: logo,
        onload: ({ target }) => byId("mark").replaceWith(target),
      });
  }

  get turnCount() {
    return byId("turns").childElementCount;
  }

  redraw(exchanges) {
    this.#numbers = new Map();
    this.#trail = [];
    byId("turns").replaceChildren(
      ...exchanges.map(({ message, reply }) => turn(message, this.#reply(reply))),
    );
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

  /** Each has the shopper's `words`, the `reason`, and `retry` and `edit` where they may help. */
  showUnsent(messages) {
    const unsent = ({ words, reason, retry, edit }) => {
      const buttons = [retry && textButton("Try again", retry), edit && textButton("Edit", edit)];
      return turn(
        words,
        element("p", { class: "notice", role: "alert" }, element("span", {}, reason), buttons),
      );
    };
    byId("unsent").replaceChildren(...messages.map(unsent));
    this.#showLatestTurn();
    if (messages.length > 0) byId("scroller").scrollTo({ top: byId("unsent").lastElementChild.offsetTop });
  }

  showNotice(text, retry) {
    const content = [element("span", {}, text), retry && textButton("Try again", retry)];
    byId("notice").replaceChildren(element("p", { class: "notice" }, content));
  }

  clearNotice() {
    byId("notice").replaceChildren();
  }

  /** On a touch screen, focusing the field would raise the keyboard over the reply. */
  restoreFocus() {
    const reply = matchMedia("(pointer: coarse)").matches && byId("turns").lastElementChild;
    (reply || byId("message")).focus({ preventScroll: true });
  }

  #reply(reply) {
    if (isList(reply)) this.#noteList(reply);
    const node = drawReply(reply, this.#numbers, this.shopper);
    const trace = `debug/${encodeURIComponent(reply.session_id)}/${reply.turn}`;
    if (this.debug) node.append(newTabLink(trace, { class: "trace" }, `Trace of turn ${reply.turn}`));
    return node;
  }

  #noteList({ products, understood, groups }) {
    if (products.length > 0) this.#numbers = new Map(products.map(({ id }, at) => [id, at + 1]));
    const list = JSON.stringify([products, understood].map((each) => each.map(({ id }) => id)));
    const earlier = this.#trail.includes(list)
      ? this.#trail.slice(0, this.#trail.indexOf(list))
      : this.#trail;
    // Groups are several searches. Their own buttons lead back to each.
    this.#trail = groups.length > 0 ? [] : [...earlier, list];
  }

  #showControls(reply) {
    const { understood = [], question = null, groups = [] } = reply ?? {};
    const wishes = understood.filter((wish) => groups.length === 0 || wish.slot !== "category");
    byId("chips").replaceChildren(...wishes.map((wish) => this.#chip(wish)));
    byId("back").hidden = this.#trail.length <= (reply && isList(reply) ? 1 : 0);
    byId("understood").hidden = wishes.length === 0 && byId("back").hidden;
    byId("question").replaceChildren(question ? drawQuestion(question, this.shopper) : "");
  }

  #chip({ id, slot, value, wanted, filters, inferred }) {
    const text = `${wanted ? "" : "not "}${slot === "size" ? "size " : ""}${value}`;
    const strength = inferred ? "my guess" : !filters && slot !== "category" && "ideally";
    const onclick = () => this.shopper.say(`Drop “${value}”`, [{ type: "drop", wish_id: id }]);
    const classes = ["chip", !wanted && "unwanted", strength && "soft"].filter(Boolean).join(" ");
    const attributes = {
      class: classes,
      "aria-label": `Remove ${strength ? `${strength} ` : ""}${text}`,
      onclick,
    };
    return item(attributes, strength && element("i", {}, `${strength} `), isolated(text), icon("cross"));
  }

  #showLatestTurn(behavior = "auto") {
    const latest = byId("turns").lastElementChild;
    const hasBegun = Boolean(latest ?? byId("unsent").lastElementChild);
    byId("welcome").hidden = hasBegun;
    byId("restart").hidden = !hasBegun;
    // Not scrollIntoView, which would also scroll a shop's page around the frame.
    byId("scroller").scrollTo({ top: latest?.offsetTop ?? 0, behavior });
  }
}

const textButton = (text, onclick) => element("button", { onclick }, text);

function turn(words, answer) {
  const said = element("h2", { class: "said" }, unseen("You: "), element("span", { class: "words" }, words));
  return element("article", { class: "turn", tabindex: -1 }, said, answer);
}
