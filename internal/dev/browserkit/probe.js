// Runs before the page in every tab of the tests. It makes no input, which comes from the browser.
window.probe = {
  sounds: 0,

  /** The visible elements for a CSS selector or, if it begins with a capital, the controls with that name. */
  all(target) {
    const visible = (elements) => [...elements].filter((element) => element.checkVisibility());
    if (!/^\p{Lu}/u.test(target)) return visible(document.querySelectorAll(target));
    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = visible(scope.querySelectorAll("button, a, summary, label"));
    return controls.filter((control) => probe.nameOf(control) === target);
  },

  /** A control's label, or else its first words, without the note that may follow them. */
  nameOf: (control) => control.ariaLabel ?? document.createTreeWalker(control, NodeFilter.SHOW_TEXT).nextNode()?.data,

  text: (target) =>
    probe
      .all(target)
      .map((element) => (element.matches("input, textarea") ? element.value : (element.selectedOptions?.[0] ?? element).textContent))
      .join(" "),

  /** The middle of an element, once a click there would reach it. */
  point(target) {
    const [element] = probe.all(target);
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect();
    if (!box) return null;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const arriving = element.closest("dialog, .result")?.getAnimations().length;
    return !arriving && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
  },

  /** Like point, and the next click is let through only if it reaches that target. */
  aim(target) {
    const at = probe.point(target);
    probe.aimed = at && { target, element: probe.all(target)[0] };
    probe.shot = "";
    return at;
  },

  /** The counts on the board, written as in a position. */
  counts: () =>
    probe
      .all(".count text, .claim text, .lid")
      .map((count) => (count.matches(".lid") ? "C" : count.textContent + (count.dataset.suffix ?? "")))
      .join("-"),

  /** What sticks out of the window or lies over the pits. */
  layoutProblems() {
    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
    const found = scrollWidth > clientWidth ? ["the page scrolls sideways"] : [];
    for (const element of probe.all(".board, .plate, .quick, .status, .tools .button, .teaching, .insight, .rivals, .controls")) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      if (left < -1 || top < -1 || right > clientWidth + 1 || bottom > clientHeight + 1) found.push(element.className);
    }
    if (probe.all("dialog[open], .result").length > 0) return found;
    const [title, plate] = [".play > .title", ".play .plate.far"].map((part) => document.querySelector(part)?.getBoundingClientRect());
    if (title?.width && title.right > plate.left + 1 && title.left < plate.right - 1) found.push("the title is under a player");
    const pits = probe.all(".pit").map(({ dataset }) => `[data-pit="${dataset.pit}"]`);
    return [...found, ...pits.filter((pit) => !probe.point(pit))];
  },

  /** The words that are cut off, stick out of their control or are broken across lines. */
  clippedText() {
    const found = new Set();
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const parent = text.parentElement;
      if (!parent.checkVisibility() || parent.closest(".spoken, svg, select, textarea, .cue")) continue;
      if (getComputedStyle(parent).clipPath !== "none") continue; // for screen readers only
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, ...rest] = range.getClientRects();
        if (rest.some((part) => part.width > 0 && Math.abs(part.top - first.top) > 2)) found.add(`broken: ${word}`);
        else if (first && probe.sticksOut(first, parent)) found.add(`cut: ${word} in ${text.data}`);
      }
    }
    const ruler = document.createElement("canvas").getContext("2d");
    for (const list of scope.querySelectorAll("select:not(.picker *)")) {
      const { font, paddingLeft, paddingRight } = getComputedStyle(list);
      const label = list.selectedOptions[0]?.textContent ?? "";
      ruler.font = font;
      const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      if (list.checkVisibility() && ruler.measureText(label).width > room + 1) found.add(`cut: ${label}`);
    }
    return [...found];
  },

  /** Whether a word's box leaves the window, its control, or an ancestor that hides what overflows and cannot be scrolled. */
  sticksOut(word, parent) {
    let [across, down] = [true, true];
    for (let box = parent; box !== document.documentElement; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const holds = box.matches(".button, .card, .plate, .status, .sections a");
      [across, down] = [across && overflowX !== "auto", down && overflowY !== "auto"];
      if (across && (holds || overflowX !== "visible") && (word.left < left - 1 || word.right > right + 1)) return true;
      if (down && (holds || overflowY !== "visible") && (word.top < top - 4 || word.bottom > bottom + 4)) return true;
    }
    return across && (word.left < -1 || word.right > document.documentElement.clientWidth + 1);
  },

  /** Collects each different value that `look` has as the page changes. */
  watch(look) {
    probe.seen = [];
    const note = () => {
      const value = look();
      if (value && value !== probe.seen.at(-1)) probe.seen.push(value);
    };
    probe.watcher?.disconnect();
    probe.watcher = new MutationObserver(note);
    probe.watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  },
};

// The page can move between a test's look and its click, as when a notice appears. Such a click is
// held back whole, so that the test can look again.
for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
  const guard = (event) => {
    if (!probe.aimed || !event.isTrusted) return;
    const { target, element } = probe.aimed;
    if (![element, probe.all(target)[0]].some((wanted) => wanted?.contains(event.target))) probe.shot = "missed";
    if (probe.shot === "missed") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (type === "click") [probe.aimed, probe.shot] = [null, "hit"];
  };
  addEventListener(type, guard, { capture: true });
}

const startTone = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  probe.sounds++;
  startTone.apply(this, when);
};

addEventListener("contextmenu", (event) => setTimeout(() => (probe.menu = event.defaultPrevented ? "none" : "shown")));
