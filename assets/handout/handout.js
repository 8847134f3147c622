// Shows one sheet at a time. Without this script the page shows them all, one below the other.

"use strict";

const root = document.documentElement;
const sheets = Array.from(document.querySelectorAll("main > section"));
const links = Array.from(document.querySelectorAll("nav li a"));
const answers = /** @type {HTMLInputElement | null} */ (document.getElementById("answers"));
let current = 0;
/**
 * While the page is printed: which answers and hints were open on the screen.
 * @type {Map<Element, boolean>}
 */
const openOnScreen = new Map();

/**
 * @param {string} id
 * @returns {HTMLButtonElement}
 */
function control(id) {
  return /** @type {HTMLButtonElement} */ (document.getElementById(id));
}

/**
 * The next sheet in a direction, or the present one if there is none.
 * @param {number} direction 1 or -1.
 * @param {boolean} idleToo
 * @returns {number}
 */
function neighbour(direction, idleToo) {
  for (let at = current + direction; sheets[at]; at += direction) {
    if (idleToo || !sheets[at].classList.contains("idle")) {
      return at;
    }
  }
  return current;
}

/**
 * Scrolls a box, and nothing around it, until one of its parts is in the middle.
 * @param {Element} box
 * @param {Element} part
 * @returns {void}
 */
function centre(box, part) {
  const outer = box.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  box.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}

/** @returns {void} */
function showMarkedLines() {
  for (const listing of sheets[current].querySelectorAll(".code:not(.diff)")) {
    const mark = listing.querySelector("mark");
    if (mark) {
      centre(listing, mark);
    }
  }
}

/** @returns {void} */
function followAddress() {
  current = Math.max(
    sheets.findIndex((sheet) => `#${sheet.id}` === location.hash),
    0,
  );
  sheets.forEach((sheet, at) => {
    sheet.classList.toggle("current", at === current);
    links[at].setAttribute("aria-current", String(at === current));
  });
  centre(/** @type {Element} */ (links[current].closest("ol")), links[current]);
  showMarkedLines();
  // Tab goes on from the top of the sheet, unless the reader is stepping with a button.
  const heading = sheets[current].querySelector("h2");
  if (heading && !document.activeElement?.closest("footer")) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
  scrollTo(0, 0);
  control("previous").disabled = neighbour(-1, false) === current;
  control("next").disabled = neighbour(1, false) === current;
  control("place").textContent = `${current + 1} of ${sheets.length}`;
}

/**
 * @param {number} direction
 * @param {boolean} idleToo
 * @returns {void}
 */
function step(direction, idleToo) {
  location.hash = sheets[neighbour(direction, idleToo)].id;
  followAddress();
}

/** @returns {void} */
function switchTheme() {
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) {
    return;
  }
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    event.preventDefault();
    step(event.key === "ArrowLeft" ? -1 : 1, event.shiftKey);
  } else if (event.key.toLowerCase() === "t") {
    switchTheme();
  }
});
for (const reveal of document.querySelectorAll("details.reveal")) {
  reveal.addEventListener("toggle", showMarkedLines);
}
// An answer opens by itself once every right choice has been found.
for (const choices of document.querySelectorAll("fieldset")) {
  choices.addEventListener("change", (event) => {
    const reveal = choices.parentElement?.querySelector(".reveal:not([open])");
    if (reveal && !choices.querySelector(".right input:not(:checked)")) {
      reveal.setAttribute("open", "");
      reveal.querySelector("summary")?.scrollIntoView({ block: "nearest" });
    }
    /** @type {Element} */ (event.target).closest("label")?.scrollIntoView({ block: "nearest" });
  });
}
// Paper has all of the answers or none, whatever has been opened on the screen.
addEventListener("beforeprint", () => {
  for (const part of document.querySelectorAll(".reveal, .hint")) {
    openOnScreen.set(part, openOnScreen.get(part) ?? part.hasAttribute("open"));
    part.toggleAttribute("open", Boolean(answers?.checked));
  }
});
addEventListener("afterprint", () => {
  openOnScreen.forEach((open, part) => part.toggleAttribute("open", open));
  openOnScreen.clear();
});
addEventListener("hashchange", followAddress);
control("previous").onclick = () => step(-1, false);
control("next").onclick = () => step(1, false);
control("theme").onclick = switchTheme;
control("print").onclick = () => print();
if (answers && location.search === "?answers") {
  answers.checked = true;
}
root.classList.add("stepping");
followAddress();
