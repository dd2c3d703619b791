// The words of the boards and the views. po/ has their translations.

/** @param {(key: string, ...values: (string | number)[]) => string} msg */
export const phrases = (msg) => ({
  tag: msg("language tag|en"),
  /** @type {(first: string, second: string) => string} */
  sentences: (first, second) => msg("two sentences|{} {}", first, second),
  play: msg("Play"),
  explore: msg("Explore"),
  noServer: msg("The server does not answer. Is lastmove serve still running?"),
  /** @type {(column: number, message: string) => string} */
  atColumn: (column, message) => msg("At character {}: {}", column, message),

  /** @type {(line: number, message: string) => string} */
  atLine: (line, message) => msg("Line {}: {}", line, message),

  headline: msg("Who gets the last move?"),
  introduction: msg(
    "Two players take turns, and whoever moves last wins. There is no luck in it: one side can always force a win. Pick a game and find out how.",
  ),
  anyPosition: msg("Or type any position"),
  /** @type {Record<string, string>} */
  titles: {
    cards: msg("Divisors and multiples"),
    juniper: msg("Juniper Green"),
    kayles: msg("Kayles"),
    bash: msg("Bash’s game"),
    nim: msg("Nim"),
    moore: msg("Moore’s Nim"),
    wythoff: msg("Wythoff’s queen"),
    fibonacci: msg("Fibonacci Nim"),
    staircase: msg("Staircase Nim"),
    euclid: msg("Euclid’s game"),
    chomp: msg("Chomp"),
    cram: msg("Cram"),
    subtract: msg("Subtraction"),
    grundy: msg("Grundy’s game"),
    octal: msg("Take and break"),
    dawson: msg("Dawson’s chess"),
    "dawson-kayles": msg("Dawson’s Kayles"),
    officers: msg("Officers"),
    geography: msg("Geography"),
    "node-kayles": msg("Node Kayles"),
    "arc-kayles": msg("Arc Kayles"),
    hackenbush: msg("Hackenbush"),
    coins: msg("Turning coins"),
    graph: msg("A token on arrows"),
    lua: msg("Your own game"),
  },
  pasteGraph: msg("Or paste a graph, with an edge on each line"),
  format: msg("Format"),
  formatKeys: msg("Keys, if asked for"),
  anyFormat: msg("Go by the text"),
  drawGraph: msg("Play on it"),
  sum: msg("Several at once"),
  sumRules: msg("On each turn, choose one board and make a move there."),
  /** @type {(number: number) => string} */
  board: (number) => msg("Board {}", number),

  you: msg("You"),
  computer: msg("Computer"),
  /** @type {(number: number) => string} */
  player: (number) => msg("Player {}", number),
  yourMove: msg("Your move"),
  thinking: msg("The computer is thinking…"),
  /** @type {(player: string) => string} */
  toMove: (player) => msg("{} to move", player),
  youWin: msg("You win!"),
  computerWins: msg("The computer wins"),
  /** @type {(player: string) => string} */
  wins: (player) => msg("{} wins!", player),
  /** @type {(player: string, move: string) => string} */
  moved: (player, move) => msg("{}: {}", player, move),
  guessed: msg("That was a guess: the position is too large to solve in time."),
  /** @type {(number: number, move: string, why: string) => string} */
  badLink: (number, move, why) =>
    msg("The game stops before move {} of this link, “{}”. {}", number, move, why),
  tryAgain: msg("Try again"),

  undo: msg("Undo"),
  restart: msg("Restart"),
  hints: msg("Hints"),
  why: msg("Why?"),
  more: msg("More"),
  losingSquares: msg("Losing squares"),
  losingSquare: msg("Whoever must move from here loses"),
  playAgain: msg("Play again"),
  backToMistake: msg("Go back to that move"),
  working: msg("Working it out…"),
  results: {
    win: msg("wins"),
    lose: msg("loses"),
    draw: msg("draws"),
    unknown: msg("unknown"),
    part: msg("part of a winning move: choose all that have this mark"),
  },
  ownRules: msg("The moves are those that your rules give."),
  changeRules: msg("See the rules in the workbench"),
  outcomes: {
    win: msg("The player to move can win."),
    lose: msg("Every move loses, unless the other side slips."),
    draw: msg("Neither side can force a win."),
    unknown: msg("This is too large to solve in time."),
  },

  game: msg("Game"),
  position: msg("Position"),
  opponent: msg("Opponent"),
  opponents: {
    perfect: msg("Computer, perfect"),
    medium: msg("Computer, slips now and then"),
    easy: msg("Computer, slips often"),
    friend: msg("A friend"),
  },
  firstMove: msg("First move"),
  lastMove: msg("The last move"),
  normal: msg("Wins"),
  misere: msg("Loses (misère)"),
  moves: msg("Moves"),
  noMoves: msg("None yet."),

  /** @type {Record<string, string>} */
  tips: {
    heaps: msg("Choose a stone to take it and all those after it."),
    several: msg("Choose the first stone to take in each heap, then press Take."),
    stairs: msg("Choose a stone to move it down with all those after it."),
    rows: msg("Choose a stone, or the link under two to take both."),
    queen: msg(
      "The heaps are the queen’s distances from the star. Move her left, down, or diagonally down and left.",
    ),
    pieces: msg("Choose the pieces of a move one by one. To let one go, choose it again."),
    grid: msg("Choose two squares, or the dot between them."),
  },
  /** @type {(number: number) => string} */
  heap: (number) => msg("Heap {}", number),
  /** @type {(number: number) => string} */
  stair: (number) => msg("Stair {}", number),
  /** @type {(heap: string) => string} */
  howMany: (heap) => msg("{}: how many to take", heap),
  amount: msg("How many?"),
  notAnAmount: msg("Type how many to take: a whole number from 1 up, such as 7 or 10^18-7."),
  take: msg("Take"),
  /** @type {(card: string, copies: string) => string} */
  card: (card, copies) =>
    copies === "1" ? msg("Card {}", card) : msg("Card {}, {} copies", card, copies),
  /** @type {(x: number, y: number) => string} */
  queenAt: (x, y) => msg("The queen, at {} across and {} up", x, y),
  poison: msg("The poisoned corner"),
  typedMove: msg("field|Your move"),
  move: msg("Move"),
  moreMoves: msg("There are more moves than these."),

  exploreHeadline: msg("See the pattern"),
  exploreIntroduction: msg(
    "Put a letter in a position to see a sequence, or two letters to see a table. Point at the picture to read it, and click to play from there.",
  ),
  upTo: msg("Up to"),
  show: msg("Show"),
  whoWins: msg("Who wins"),
  values: msg("Grundy values"),
  draw: msg("Draw"),
  /** @type {(position: string) => string} */
  pictureOf: (position) =>
    msg("A picture of {}. The arrow keys read it, and Enter plays.", position),
  /** @type {Record<string, string>} */
  cells: {
    win: msg("the player to move wins"),
    lose: msg("the player to move loses"),
    draw: msg("a draw"),
  },
  /** @type {Record<string, string>} */
  levels: { win: msg("short|win"), lose: msg("short|lose"), draw: msg("short|draw") },
  /** @type {(value: string) => string} */
  value: (value) => msg("value {}", value),
  zeroLoses: msg("value 0: the player to move loses"),
  /** @type {(position: string) => string} */
  playFrom: (position) => msg("Play from {}", position),
  noPosition: msg("not a position"),
  notReached: msg("unknown"),
  /** @type {(why: string) => string} */
  cutShort: (why) => msg("The rest is unknown: {}.", why),
  /** @type {(position: string) => string} */
  readAs: (position) => msg("That has no letter, so it is drawn as {}.", position),
});
