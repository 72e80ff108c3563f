// The backlog page's keys. Links and checkboxes name theirs in aria-keyshortcuts.

const form = document.querySelector("form.backlog");

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const control = form.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (event.target.matches("[type=text]")) {
    if (key === "escape" && !event.isComposing) event.target.blur();
    return;
  }
  if (control) control.click();
  else if (key === "t") form.querySelector("[for=id_tags]").click();
  else if (key === "enter" && !event.target.matches("a, button")) form.requestSubmit();
  else return;
  event.preventDefault();
}

if (form) document.addEventListener("keydown", onKey);
