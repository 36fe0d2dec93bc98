import { expect, test } from "./hall.js";

const figure = (page, name) =>
  page.locator(".figures div", { has: page.getByText(name, { exact: true }) }).locator("dd");

test("a person pauses, steers and loses to the adversary", async ({ page, hall }) => {
  await hall.open("tetris");
  await page.getByLabel("Dealer").selectOption("The adversary");
  await hall.press("Start");
  await expect(page.locator(".well .shadow")).toHaveCount(4);
  await page.keyboard.press("p");
  await expect(page.locator(".banner")).toHaveText("Paused");
  await page.keyboard.press("p");
  for (let presses = 0; presses < 9; presses++) await page.keyboard.press("b");
  await expect(page.locator('.well .shadow[x="0.04"]')).not.toHaveCount(0);
  await expect(async () => {
    await hall.press("Drop");
    await expect(page.locator(".banner")).toContainText("Game over! Final score:", { timeout: 50 });
  }).toPass({ intervals: [10] });
});

test("the computer's estimate closes in on the hidden deal", async ({ page, hall }) => {
  await hall.open("tetris?game=tetris:weights=1/0/9/0/0&player=best&seed=1");
  await hall.press("Start");
  await expect(page.locator(".chart")).toBeVisible();
  for (let presses = 0; presses < 7; presses++) await hall.press("Faster");
  await expect(figure(page, "Speed")).toHaveText("128×");
  await expect(page.locator(".chart")).toHaveAttribute("aria-label", /Z 0%, O (8|9)\d%, J 0%/);
  await expect(figure(page, "Score")).toHaveText(/\d\d/);
});
