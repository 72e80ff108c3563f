// The chosen tags as removable tokens, and an entry for typing more. The form's own input is
// hidden, and always holds the tokens and the unfinished text, so no way of submitting loses any.

import { Completion } from "./completion.js";
import { arrowStep, element, phrase, tagLabel, type, uniqueId } from "./dom.js";
import { fieldSyntax, tagKey } from "./syntax.js";

const COPIED_ATTRIBUTES = ["placeholder", "aria-label", "aria-labelledby", "aria-describedby", "aria-invalid"];

export class Editor {
  tags = [];
  #text;
  #input;
  #announce;
  #completion;
  #written = null;
  #tokens = element("span", "tokens", { onkeydown: (event) => this.#onTokenKey(event) });

  constructor(text, client, input, announce) {
    this.#text = text;
    this.#input = input;
    this.#announce = announce;
    this.entry = element("input", "entry", {
      id: uniqueId(),
      type: "text",
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: false,
      enterkeyhint: "enter",
      placeholder: text.placeholder,
      oninput: (event) => this.#onInput(event),
      oncompositionend: (event) => this.#onInput(event),
      onkeydown: (event) => this.#onEntryKey(event),
      onpaste: (event) => this.#onPaste(event),
    });
    for (const name of COPIED_ATTRIBUTES) {
      if (input.hasAttribute(name)) this.entry.setAttribute(name, input.getAttribute(name));
    }
    this.#completion = new Completion(text, client, this.entry, (tag) => this.#commit([tag]));
    const onclick = (event) => event.target === this.element && this.entry.focus();
    const parts = [this.#tokens, this.entry, this.#completion.element];
    this.element = element("span", "editor", { onclick }, ...parts);
  }

  /** Follow the input if a script, a reset or the back button has changed it. */
  read() {
    if (this.#input.value === this.#written) return;
    this.#written = this.#input.value;
    this.entry.value = "";
    this.#setTags(fieldSyntax.parse(this.#written));
  }

  /** Add a suggested tag. It replaces unfinished text that was heading for it. */
  add(tag) {
    if (tagKey(tag).startsWith(tagKey(this.entry.value.trim()))) this.entry.value = "";
    this.#completion.close();
    this.#setTags([...this.tags, tag]);
    this.#write();
  }

  #commit(tags) {
    this.entry.value = "";
    this.#completion.close();
    this.#setTags([...this.tags, ...tags]);
    this.#write();
    if (tags.length) this.#announce(phrase(this.#text.added, tags.join(", ")));
  }

  #remove(tag) {
    const place = this.tags.indexOf(tag);
    const hadFocus = this.#tokens.contains(document.activeElement);
    this.#setTags(this.tags.filter((other) => other !== tag));
    this.#write();
    this.#announce(phrase(this.#text.removed, tag));
    if (hadFocus) (this.#tokens.children[place] ?? this.entry).focus();
  }

  #setTags(tags) {
    const seen = new Set();
    this.tags = tags.filter((tag) => !seen.has(tagKey(tag)) && seen.add(tagKey(tag)));
    this.#tokens.replaceChildren(...this.tags.map((tag) => this.#token(tag)));
    this.entry.required = this.#input.required && !this.tags.length;
  }

  #token(tag) {
    const attributes = {
      tabindex: -1, // Reached with the arrow keys, so that Tab goes straight to the entry.
      "aria-label": phrase(this.#text.remove, tag),
      onclick: (event) => event.detail < 2 && this.#remove(tag),
    };
    return element("button", "token", attributes, tagLabel(tag));
  }

  #value() {
    return fieldSyntax.format([...this.tags, ...fieldSyntax.parse(this.entry.value)]);
  }

  #write() {
    this.#written = this.#value();
    type(this.#input, this.#written);
  }

  // Commas are looked for in the text, since phone keyboards do not say which key was pressed.
  #onInput({ isComposing }) {
    const typed = this.entry.value;
    if (!isComposing && !typed.trim()) this.entry.value = ""; // A blank would pass `required`.
    if (!isComposing && fieldSyntax.endsTag(typed)) return this.#commit(fieldSyntax.parse(typed));
    this.#input.value = this.#written = this.#value();
    this.#completion.update(this.tags);
  }

  // A text input would turn the lines of a pasted list into one long tag.
  #onPaste(event) {
    const lines = event.clipboardData.getData("text").trim().split(/[\r\n\t]+/);
    if (lines.length < 2) return;
    event.preventDefault();
    this.#commit([this.entry.value, ...lines].flatMap(fieldSyntax.parse));
  }

  #onEntryKey(event) {
    // Safari sends the Enter that ends a composition after it, marked only by this code.
    if (event.isComposing || event.keyCode === 229) return;
    if (this.#completion.handleKey(event)) return event.preventDefault();
    const typed = this.entry.value;
    const last = this.#tokens.lastChild;
    if (event.key === "Enter" && typed.trim()) this.#commit(fieldSyntax.parse(typed));
    else if (event.key === "Backspace" && !typed && last && !event.repeat) last.click();
    else if (arrowStep(event) < 0 && this.entry.selectionEnd === 0 && last) last.focus();
    else return;
    event.preventDefault();
  }

  #onTokenKey(event) {
    const token = event.target;
    if (arrowStep(event) < 0) token.previousSibling?.focus();
    else if (arrowStep(event) > 0) (token.nextSibling ?? this.entry).focus();
    else if (event.key === "Backspace" || event.key === "Delete") token.click();
    else return;
    event.preventDefault();
  }
}
