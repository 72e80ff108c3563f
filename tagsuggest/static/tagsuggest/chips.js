// The row of suggested tags, for the widget and for a host's own input alike.

import { arrowStep, element, newMark, phrase, tagLabel } from "./dom.js";
import { Muting } from "./muting.js";
import { tagKey } from "./syntax.js";

const TYPING_PAUSE_MS = 120;

/**
 * `field` is the input being helped:
 *   source(name)  the element that holds the page's url, title or description, if any
 *   tags()        the tags chosen so far
 *   add(tag), spell(tag), focus()
 */
export class Chips {
  #options;
  #client;
  #field;
  #muting;
  #asked = "";
  #answered = false;
  #suggestions = [];
  #panel;
  #row;
  #note = element("span", "note");
  #status = element("span", "status", { role: "status" });

  constructor(options, client, field) {
    this.#options = options;
    this.#client = client;
    this.#field = field;
    this.#muting = new Muting(options.text, client, () => this.#askAgain());
    this.#row = element("span", "chips", {
      role: "group",
      "aria-label": options.text.suggestions,
      onkeydown: (event) => this.#onKey(event),
      // A click leaves the focus in the form's field, where Enter still saves.
      onmousedown: (event) => event.preventDefault(),
    });
    const footer = element("span", "footer", {}, this.#note, this.#muting.toggle);
    this.#panel = element("span", "panel", { hidden: "" }, this.#row, footer, this.#muting.panel);
    this.element = element("span", "suggestions", {}, this.#panel, this.#status);
  }

  announce(message) {
    this.#status.textContent = message;
  }

  /** Ask for suggestions if the page or the chosen tags have changed. */
  check() {
    const { maxLengths, query } = this.#options;
    const page = { tags: this.#field.tags() };
    for (const [name, length] of Object.entries(maxLengths)) {
      page[name] = (this.#field.source(name)?.value ?? "").trim().slice(0, length);
    }
    const question = JSON.stringify(page);
    if (question === this.#asked || !query.limit) return;
    const isFirst = !this.#asked;
    this.#asked = question;
    if (!page.url && !page.title) {
      this.#client.cancel("suggest");
      return this.#show(null);
    }
    this.#draw();
    page.url ||= "about:blank"; // The API wants a URL, but a title is enough to go on.
    const delay = isFirst ? 0 : TYPING_PAUSE_MS;
    this.#client.ask("suggest", { ...page, ...query }, delay, (answer) => this.#show(answer));
  }

  #askAgain() {
    this.#asked = "";
    this.check();
  }

  #show(answer) {
    const before = this.#row.textContent;
    this.#answered = Boolean(answer);
    this.#suggestions = answer?.suggestions ?? [];
    const shown = this.#draw();
    const { offered, nothing } = this.#options.text;
    if (answer && !shown.length && !this.#field.tags().length) this.#note.textContent = nothing;
    if (shown.length && this.#row.textContent !== before) {
      this.announce(phrase(offered, shown.join(", ")));
    }
  }

  /** Chips that stay are kept as elements, so that a click or the focus on one is not lost. */
  #draw() {
    const focused = document.activeElement;
    const place = this.#buttons().indexOf(focused.closest(".tagsuggest-suggestion")?.firstChild);
    const old = new Map([...this.#row.children].map((chip) => [chip.dataset.tag, chip]));
    const taken = new Set(this.#field.tags().map(tagKey));
    const chips = [];
    for (const suggestion of this.#suggestions) {
      const spelling = this.#field.spell(suggestion.tag);
      if (!spelling || taken.has(tagKey(spelling))) continue;
      taken.add(tagKey(spelling));
      const chip = old.get(suggestion.tag) ?? this.#chip(suggestion, spelling);
      chip.firstChild.setAttribute("aria-description", suggestion.reason);
      chips.push(chip);
    }
    for (const chip of old.values()) if (!chips.includes(chip)) chip.remove();
    chips.forEach((chip, index) => {
      if (this.#row.children[index] !== chip) this.#row.insertBefore(chip, this.#row.children[index]);
    });
    this.#panel.hidden = !this.#answered;
    if (place >= 0) {
      const heir = this.#buttons()[Math.min(place, chips.length - 1)] ?? this.#field;
      (focused.isConnected ? focused : heir).focus();
    }
    this.#explain();
    return chips.map((chip) => chip.dataset.tag);
  }

  #chip({ tag, is_new: isNew }, spelling) {
    const { text } = this.#options;
    const label = [tagLabel(spelling), ...(isNew ? [newMark(text)] : [])];
    const add = element(
      "button",
      "chip",
      {
        "aria-label": phrase(isNew ? text.addNew : text.add, spelling),
        // After a double click the next chip has slid under the pointer.
        onclick: (event) => event.detail < 2 && this.#pick(spelling),
        onpointerenter: () => this.#explain(add),
        onpointerleave: () => this.#explain(),
        onfocus: () => this.#explain(add),
      },
      ...label,
    );
    const mute = element("button", "mute", {
      tabindex: -1, // Delete does this from the chip, which halves the tab stops.
      "aria-label": phrase(text.mute, spelling),
      "aria-keyshortcuts": "Delete",
      title: phrase(text.mute, spelling),
      onclick: (event) => event.detail < 2 && this.#mute(tag),
    });
    return element("span", "suggestion", { "data-tag": tag }, add, mute);
  }

  /** Give the reason for this chip, else the focused one, else the first: fingers cannot hover. */
  #explain(button) {
    const buttons = this.#buttons();
    button ??= buttons.find((each) => each === document.activeElement) ?? buttons[0];
    if (!button) return this.#note.replaceChildren();
    const reason = button.getAttribute("aria-description");
    this.#note.replaceChildren(tagLabel(button.firstChild.textContent), " ", reason);
  }

  #pick(tag) {
    this.#field.add(tag);
    this.announce(phrase(this.#options.text.added, tag));
    this.#askAgain();
  }

  async #mute(tag) {
    if (!(await this.#muting.mute(tag))) return;
    this.#suggestions = this.#suggestions.filter((suggestion) => suggestion.tag !== tag);
    this.#askAgain();
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const buttons = this.#buttons();
    if (arrowStep(event)) buttons[buttons.indexOf(event.target) + arrowStep(event)]?.focus();
    else if (event.key === "Delete") event.repeat || event.target.nextSibling?.click();
    else if (event.key === "ArrowUp") this.#field.focus();
    else return;
    event.preventDefault();
  }

  #buttons() {
    return [...this.#row.children].map((chip) => chip.firstChild);
  }
}
