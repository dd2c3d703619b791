// The words that a judge prints for a win and a loss, as far as a sample shows them.

// The first of each is usually the word for a win.
const usualPairs = [
  ["first", "second"],
  ["先手", "后手"],
  ["win", "lose"],
  ["yes", "no"],
  ["alice", "bob"],
  ["1", "0"],
  ["1", "2"],
];

/** @type {(phrase: string | undefined, word: string) => boolean} */
const has = (phrase, word) =>
  new RegExp(`(?<![a-z\\d])${word}(?![a-z\\d])`, "i").test(phrase ?? "");

/**
 * Such words would hide rules that give the wrong winner.
 * @param {string | undefined} win
 * @param {string | undefined} lose
 */
export function seemSwapped(win, lose, pairs = usualPairs) {
  return pairs.some(
    ([forWin, forLoss]) =>
      (has(win, forLoss) && !has(lose, forLoss)) || (has(lose, forWin) && !has(win, forWin)),
  );
}

/** @param {string} word Its usual partner, in the same letter case. */
function oppositeOf(word) {
  const lower = word.toLowerCase();
  const other = usualPairs
    .slice(0, -2)
    .find((pair) => pair.includes(lower))
    ?.find((each) => each !== lower);
  if (!other || word === lower) return other;
  return word === word.toUpperCase()
    ? other.toUpperCase()
    : other[0].toUpperCase() + other.slice(1);
}

/**
 * Null unless the lines have one word for each outcome.
 * @param {string[]} outcomes
 * @param {string[]} lines
 */
export function wordsIn(outcomes, lines) {
  const sets = ["win", "lose"].map(
    (wanted) => new Set(lines.filter((_, i) => outcomes[i] === wanted)),
  );
  const [win, lose] = sets.map((set) => [...set].at(0));
  if (sets.some((set) => set.size > 1) || win === lose) return null;
  // Any other pair might be meant the other way round.
  if (seemSwapped(win, lose, usualPairs.slice(0, 2))) return null;
  const other = oppositeOf(win ?? lose ?? "");
  return { win: win ?? other ?? "win", lose: lose ?? other ?? "lose", lacksAWord: !win || !lose };
}
