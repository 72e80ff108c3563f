// Puts chips beside a host's own inputs, as each {% tagsuggest_attach %} on the page describes.
// A module runs once however the page is swapped later, so it keeps looking for both.

import { Chips } from "./chips.js";
import { Client } from "./client.js";
import { type, watch } from "./dom.js";
import { hostSyntaxes } from "./syntax.js";

const attached = new Map(); // From each input to its chips.

/** The match nearest to the input, so that each form or formset row finds its own. */
function nearest(input, selector) {
  for (let scope = input.parentElement; selector && scope; scope = scope.parentElement) {
    const match = scope.matches(selector) ? scope : scope.querySelector(selector);
    if (match) return match.form && match.form !== input.form ? null : match;
  }
  return null;
}

function attach(input, options) {
  const syntax = hostSyntaxes[options.syntax];
  const chips = new Chips(options, new Client(options, input), {
    source: (name) => nearest(input, options.selectors[name]),
    tags: () => syntax.parse(input.value),
    add: (tag) => type(input, syntax.add(input.value, tag)),
    spell: syntax.spell,
    focus: () => input.focus(),
  });
  attached.set(input, chips);
  return chips;
}

function place(chips, anchor) {
  // Turbo and htmx restore a copy of the page, in which the chips are dead.
  const next = anchor.nextElementSibling;
  if (next?.matches(".tagsuggest-suggestions")) next.remove();
  anchor.after(chips.element);
}

watch(() => {
  for (const [input, chips] of attached) {
    if (input.isConnected) continue;
    chips.element.remove();
    attached.delete(input);
  }
  for (const meta of document.querySelectorAll("meta[name=tagsuggest-attach]")) {
    const options = JSON.parse(meta.content);
    for (const input of document.querySelectorAll(options.selectors.tags)) {
      // A web component may hold the selector's id until it has made its input.
      if (!input.matches("input, textarea") || input.disabled || input.readOnly) continue;
      if (input.name.includes("__prefix__")) continue;
      const chips = attached.get(input) ?? attach(input, options);
      if (!chips.element.isConnected) place(chips, nearest(input, options.after) ?? input);
      chips.check();
    }
  }
});
