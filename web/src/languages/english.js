export const english = {
  tag: "en",
  ownName: "English",
  betweenSentences: " ",
  play: "Play",
  explore: "Explore",
  noServer: "The server does not answer. Is lastmove serve still running?",
  /** @type {(column: number, message: string) => string} */
  atColumn: (column, message) => `At character ${column}: ${message}`,

  headline: "Who gets the last move?",
  introduction:
    "Two players take turns, and whoever moves last wins. There is no luck in it: one side can always force a win. Pick a game and find out how.",
  anyPosition: "Or type any position",
  /** @type {Record<string, string>} */
  titles: {
    cards: "Divisors and multiples",
    juniper: "Juniper Green",
    kayles: "Kayles",
    bash: "Bash’s game",
    nim: "Nim",
    moore: "Moore’s Nim",
    wythoff: "Wythoff’s queen",
    fibonacci: "Fibonacci Nim",
    staircase: "Staircase Nim",
    euclid: "Euclid’s game",
    chomp: "Chomp",
    cram: "Cram",
    subtract: "Subtraction",
    grundy: "Grundy’s game",
    octal: "Take and break",
    dawson: "Dawson’s chess",
    "dawson-kayles": "Dawson’s Kayles",
    officers: "Officers",
  },
  sum: "Several at once",
  sumRules: "On each turn, choose one board and make a move there.",
  /** @type {(number: number) => string} */
  board: (number) => `Board ${number}`,

  you: "You",
  computer: "Computer",
  /** @type {(number: number) => string} */
  player: (number) => `Player ${number}`,
  yourMove: "Your move",
  thinking: "The computer is thinking…",
  /** @type {(player: string) => string} */
  toMove: (player) => `${player} to move`,
  youWin: "You win!",
  computerWins: "The computer wins",
  /** @type {(player: string) => string} */
  wins: (player) => `${player} wins!`,
  /** @type {(player: string, move: string) => string} */
  moved: (player, move) => `${player}: ${move}`,
  guessed: "That was a guess: the position is too large to solve in time.",
  /** @type {(number: number, move: string, why: string) => string} */
  badLink: (number, move, why) =>
    `The game stops before move ${number} of this link, “${move}”. ${why}`,
  tryAgain: "Try again",

  undo: "Undo",
  restart: "Restart",
  hints: "Hints",
  why: "Why?",
  losingSquares: "Losing squares",
  losingSquare: "Whoever must move from here loses",
  playAgain: "Play again",
  backToSlip: "Go back to that move",
  working: "Working it out…",
  results: { win: "wins", lose: "loses", draw: "draws", unknown: "unknown" },
  outcomes: {
    win: "The player to move can win.",
    lose: "Every move loses, unless the other side slips.",
    draw: "Neither side can force a win.",
    unknown: "This is too large to solve in time.",
  },

  game: "Game",
  position: "Position",
  opponent: "Opponent",
  opponents: {
    perfect: "Computer, perfect",
    medium: "Computer, slips now and then",
    easy: "Computer, slips often",
    friend: "A friend",
  },
  firstMove: "First move",
  lastMove: "The last move",
  normal: "Wins",
  misere: "Loses (misère)",
  moves: "Moves",
  noMoves: "None yet.",

  /** @type {Record<string, string>} */
  tips: {
    heaps: "Choose a stone to take it and all those after it.",
    several: "Choose the first stone to take in each heap, then press Take.",
    stairs: "Choose a stone to move it down with all those after it.",
    rows: "Choose a stone, or the link under two to take both.",
    queen:
      "The heaps are the queen’s distances from the star. Move her left, down, or diagonally down and left.",
    grid: "Choose two squares, or the dot between them.",
  },
  /** @type {(number: number) => string} */
  heap: (number) => `Heap ${number}`,
  /** @type {(number: number) => string} */
  stair: (number) => `Stair ${number}`,
  /** @type {(heap: string) => string} */
  howMany: (heap) => `${heap}: how many to take`,
  amount: "How many?",
  take: "Take",
  /** @type {(card: string, copies: string) => string} */
  card: (card, copies) => (copies === "1" ? `Card ${card}` : `Card ${card}, ${copies} copies`),
  /** @type {(x: number, y: number) => string} */
  queenAt: (x, y) => `The queen, at ${x} across and ${y} up`,
  poison: "The poisoned corner",
  typedMove: "Your move",
  move: "Move",
  moreMoves: "There are more moves than these.",

  exploreHeadline: "See the pattern",
  exploreIntroduction:
    "Put a letter in a position to see a sequence, or two letters to see a table. Point at the picture to read it, and click to play from there.",
  upTo: "Up to",
  show: "Show",
  whoWins: "Who wins",
  values: "Grundy values",
  draw: "Draw",
  /** @type {(position: string) => string} */
  pictureOf: (position) => `A picture of ${position}. The arrow keys read it, and Enter plays.`,
  /** @type {Record<string, string>} */
  cells: { win: "the player to move wins", lose: "the player to move loses", draw: "a draw" },
  /** @type {Record<string, string>} */
  levels: { win: "win", lose: "lose", draw: "draw" },
  /** @type {(value: string) => string} */
  value: (value) => `value ${value}`,
  zeroLoses: "value 0: the player to move loses",
  noPosition: "not a position",
  notReached: "unknown",
  /** @type {(why: string) => string} */
  cutShort: (why) => `The rest is unknown: ${why}.`,
};
