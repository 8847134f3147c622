// What the tests of exported pages share: the program, a browser, and a reader's hands and eyes.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Chromium } from "../capture/chromium.mjs";

const program = process.env.SHADESTEP ?? "build/shadestep";
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "shadestep-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** Never under CI, where a skipped test would go unnoticed. */
export const lacksPdfText = !process.env.CI && spawnSync("pdftotext", ["-v"]).error !== undefined;

/**
 * @param {string} subject A shader, or a lesson.
 * @param {string[]} flags
 * @returns {string} The address of its page.
 */
export function exported(subject, ...flags) {
  const page = path.join(scratch, `${path.basename(subject)}.html`);
  execFileSync(program, ["export", subject, "--timeout", "60", "-o", page, ...flags]);
  return `file://${page}`;
}

/**
 * A PDF has only the places of letters, so its spaces cannot be relied on.
 * @param {string} words
 */
export const squeezed = (words) => words.normalize("NFKC").replace(/\s/g, "");

export class Reader extends Chromium {
  constructor() {
    super(scratch);
  }

  /**
   * @param {string} url
   * @param {number} width Below 500, it is a phone.
   */
  async visit(url, width = 1366) {
    await this.open("about:blank");
    const metrics = { width, height: 768, deviceScaleFactor: 1, mobile: width < 500 };
    await this.call("Emulation.setDeviceMetricsOverride", metrics);
    await this.call("Emulation.setEmulatedMedia", { media: "" });
    await this.open(url);
  }

  /**
   * Runs a function in the page, on the elements that match and are on show.
   * @template T
   * @param {string} selector
   * @param {(element: HTMLElement) => T} look
   * @returns {Promise<T[]>}
   */
  each(selector, look) {
    return this.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})]
      .filter((element) => element.checkVisibility()).map(${look})`);
  }

  /** @param {string} selector */
  texts(selector) {
    return this.each(selector, (element) => element.innerText.trim());
  }

  /**
   * For each that matches, whether its middle is on the screen with nothing in front of it.
   * @param {string} selector
   */
  inSight(selector) {
    return this.each(selector, (element) => {
      const { x, y, width, height } = element.getClientRects()[0];
      const front = document.elementFromPoint(x + width / 2, y + height / 2);
      return element.contains(front) || front === element.closest("svg");
    });
  }

  /**
   * Scrolls to the first that matches, and presses whatever is then near its right end.
   * @param {string} selector
   */
  async tap(selector) {
    const [{ x, y }] = await this.each(selector, (element) => {
      element.scrollIntoView({ block: "nearest" });
      const { right, top, height } = element.getBoundingClientRect();
      return { x: right - 8, y: top + height / 2 };
    });
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.call("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
    }
    // A `toggle` event comes a task later.
    await this.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  }

  /** @returns {Promise<string>} The words of what then has the focus. */
  async pressTab() {
    await this.call("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Tab",
      windowsVirtualKeyCode: 9,
    });
    return this.evaluate(
      "(document.activeElement.closest('label') ?? document.activeElement).innerText",
    );
  }

  /** @returns {Promise<string[]>} The squeezed words on each sheet of A4, printed without backgrounds. */
  async printed() {
    const paper = { paperWidth: 8.27, paperHeight: 11.69, printBackground: false };
    const input = Buffer.from((await this.call("Page.printToPDF", paper)).data, "base64");
    const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" });
    const sheets = text.split("\f").slice(0, -1);
    return sheets.map(squeezed);
  }
}
