// The ways out of the chat to the shop: its basket and its pages.

import { CONTACT_SCHEMES, element, icon, safeUrl } from "./dom.js";

const OUTCOMES = { added: "Added to basket", failed: "Could not be added" };
const OUTCOME_SHOWN_MS = 4000;

export class Basket {
  constructor(config, host, conversation) {
    this.host = host;
    this.conversation = conversation;
    this.site = host.site ?? config.site;
    this.hasLinks = config.hasCartLinks;
  }

  takes(variant) {
    return Boolean(variant.cart_url) || this.host.hasOwnBasket;
  }

  /** An owner may write a link as a path on the shop's site. */
  link(text) {
    return safeUrl(text, { schemes: CONTACT_SCHEMES, base: this.site ?? location.href });
  }

  /**
   * The button that buys one variant of a card's product, or null if the shop gave no way to.
   * Without a variant, or a link that adds it to the basket, it leads to the product's page.
   */
  button(product, variant, { label, ...attributes } = {}) {
    const page = safeUrl(product.url);
    const cart = safeUrl(variant?.cart_url, { base: this.site ?? page ?? location.href });
    const isAdded = variant && this.takes({ cart_url: cart });
    if (!isAdded && !page) return null;

    const { id = null, sku = null, options = {} } = variant ?? {};
    const item = variant && { product_id: product.id, variant_id: id, sku, options, cart_url: cart };
    const resting = label ?? (isAdded ? "Add to basket" : "Buy in the shop");
    const words = element("span", { "aria-live": "polite" }, resting);
    const onclick = async () => {
      this.conversation.note("chosen", product.id);
      words.textContent = OUTCOMES[await this.host.buy(item, cart ?? page)] ?? resting;
      setTimeout(() => (words.textContent = resting), OUTCOME_SHOWN_MS);
    };
    return element("button", { class: "primary", onclick, ...attributes }, icon("bag"), words);
  }
}
