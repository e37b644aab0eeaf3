// Suggests while one types, as an ARIA combobox. players/search/suggestions.py gives the answers.
// An input opts in with these attributes, on itself or on an element around it:
//   data-suggest="ADDRESS"     where to ask
//   data-suggest-send          choosing presses the form's first button
//   data-suggest-hint="TEXT"   a placeholder that is true only with JavaScript
//   data-suggest-name="INPUT", data-suggest-surname="INPUT"   other inputs to fill in
// A textarea gets a box above it, labelled with the hint. Choosing there adds a line.

const PAUSE_MS = 200;
const NARROWEST_LIST = 320;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function described({ name, details }) {
  const parts = details.flatMap((text) => [" · ", element("bdi", {}, text)]).slice(1);
  return [element("bdi", {}, name), " ", element("small", {}, ...parts)];
}

function boxAbove(textarea) {
  const box = element("input", { class: "form-control", "aria-label": textarea.dataset.suggestHint });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault(); // It would send the form.
  });
  textarea.before(element("div", { class: "suggest-box" }, box));
  return box;
}

class Combobox {
  suggestions = [];
  active = -1;
  wanted = ""; // the text that still needs an answer
  isAsking = false;

  constructor(marked, id) {
    this.lines = marked.matches("textarea") ? marked : null;
    const field = (this.field = this.lines ? boxAbove(marked) : (marked.querySelector("input") ?? marked));
    const settings = (this.settings = marked.dataset);
    const label = field.ariaLabel ?? field.labels[0]?.textContent.trim() ?? "";
    this.list = element("ul", { id, class: "suggestions", role: "listbox", "aria-label": label, tabindex: -1 });
    this.status = element("div", { class: "suggest-status", role: "status" });
    field.after(this.list, this.status);
    field.setAttribute("role", "combobox");
    field.setAttribute("aria-autocomplete", "list");
    field.setAttribute("aria-controls", id);
    field.autocomplete = "off";
    if (settings.suggestHint) field.placeholder = settings.suggestHint;
    this.close();

    field.addEventListener("input", () => this.typed());
    field.addEventListener("keydown", (event) => this.pressed(event));
    field.addEventListener("blur", () => this.close());
    this.list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
    // On a slow connection, typing begins before this script has come.
    if (field === document.activeElement && field.value !== field.defaultValue) this.typed();
  }

  typed() {
    this.activate(-1);
    this.say([]);
    this.suggestions = [];
    this.wanted = this.field.value.trim();
    if (!/\d|../.test(this.wanted)) return this.close(); // One letter fits too many.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask(), PAUSE_MS);
  }

  // One request at a time, so that quick typing cannot pile them up on a slow server.
  async ask() {
    const text = this.wanted;
    if (!text || this.isAsking) return;
    this.isAsking = true;
    const answer = await fetch(`${this.settings.suggest}?${new URLSearchParams({ q: text })}`)
      .then((response) => response.json())
      .catch(() => ({ suggestions: [], status: "" })); // The form works without suggestions.
    this.isAsking = false;
    if (text !== this.wanted) return this.ask();
    this.suggestions = answer.suggestions;
    this.open();
    this.say([answer.status]);
  }

  open() {
    if (!this.suggestions.length) return this.close();
    const options = this.suggestions.map((suggestion, index) => {
      const option = element("li", { id: `${this.list.id}-${index}`, role: "option" }, ...described(suggestion));
      option.addEventListener("click", () => this.choose(suggestion));
      return option;
    });
    this.list.replaceChildren(...options);
    this.activate(-1);
    this.list.hidden = false;
    this.field.ariaExpanded = "true";
    this.position();
  }

  // Under the field, wider than a narrow one, and within the screen.
  position() {
    const { left, width } = this.field.getBoundingClientRect();
    const screen = document.documentElement.clientWidth;
    const listWidth = Math.min(Math.max(width, NARROWEST_LIST), screen);
    const start = document.dir === "rtl" ? left + width - listWidth : left;
    const shift = Math.max(0, Math.min(start, screen - listWidth)) - left;
    this.list.style.width = `${listWidth}px`;
    this.list.style.left = `${this.field.offsetLeft + shift}px`;
    this.list.style.top = `${this.field.offsetTop + this.field.offsetHeight}px`;
  }

  close() {
    this.wanted = "";
    this.activate(-1);
    this.list.hidden = true;
    this.field.ariaExpanded = "false";
  }

  activate(index) {
    this.active = index;
    const option = this.list.children[index];
    for (const each of this.list.children) each.ariaSelected = String(each === option);
    if (!option) return this.field.removeAttribute("aria-activedescendant");
    this.field.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  pressed(event) {
    const count = this.suggestions.length;
    if (event.isComposing) return;
    if (count && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      if (this.list.hidden) this.open();
      const before = Math.max(this.active, 0) + count - 1;
      this.activate((event.key === "ArrowDown" ? this.active + 1 : before) % count);
    } else if (event.key === "Enter" && this.active >= 0) this.choose(this.suggestions[this.active]);
    else if (event.key === "Escape" && !this.list.hidden) this.close();
    else return;
    event.preventDefault();
  }

  choose(suggestion) {
    const { form } = this.field;
    this.close();
    if (suggestion.url) return location.assign(suggestion.url);
    if (this.lines) return this.addLine(suggestion);
    this.field.value = suggestion.id;
    if (this.settings.suggestName) form.elements[this.settings.suggestName].value = suggestion.name;
    if (this.settings.suggestSurname) form.elements[this.settings.suggestSurname].value = suggestion.surname;
    if ("suggestSend" in this.settings) form.requestSubmit(form.querySelector("button, [type=submit]"));
    else this.say(described(suggestion), true); // An id alone does not show who was chosen.
  }

  addLine(suggestion) {
    this.lines.value = `${this.lines.value.trimEnd()}\n${suggestion.id} ${suggestion.name}`.trimStart();
    this.lines.scrollTop = this.lines.scrollHeight;
    this.field.value = "";
    this.suggestions = [];
    this.say(described(suggestion));
  }

  say(content, isVisible = false) {
    this.status.replaceChildren(...content);
    this.status.classList.toggle("chosen", isVisible);
  }
}

document.querySelectorAll("[data-suggest]").forEach((marked, index) => {
  new Combobox(marked, `suggestions-${index}`);
});
