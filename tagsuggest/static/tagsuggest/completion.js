// The list of matching tags under the entry: an ARIA combobox, so the focus stays in the entry.

import { element, newMark, tagLabel, uniqueId } from "./dom.js";

const TYPING_PAUSE_MS = 60;
const LIMIT = 8;

export class Completion {
  #text;
  #client;
  #entry;
  #onPick;
  #active = -1;

  constructor(text, client, entry, onPick) {
    this.#text = text;
    this.#client = client;
    this.#entry = entry;
    this.#onPick = onPick;
    this.element = element("span", "options", {
      id: uniqueId(),
      role: "listbox",
      tabindex: -1,
      "aria-label": text.completions,
      onmousedown: (event) => event.preventDefault(), // Keeps the focus in the entry.
    });
    entry.setAttribute("role", "combobox");
    entry.setAttribute("aria-autocomplete", "list");
    entry.setAttribute("aria-controls", this.element.id);
    entry.addEventListener("blur", () => this.close());
    this.#show([]);
  }

  /** Complete what is in the entry, leaving out the tags already chosen. */
  update(tags) {
    const text = this.#entry.value.trim();
    if (!text) return this.close();
    this.#activate(-1);
    this.#client.ask("complete", { text, tags, limit: LIMIT }, TYPING_PAUSE_MS, (answer) =>
      this.#show(answer?.completions ?? []),
    );
  }

  close() {
    this.#client.cancel("complete");
    this.#show([]);
  }

  /** Returns whether the key was the list's. */
  handleKey({ key, shiftKey }) {
    const options = this.element.children;
    if (!options.length) return false;
    if (key === "ArrowDown") this.#activate((this.#active + 1) % options.length);
    else if (key === "ArrowUp") this.#activate((this.#active > 0 ? this.#active : options.length) - 1);
    else if (key === "Escape") this.close();
    else if (this.#active >= 0 && (key === "Enter" || (key === "Tab" && !shiftKey))) {
      options[this.#active].click();
    } else return false;
    return true;
  }

  #show(completions) {
    const activeTag = this.element.children[this.#active]?.dataset.tag;
    const options = completions.map(({ tag, is_new: isNew }) =>
      element(
        "span",
        "option",
        { id: uniqueId(), role: "option", "data-tag": tag, onclick: () => this.#onPick(tag) },
        tagLabel(tag),
        ...(isNew ? [" ", newMark(this.#text)] : []),
      ),
    );
    this.element.replaceChildren(...options);
    this.element.hidden = !options.length;
    this.#entry.setAttribute("aria-expanded", options.length > 0);
    this.#activate(completions.findIndex(({ tag }) => tag === activeTag));
  }

  #activate(index) {
    this.#active = index;
    const options = [...this.element.children];
    options.forEach((option, place) => option.setAttribute("aria-selected", place === index));
    if (index < 0) return this.#entry.removeAttribute("aria-activedescendant");
    this.#entry.setAttribute("aria-activedescendant", options[index].id);
    options[index].scrollIntoView({ block: "nearest" });
  }
}
