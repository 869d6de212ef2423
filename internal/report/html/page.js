"use strict";

const byId = (id) => document.getElementById(id);

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function setUpTheme() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = document.documentElement.dataset;
  const isDark = () => (chosen.theme ? chosen.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    chosen.theme = isDark() ? "light" : "dark";
    show();
  });
  system.addEventListener("change", show);
  button.hidden = false;
  show();
}

function setUpViewer() {
  const buttons = [...document.querySelectorAll(".picture")];
  const viewer = byId("viewer");
  let shown = 0;
  const show = (index) => {
    shown = (index + buttons.length) % buttons.length;
    const { src, alt } = buttons[shown].firstElementChild;
    Object.assign(byId("large"), { src, alt });
    byId("caption").textContent = `${alt} (${shown + 1} of ${buttons.length})`;
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => {
    show(index);
    viewer.showModal();
  }));
  byId("previous").addEventListener("click", () => show(shown - 1));
  byId("next").addEventListener("click", () => show(shown + 1));
  byId("close").addEventListener("click", () => viewer.close());
  viewer.addEventListener("close", () => buttons[shown].focus());
  viewer.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) show(shown + step);
  });
}

function setUpToggle(button, show) {
  button.addEventListener("click", () => {
    const pressed = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", pressed);
    show(pressed);
  });
}

// The transform that fills a frame with the region and a margin around it, or null if that enlarges little.
function zoomOn([x, y, width, height], whole) {
  const MARGIN = 48;
  const scale = Math.min(whole.width / (width + MARGIN), whole.height / (height + MARGIN));
  if (!(scale > 1.25)) return null;
  const shift = (middle, side) => -100 * Math.min(Math.max(middle / side - 0.5 / scale, 0), 1 - 1 / scale);
  return `scale(${scale}) translate(${shift(x + width / 2, whole.width)}%, ${shift(y + height / 2, whole.height)}%)`;
}

function setUpChange(card) {
  const part = (selector) => card.querySelector(selector);
  const images = [...card.querySelectorAll("img")];
  const largest = (side) => Math.max(...images.map((image) => image.getAttribute(side)));
  // Pictures of two sizes are drawn to one scale.
  const whole = { width: largest("width"), height: largest("height") };
  card.style.setProperty("--ratio", whole.width / whole.height);
  for (const image of images) image.style.setProperty("--width", `${(100 * image.getAttribute("width")) / whole.width}%`);

  card.querySelectorAll(".layer").forEach((layer, index) => layer.append(images[index].cloneNode()));
  const slide = () => card.style.setProperty("--at", `${part("input").value}%`);
  part("input").addEventListener("input", slide);
  slide();
  setUpToggle(part(".slide"), (pressed) => {
    part(".sides").hidden = pressed;
    part(".slider").hidden = !pressed;
  });

  const zoom = zoomOn(card.dataset.region.trim().split(" ").map(Number), whole);
  card.style.setProperty("--zoom", zoom);
  setUpToggle(part(".zoom"), (pressed) => card.classList.toggle("zoomed", pressed));
  part(".zoom").hidden = !zoom;
  part(".tools").hidden = false;
}

const MOST_HITS = 2;
const MOST_HIGHLIGHTS = 500;
const CONTEXT = 60;

function textNodes(parent) {
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

// The first matches in a row's body, each with a little of its line.
function hitsIn(text, pattern) {
  const hits = element("span", "");
  hits.className = "hits";
  let shownTo = -1;
  for (const { 0: match, index } of text.matchAll(pattern)) {
    if (index < shownTo) continue;
    const before = text.slice(Math.max(0, index - CONTEXT), index).split("\n").pop();
    const after = text.slice(index + match.length, index + match.length + CONTEXT).split("\n")[0];
    hits.append(before.trimStart(), element("mark", match), after + "\n");
    shownTo = index + match.length + after.length;
    if (hits.childElementCount === MOST_HITS) break;
  }
  return hits;
}

class Finder {
  rows = [...document.querySelectorAll(".row")];
  texts = new Map();
  pattern = null;
  search = byId("search");
  only = byId("only");

  constructor() {
    byId("finder").hidden = false;
    let pending;
    this.search.addEventListener("input", () => {
      clearTimeout(pending);
      pending = setTimeout(() => this.filter(), 80);
    });
    this.only.addEventListener("change", () => this.filter());
    byId("logs").addEventListener("toggle", (event) => this.highlight(event.target), true);
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.filter();
  }

  textOf(row) {
    if (!this.texts.has(row)) this.texts.set(row, textNodes(row.querySelector(".body")).map((node) => node.data).join("\n"));
    return this.texts.get(row);
  }

  filter() {
    const query = this.search.value.trim();
    this.pattern = query ? new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi") : null;
    for (const row of this.rows) {
      row.querySelector(".hits")?.remove();
      const wanted = !this.only.value || row.dataset.is.split(" ").includes(this.only.value);
      row.hidden = !wanted || (this.pattern !== null && !this.matches(row));
    }
    byId("found").value = `${this.rows.filter((row) => !row.hidden).length} of ${this.rows.length}`;
    this.highlight();
  }

  matches(row) {
    const hits = hitsIn(this.textOf(row), this.pattern);
    if (hits.childElementCount > 0) row.firstElementChild.append(hits);
    return hits.childElementCount > 0 || row.querySelector(".name").textContent.search(this.pattern) >= 0;
  }

  // Marks the matches in the open rows, and scrolls the log of the one just opened to its first.
  highlight(opened) {
    if (!CSS.highlights) return;
    const ranges = this.rows.filter((row) => this.pattern && row.open && !row.hidden).flatMap((row) => this.rangesIn(row));
    CSS.highlights.set("found", ranges.reduce((all, range) => all.add(range), new Highlight()));
    const log = opened?.querySelector(".log");
    const first = log && ranges.find((range) => log.contains(range.startContainer));
    if (first) log.scrollTop += first.getBoundingClientRect().top - log.getBoundingClientRect().top - log.clientHeight / 3;
  }

  rangesIn(row) {
    const ranges = [];
    for (const node of textNodes(row.querySelector(".body"))) {
      for (const { 0: match, index } of node.data.matchAll(this.pattern)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + match.length);
        if (ranges.push(range) === MOST_HIGHLIGHTS) return ranges;
      }
    }
    return ranges;
  }

  clear() {
    this.search.value = this.only.value = "";
    this.filter();
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("viewer")?.open) return;
    const searching = event.target === this.search;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "/" && !searching) {
      this.search.focus();
      this.search.select();
    } else if (event.key === "Escape" && searching) {
      this.clear();
    } else if (step && (searching || event.target.matches(".row > summary"))) {
      if (searching) this.filter();
      const stops = [this.search, ...this.rows.filter((row) => !row.hidden).map((row) => row.firstElementChild)];
      stops[stops.indexOf(event.target) + step]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

// A link to a row or a failure opens it, even if the search has hidden it.
function reveal(hash, finder) {
  const target = byId(hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  if (target.hidden) finder.clear();
  target.open = true;
  target.scrollIntoView();
  target.firstElementChild.focus({ preventScroll: true });
}

function setUpLinks(finder) {
  document.addEventListener("click", (event) => {
    const hash = event.target.closest("a[href]")?.getAttribute("href");
    if (hash !== location.hash || !(byId(hash.slice(1)) instanceof HTMLDetailsElement)) return;
    event.preventDefault();
    reveal(hash, finder);
  });
  addEventListener("hashchange", () => reveal(location.hash, finder));
  reveal(location.hash, finder);
}

setUpTheme();
if (byId("viewer")) setUpViewer();
document.querySelectorAll(".change").forEach(setUpChange);
setUpLinks(byId("logs") && new Finder());
