// "Never suggest this", and two ways to take it back: at once, and from a list.

import { element, phrase, tagLabel } from "./dom.js";

export class Muting {
  #text;
  #client;
  #onUnmute;
  #message = element("span", "message", { role: "status" });
  #list;

  constructor(text, client, onUnmute) {
    this.#text = text;
    this.#client = client;
    this.#onUnmute = onUnmute;
    this.#list = element("span", "muted", { hidden: "", role: "group", "aria-label": text.mutedTags });
    this.toggle = element(
      "button",
      "link",
      { "aria-expanded": false, onclick: () => this.#toggleList() },
      text.mutedTags,
    );
    this.panel = element("span", "muting", {}, this.#message, this.#list);
  }

  /** Resolves to whether it worked. */
  async mute(tag) {
    if (!(await this.#send("mute", { tag }))) return false;
    const undo = element("button", "link", { onclick: () => this.#unmute(tag) }, this.#text.undo);
    this.#message.replaceChildren(phrase(this.#text.muted, tag), " ", undo);
    return true;
  }

  async #unmute(tag) {
    this.toggle.focus(); // The button that was pressed is about to go.
    if (await this.#send("unmute", { tag })) this.#onUnmute();
  }

  async #toggleList() {
    if (this.#list.hidden && !(await this.#send("muted"))) return;
    this.#list.hidden = !this.#list.hidden;
    this.toggle.setAttribute("aria-expanded", !this.#list.hidden);
  }

  /** Each of these endpoints answers with all the muted tags. */
  async #send(endpoint, body) {
    const answer = await this.#client.call(endpoint, body);
    this.#message.textContent = answer ? "" : this.#text.failed;
    if (!answer) return false;
    const buttons = answer.muted.map((tag) => {
      const label = phrase(this.#text.unmute, tag);
      const attributes = { "aria-label": label, title: label, onclick: () => this.#unmute(tag) };
      return element("button", "unmute", attributes, tagLabel(tag));
    });
    this.#list.replaceChildren(...(buttons.length ? buttons : [this.#text.noneMuted]));
    return true;
  }
}
