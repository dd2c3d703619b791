// What surrounds a game: the address, the settings, and the help.
import { button, expect, finish, open, record, status, test, turn } from "./fixtures.js";

test("reload, back, forward and undo keep the game", async ({ page }) => {
  await open(page, "bash:3 12");
  await turn(page, () => button(page, "take 1 from heap 1").click());
  await turn(page, () => button(page, "take 2 from heap 1").click());
  const moves = await record(page).allTextContents();
  expect(moves).toHaveLength(4);
  await page.reload();
  await expect(record(page)).toHaveText(moves);
  await page.goBack();
  await expect(record(page)).toHaveText(moves.slice(0, 2));
  await page.goForward();
  await expect(record(page)).toHaveText(moves);
  await button(page, "Undo").click();
  await expect(record(page)).toHaveText(moves.slice(0, 2));
  await button(page, "Restart").click();
  await expect(record(page)).toHaveCount(0);
});

test("after a loss it goes back to the move that lost the win", async ({ page }) => {
  await open(page, "bash:3 9", "&moves=1,1");
  await finish(page, () => page.locator("[data-move]").last().click());
  await expect(status(page)).toHaveText("The computer wins");
  await expect(page.locator(".review")).toContainText(
    "You let a win slip at move 3: take 1 from heap 1. A winning move was: take 3 from heap 1.",
  );
  await button(page, "Go back to that move").click();
  await expect(record(page)).toHaveCount(2);
});

test("the settings choose the position, the play and who starts", async ({ page }) => {
  await open(page, "misere juniper 10");
  await expect(page.getByLabel("Position")).toHaveValue("juniper 10");
  await page.getByLabel("Position").fill("nim 5");
  await button(page, "Play").click();
  await expect(page.locator(".heading")).toContainText(
    "one heap. Whoever makes the last move loses.",
  );
  await page.getByLabel("First move").selectOption("computer");
  await expect(record(page)).toHaveText(["Computer: take 4 from heap 1"]);
  await page.getByLabel("The last move").selectOption("normal");
  await expect(status(page)).toHaveText("The computer wins");
  await page.getByLabel("Opponent").selectOption("friend");
  await expect(status(page)).toHaveText("Player 1 wins!");
});

test("hints differ in shape, and are spoken", async ({ page }) => {
  await open(page, "nim 2");
  await button(page, "Hints").click();
  const sign = (name) =>
    button(page, name).evaluate((move) => getComputedStyle(move, "::after").backgroundImage);
  expect(await sign("take 2 from heap 1: wins")).not.toBe(await sign("take 1 from heap 1: loses"));
  await button(page, "Hints").click();
  await expect(page.locator("[data-result]")).toHaveCount(0);
});

test("why follows the game", async ({ page }) => {
  await open(page, "nim 3 4 5", "&opponent=friend");
  await button(page, "Why?").click();
  await expect(page.locator(".why")).toContainText("The heaps xor to 2");
  await expect(page.locator(".why .figures")).toHaveText("3 011 4 100 5 101 xor 010");
  await button(page, "take 2 from heap 1").click();
  await expect(page.locator(".why")).toContainText("The heaps xor to 0");
});

test("a board that is too large to solve can still be played", async ({ page }) => {
  await open(page, "cram 9x9", "&opponent=friend");
  await button(page, "Hints").click();
  await expect(page.locator(".hints")).toHaveText("Working it out…");
  await turn(page, () => page.locator(".dot").first().click());
  await expect(status(page)).toHaveText("Player 2 to move");
});

test("a bad position is named, and stays text", async ({ page }) => {
  const position = "nim <b>3</b>";
  await page.goto(`#play?position=${encodeURIComponent(position)}`);
  await expect(page.getByRole("alert")).toContainText(/At character 5.*<b>/);
  await expect(page.getByLabel("Position")).toHaveValue(position);
  await expect(page.locator("main b")).toHaveCount(0);
});

test("a link with a bad move shows the game up to that move", async ({ page }) => {
  await open(page, "bash:3 9", "&moves=2,9,1");
  await expect(record(page)).toHaveText([
    "You: take 2 from heap 1",
    "Computer: take 3 from heap 1",
  ]);
  await expect(page.getByRole("alert")).toContainText(/move 2 .*“9”.*heap 1 has only 7/);
  await turn(page, () => button(page, "take 1 from heap 1").click());
  await expect(page.getByText("of this link")).toHaveCount(0);
});

test("why names the stones as the board does, and keeps the genus back", async ({ page }) => {
  await open(page, "kayles 11", "&moves=2+3,1");
  await button(page, "Why?").click();
  await expect(page.locator(".why")).toContainText("So here: take stones 7 and 8.");
  await open(page, "misere nim 1 3 5");
  await expect(page.locator(".definition")).toContainText("To xor numbers");
  await expect(page.getByText("Its genus")).toBeHidden();
});

test("a menu starts the position that has been typed", async ({ page }) => {
  await open(page, "nim 3 4", "&moves=1+1,2+2");
  await page.getByLabel("Position").fill("kayles 5");
  await page.getByLabel("Opponent").selectOption("friend");
  await expect(page.locator(".rows")).toBeVisible();
  await expect(record(page)).toHaveCount(0);
});

test("a double click or a second Enter is one move", async ({ page }) => {
  await open(page, "bash:3 9 + nim 99", "&opponent=friend");
  await page.locator("[data-move]").first().dblclick({ delay: 150 });
  await page.getByLabel("how many to take").fill("5");
  await turn(page, () => page.keyboard.press("Enter"));
  await page.keyboard.press("Enter");
  await page.waitForTimeout(300);
  await expect(record(page)).toHaveCount(2);
});

test("a question that got no answer is asked again", async ({ page }, { project }) => {
  test.skip(project.name === "file", "it has no network to lose");
  await open(page, "nim 3 4", "&moves=1+1,2+2");
  await page.route("**/boards", (route) => route.fulfill({ body: "busy" }), { times: 1 });
  await button(page, "Undo").click();
  await button(page, "Try again").click();
  await expect(status(page)).toHaveText("Your move");
  await expect(record(page)).toHaveCount(0);
});

test("to try again takes a correction of the position", async ({ page }) => {
  await page.goto("#play?position=nmi+3");
  await page.getByLabel("Position").fill("nim 3");
  await button(page, "Try again").click();
  await expect(status(page)).toHaveText("Your move");
});
