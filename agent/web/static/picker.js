// Choosing one variant of a listing.

import { element, isolated, unseen } from "./dom.js";

export class VariantPicker {
  #chosen = new Map();
  #buttons = [];
  #offers;
  #values = new Map();

  /** It starts from what the card had settled. A listing without variants is its own only one. */
  constructor(listing, card, onChange) {
    const own = { ...listing, id: listing.variant_id, regular_price: card.regular_price, options: {} };
    const variants = listing.variants.length > 0 ? listing.variants : [own];
    const choices = choicesOf(variants);
    this.#offers = variants.map((variant, at) => ({ variant, choice: choices[at] }));
    for (const [name, value] of choices.flatMap((choice) => [...choice])) {
      this.#values.set(name, (this.#values.get(name) ?? new Set()).add(value));
    }
    for (const [name, values] of this.#values) {
      const settled = !Object.hasOwn(card.options, name) && card.variant?.options[name];
      if (values.size === 1 || values.has(settled))
        this.#chosen.set(name, values.size === 1 ? [...values][0] : settled);
    }
    this.onChange = onChange;
    this.fields = [...this.#values].map(([name, values], at) => this.#field(name, values, `option-${at}`));
    this.#markStock();
  }

  get options() {
    return Object.fromEntries(this.#chosen);
  }

  /** The name of the first option that has no value yet. */
  get missing() {
    return [...this.#values.keys()].find((name) => !this.#chosen.has(name));
  }

  /** The variants that agree with what has been chosen. */
  get fitting() {
    return this.#fitting(this.#chosen);
  }

  focusMissing() {
    this.#buttons.find(({ name }) => name === this.missing).input.focus();
  }

  #fitting(chosen) {
    const fits = ({ choice }) => [...chosen].every(([name, value]) => choice.get(name) === value);
    return this.#offers.filter(fits).map(({ variant }) => variant);
  }

  #field(name, values, group) {
    const labels = [...values].map((value) => {
      const onchange = () => {
        this.#chosen.set(name, value);
        this.#markStock();
        this.onChange();
      };
      const input = element("input", { type: "radio", name: group, onchange });
      input.checked = this.#chosen.get(name) === value;
      const note = unseen("");
      this.#buttons.push({ name, value, input, note });
      return element("label", { class: "value" }, input, isolated(value), note);
    });
    return element(
      "fieldset",
      {},
      element("legend", { dir: "auto" }, name),
      element("div", { class: "row" }, labels),
    );
  }

  // What cannot be had stays choosable, or two options could lock each other.
  #markStock() {
    for (const { name, value, input, note } of this.#buttons) {
      const variants = this.#fitting(new Map([...this.#chosen, [name, value]]));
      const isInStock = variants.some((variant) => variant.available);
      input.parentElement.classList.toggle("gone", !isInStock);
      note.textContent = isInStock ? "" : variants.length > 0 ? " (sold out)" : " (not available)";
    }
  }
}

/** Each variant's value of each option. Where those do not tell the variants apart, they are listed whole. */
function choicesOf(variants) {
  const choices = variants.map(({ options }) => new Map(Object.entries(options)));
  const names = [...new Set(choices.flatMap((choice) => [...choice.keys()]))];
  const distinct = new Set(choices.map((choice) => JSON.stringify(names.map((name) => choice.get(name)))));
  if (distinct.size === variants.length && choices.every((choice) => choice.size === names.length))
    return choices;
  const labels = variants.map(({ options, sku }) => Object.values(options).join(" / ") || sku || "Standard");
  const isShared = (label) => labels.indexOf(label) !== labels.lastIndexOf(label);
  return labels.map((label, at) => new Map([["Version", isShared(label) ? `${label} (${at + 1})` : label]]));
}
