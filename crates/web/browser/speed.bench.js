// Measures the page, and asserts no time. `npm run bench` runs it.

import { test } from "./hall.js";

async function report(what, measure) {
  const times = [];
  for (let run = 0; run < 7; run++) times.push(await measure());
  console.log(
    `${what}: ${times.toSorted((a, b) => a - b)[3].toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`,
  );
}

/** The milliseconds since the page was asked for, at the first frame that has `selector`. */
async function shown(page, selector) {
  return (
    await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector)
  ).jsonValue();
}

test("speed", async ({ page, hall }) => {
  test.setTimeout(600_000);
  const load = async (address, selector) => {
    await page.goto("about:blank");
    await page.goto(`${hall.url}#/${address}`, { waitUntil: "commit" });
    return shown(page, selector);
  };
  await report("the first page", () => load("play", "#square-0"));
  const sizes = await page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
  console.log(`its weight: ${(sizes.reduce((sum, size) => sum + size) / 1000).toFixed(0)} KB`);
  await report("a person's move", async () => {
    await load("play?second=best&time=30", "#square-0");
    await page.evaluate(() =>
      addEventListener("click", (event) => performance.mark("click", { startTime: event.timeStamp })),
    );
    const moved = shown(page, ".moves button");
    await hall.square(3).click();
    return (await moved) - (await page.evaluate(() => performance.getEntriesByName("click")[0].startTime));
  });
  await page.goto("about:blank");

  const players = Array.from({ length: 500 }, (_, name) => `[[players]]\nname = "p${name}"\nplayer = "random"`);
  hall.write("cup.toml", ['game = "connect4:classic"', ...players].join("\n"));
  await hall.run("tournament", "run", "cup.toml", "--db", "cup.db");
  // The server keeps its last standings, so the two views take turns.
  let turn = 0;
  await report("standings of 500", () => load(turn++ % 2 ? "tournament" : "tournament?event=1", ".standings"));
});
