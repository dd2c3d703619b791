// Each kind of board, on a small phone.
import { expect, test } from "./fixtures.js";

const table = (position) => `#play?opponent=friend&position=${encodeURIComponent(position)}`;

/** Runs in the page. Scrolls to each piece as a user could, and names those that cannot be hit. */
function piecesOutOfReach() {
  const pieces = [...document.querySelectorAll(".felt :is(button, input, .cell, .disc)")];
  const missed = pieces.filter((piece) => {
    const centre = () => {
      const { x, y, width, height } = piece.getBoundingClientRect();
      return [x + width / 2, y + height / 2, Math.min(width, height)];
    };
    if (piece.closest(".choices")) piece.scrollIntoView({ block: "nearest" });
    const frame = piece.closest(".scroll");
    if (frame) frame.scrollLeft += centre()[0] - innerWidth / 2;
    scrollBy(0, centre()[1] - innerHeight / 2);
    const [x, y, size] = centre();
    return size < 7 || !piece.contains(document.elementFromPoint(x, y));
  });
  return {
    width: innerWidth,
    isTooWide: document.documentElement.scrollWidth > innerWidth,
    hasPieces: pieces.length > 1,
    missed: missed.map((piece) => piece.ariaLabel ?? piece.outerHTML),
  };
}

// Each has the piece that is chosen first, if a move takes several.
const boards = {
  "juniper 100": null,
  "nim 3 50 10^18": null,
  "staircase 2 14 1": null,
  "moore:2 3 4 5": ".stone",
  "wythoff 40 45": ".stone",
  "wythoff 30 22": null,
  "kayles 40": null,
  "chomp 9x14": null,
  "cram 8x12": ".cell",
  "grundy 30": null,
  "coins:4 5 24": ".disc.lit",
  "coins:twins,ruler 3 3 11 12": ".disc.lit",
  "arc-kayles petersen:5,2": ".disc",
  "arc-kayles complete:9": ".disc",
  "node-kayles grid:4,12": null,
  "graph edges:a-b-c-d-e,a-c-e,b-f-d,f-a,b-a,e-e at=a": null,
  "hackenbush edges:a-b-c-d-b,c-e,a-f-g,f-h-i,b-g,c-f,a-c,e-e,e-e,h-i ground=a": null,
  "kayles 9 + coins:3 2 7 + wythoff 14 3": ".disc.lit",
};

for (const [position, first] of Object.entries(boards)) {
  test(`the pieces of ${position} are in reach`, async ({ user, driver }) => {
    await user.open(table(position), 360);
    await user.sees(".status", /to move/);
    const wanted = { width: 360, isTooWide: false, hasPieces: true, missed: [] };
    expect(await driver.evaluate(piecesOutOfReach)).toEqual(wanted);
    if (!first) return;

    // A click without the pointer, so that neither hover nor focus makes the difference.
    const piece = `.felt ${first}`;
    await driver.evaluate(
      (css) => document.querySelector(css).scrollIntoView({ block: "center", inline: "center" }),
      piece,
    );
    const before = await user.picture(piece);
    await driver.evaluate((css) => document.querySelector(css).click(), piece);
    await expect.poll(() => user.picture(piece)).not.toBe(before);
  });
}

test("following the marks wins a whole game", async ({ user }) => {
  await user.open("#play?position=node-kayles+grid:3,3");
  await user.press("button", "Hints");
  while (!(await user.textOf(".status.over"))) {
    const record = await user.textOf(".record");
    await user.press('.felt:not(.idle) [data-result="win"]');
    await expect.poll(() => user.textOf(".record")).not.toBe(record);
    await user.sees(".status strong", /Your move|win/);
  }
  await user.sees(".status strong", /You win!/);
});
