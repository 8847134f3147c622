// Exported pages in Chromium: on a desk, on a phone and on paper.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { exported, lacksPdfText, Reader, squeezed } from "./reading.mjs";

const phone = 390;
const steps = exported("tests/pages/stripes.wgsl", "--size", "64x64");
const quiz = exported("tests/pages/quiz.md");
const uniformity = exported("uniformity");
const reader = new Reader();
after(() => reader.close());

const answer = ".current .reveal > .prose";

/** @param {HTMLElement} element */
const isCut = (element) =>
  element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0 ? element.outerHTML : "";

test("idle passes share one row, which opens, and the keys still reach them", async () => {
  await reader.visit(steps);
  assert.deepEqual(await reader.texts("nav a.idle"), []);
  const [row] = await reader.texts(".unfold");
  await reader.call("Input.dispatchKeyEvent", { type: "keyDown", key: "ArrowRight", modifiers: 8 });
  assert.deepEqual(await reader.texts("nav a.idle"), await reader.texts("h2"));
  await reader.tap(".unfold");
  assert.equal(row, `${(await reader.texts("nav a.idle")).length} idle passes`);
});

test("the source has its comments and numbers, and respelled literals are not marked", async () => {
  await reader.visit(steps);
  assert.ok((await reader.texts(".code div")).some((line) => /^1\s+\/\/ A comment/.test(line)));
  await reader.visit(`${steps}#fold-constants`);
  assert.ok(!(await reader.texts(".diff mark")).includes("32.0f"));
  assert.match((await reader.texts(".current"))[0], /\d+ respelled literals/);
});

test("on a phone, no sheet is too wide, and its picture is on the first screen", async () => {
  for (const page of [steps, quiz, uniformity]) {
    await reader.visit(page, phone);
    do {
      assert.equal(await reader.evaluate("document.documentElement.scrollWidth"), phone);
      assert.notEqual(
        (await reader.inSight(".picture"))[0],
        false,
        await reader.evaluate("location.hash"),
      );
      assert.equal((await reader.each(".card, pre, .bytes span", isCut)).join(""), "");
    } while (await reader.evaluate("next.disabled ? false : (next.click(), true)"));
  }
  await reader.visit(`${steps}#lower-loops`, phone);
  assert.equal((await reader.inSight(".picture"))[0], true);
});

test("on a phone, each choice takes its own tap, and a wrong one says so in words", async () => {
  for (const choice of [1, 2]) {
    await reader.visit(`${uniformity}#page-2`, phone);
    await reader.tap(`.current label:nth-of-type(${choice})`);
    assert.match((await reader.texts(".feedback")).join("|"), /^✗ Not this one\.[^|]*$/);
    assert.deepEqual(await reader.inSight(".feedback"), [true]);
    assert.deepEqual(await reader.texts(answer), []);
  }
  await reader.tap(".current .right");
  assert.equal((await reader.texts(answer)).length, 1);
});

test("with two right choices, each has its feedback, and the answer waits for both", async () => {
  await reader.visit(quiz);
  await reader.tap(".current .right");
  assert.deepEqual(await reader.texts(".feedback"), ["✓ Right. They come from fract."]);
  assert.deepEqual(await reader.texts(answer), []);
  await reader.tap(".current .right:not(:has(:checked))");
  assert.deepEqual(await reader.texts(answer), ["Both are there."]);
});

test("Tab goes through a question's choices, and then to its answer", async () => {
  await reader.visit(quiz);
  for (const words of ["Stripes", "Spots", "Some blue", "Show the answer"]) {
    assert.equal(await reader.pressTab(), words);
  }
});

test("a task has its goal's picture and difference, and gives one hint at a time", async () => {
  await reader.visit(`${quiz}#page-2`);
  assert.deepEqual(await reader.texts("figcaption"), ["The picture to reach", "What differs"]);
  assert.deepEqual(await reader.texts(".hint p"), []);
  await reader.tap(".current .hint > summary");
  assert.deepEqual(await reader.texts(".hint p"), ["Look at the division."]);
  await reader.tap(".current .hint .hint > summary");
  assert.equal((await reader.texts(".hint p")).length, 2);
});

test("a task shows its error once, and a revealed listing its marked line", async () => {
  for (const width of [1366, phone]) {
    await reader.visit(`${uniformity}#page-5`, width);
    const [words] = await reader.texts(".current");
    assert.equal(words.match(/uniform control flow/g)?.length, 1);
    await reader.tap(".current .reveal > summary");
    const [[top, bottom]] = await reader.each(".revealed .code mark", (mark) => {
      const box = /** @type {Element} */ (mark.closest(".code")).getBoundingClientRect();
      const line = mark.getBoundingClientRect();
      return [line.top - box.top, box.bottom - line.bottom];
    });
    assert.ok(top >= 0 && bottom >= 0, `${top}, ${bottom}`);
  }
});

test("without backgrounds, members, folded elements and padding have unlike boxes", async () => {
  await reader.visit(steps, 718);
  await reader.call("Emulation.setEmulatedMedia", { media: "print" });
  const looks = await reader.each("#source .bytes span", (cell) => {
    const { borderLeftStyle, backgroundImage } = getComputedStyle(cell);
    return `${cell.innerText} ${borderLeftStyle}${backgroundImage === "none" ? "" : " hatched"}`;
  });
  for (const look of ["colour solid", "padding dashed hatched", "[3..38] double"]) {
    assert.ok(looks.includes(look), `${look} is not among ${looks}`);
  }
  assert.equal((await reader.each("body, .card, pre, .graph, .bytes span", isCut)).join(""), "");
});

test("on paper, long lines are whole, and no sheet is blank", { skip: lacksPdfText }, async () => {
  for (const [page, words] of [
    [steps, "the_end_of_the_comment"],
    [quiz, "the_last_operand"],
    [uniformity, "Your turn"],
    [`${uniformity}?answers`, "Take derivatives first"],
  ]) {
    await reader.visit(page);
    const sheets = await reader.printed();
    assert.ok(sheets.join("").includes(squeezed(words)), words);
    assert.ok(!sheets.includes(""), page);
  }
});

test("paper has no answer or all of them, whatever is open", { skip: lacksPdfText }, async () => {
  const secrets = ["Both are there", "Not this one", "They come from", "the division", "Divide by"];
  const printedSecrets = async () => {
    const words = (await reader.printed()).join("");
    assert.ok(words.includes("Spots") && !words.includes("Showthe"));
    return secrets.filter((secret) => words.includes(squeezed(secret)));
  };
  await reader.visit(quiz);
  await reader.tap(".current .wrong");
  await reader.tap(".current .reveal > summary");
  assert.deepEqual(await printedSecrets(), []);
  assert.deepEqual(await reader.texts(answer), ["Both are there."]);
  await reader.tap(".printing label");
  assert.deepEqual(await printedSecrets(), secrets);
});
