// <tagsuggest-field> wraps TagWidget's text input. As a custom element it starts by itself
// wherever it is inserted: in a new formset row, or by Turbo or htmx.

import { Chips } from "./chips.js";
import { Client } from "./client.js";
import { watch } from "./dom.js";
import { Editor } from "./editor.js";

class TagField extends HTMLElement {
  #stop;

  connectedCallback() {
    // After the script that inserts a formset row has renamed its fields.
    queueMicrotask(() => this.isConnected && this.#start());
  }

  disconnectedCallback() {
    this.#stop?.();
    this.#stop = null;
  }

  #start() {
    const input = this.querySelector("input[name]");
    if (this.#stop || !input || input.disabled || input.readOnly) return;
    if (input.name.includes("__prefix__")) return; // A formset's template row.
    const options = JSON.parse(this.dataset.options);
    const client = new Client(options, input);
    const editor = new Editor(options.text, client, input, (message) => chips.announce(message));
    const chips = new Chips(options, client, {
      source: (name) => sibling(input, options.fields[name]),
      tags: () => editor.tags,
      add: (tag) => editor.add(tag),
      spell: (tag) => tag,
      focus: () => editor.entry.focus(),
    });
    this.#replace(input, editor.entry, options.text.tags, [editor.element, chips.element]);
    this.#stop = watch(() => {
      editor.read();
      chips.check();
    });
  }

  #replace(input, entry, fallbackLabel, parts) {
    // A copy of a started widget (Turbo's cache, a cloned row) brings dead parts with it.
    for (const part of [...this.children]) if (part !== input) part.remove();
    this.append(...parts);
    if (input === document.activeElement || input.autofocus) entry.focus();
    input.hidden = true;
    // Labels keep pointing to the input, whose id formset scripts know how to renumber.
    const label = input.labels[0];
    if (!entry.hasAttribute("aria-label")) {
      entry.setAttribute("aria-label", label?.textContent.trim() || fallbackLabel);
    }
    input.onclick = () => entry.focus();
    input.oninvalid = (event) => event.preventDefault(); // The entry shows the message.
  }
}

/** The field of this name in the same form, and in the same row of a formset. */
function sibling(input, name) {
  const prefix = input.name.slice(0, input.name.lastIndexOf("-") + 1);
  return (input.form ?? document).querySelector(`[name="${CSS.escape(prefix + name)}"]`);
}

if (!customElements.get("tagsuggest-field")) customElements.define("tagsuggest-field", TagField);
