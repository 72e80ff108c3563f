// Building and watching the page. Users' text only ever becomes text nodes and attribute values.

const POLL_MS = 200;
let lastId = 0;

/**
 * An element of class `tagsuggest-NAME`. Attributes named on… are listeners. Make no div: inside
 * a form's <p>, it would fall out of the widget when htmx saves the page as text and parses it.
 */
export function element(kind, name, attributes = {}, ...children) {
  const node = document.createElement(kind);
  node.className = `tagsuggest-${name}`;
  if (kind === "button") node.type = "button";
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children);
  return node;
}

export const uniqueId = () => `tagsuggest-${++lastId}`;

export const phrase = (template, tag) => template.replace("{tag}", () => tag);

export const tagLabel = (tag) => element("bdi", "name", {}, tag);

export const newMark = (text) => element("span", "new", {}, text.new);

/** -1 or 1 for an arrow key that goes back or on in the text's direction, else 0. */
export function arrowStep(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
  return getComputedStyle(event.target).direction === "rtl" ? -step : step;
}

/** Set an input's value as typing would, so that the host's scripts notice. */
export function type(input, value) {
  // React hides a change made through the element's own setter.
  Reflect.set(Object.getPrototypeOf(input), "value", value, input);
  for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
}

/**
 * Call `check` now and whenever a field may have changed, and return a function that stops it.
 * Scripts set values and create inputs without any event, so this also polls.
 */
export function watch(check) {
  const controller = new AbortController();
  const listening = { capture: true, signal: controller.signal };
  let composing = null; // The field in which an input method has unfinished text.
  const run = () => composing === document.activeElement || check();
  document.addEventListener("compositionstart", (event) => (composing = event.target), listening);
  document.addEventListener("compositionend", () => (composing = null), listening);
  document.addEventListener("input", run, listening);
  const timer = setInterval(run, POLL_MS);
  check();
  return () => {
    controller.abort();
    clearInterval(timer);
  };
}
