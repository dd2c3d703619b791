// What the server's routes under /page/ return. They are private to this page, and change with it.
// Numbers of any size are decimal strings.

/** @typedef {"win" | "lose" | "draw" | "unknown"} Outcome */

/**
 * A legal move.
 * @typedef {object} Choice
 * @property {number} board Counted from 0.
 * @property {string[]} spot Where it is, in the numbers that a player would type.
 * @property {number[]} pieces Of a general figure: those that a player chooses.
 * @property {string} name What to send back.
 * @property {string} text
 */

/**
 * @typedef {object} Piece
 * @property {"disc" | "line" | "arrow"} shape
 * @property {"plain" | "gone" | "lit" | "ground"} mark
 * @property {string} label
 * @property {number[]} ends
 * @property {[number, number] | null} place
 */

/**
 * One term of a position. src/model/figure.hpp says what the numbers of each kind are.
 * @typedef {object} Board
 * @property {string} game
 * @property {string} term
 * @property {"list" | "cards" | "heaps" | "stairs" | "queen" | "rows" | "bar" | "grid" | "pieces"} kind
 * @property {string} rules
 * @property {string | null} condition What limits this turn.
 * @property {string} howToType
 * @property {string[]} outline The pieces at the start.
 * @property {string[]} pieces
 * @property {Piece[]} drawing The discs, and then the lines.
 * @property {number} mostStones A larger heap has no choices, and is shown as a number.
 * @property {boolean} severalHeaps
 * @property {Choice[]} choices
 * @property {boolean} moreChoices
 */

/**
 * @typedef {object} Match
 * @property {string} start As it was typed, but without `misere`.
 * @property {boolean} misere
 * @property {string} goal
 * @property {Board[]} boards
 * @property {Choice[]} moves
 * @property {number | null} winner 0 for the first player, 1 for the second.
 */

/**
 * @typedef {object} Chart
 * @property {string[]} letters One or two.
 * @property {string} outline The position, with each letter in braces.
 * @property {number} to
 * @property {(string | null)[]} cells A value or an outcome; the first letter runs fastest.
 * @property {string} [stopped] Why some cells are missing.
 */

/**
 * @typedef {object} Routes
 * @property {{match: Match, illegal: string | null}} boards As far as the moves are legal, and why
 *   the next is not.
 * @property {{match: Match, guess: boolean}} reply
 * @property {{outcome: Outcome, winning: Choice[], results: Record<string, Outcome>}} hints
 * @property {{outcome: Outcome, lines: {text: string, isDefinition: boolean}[], more: string[]}} why
 * @property {[number, number][][]} squares For each board, the queen's losing squares.
 * @property {{text: string, move: number | null}} review
 * @property {Chart} chart
 * @property {{position: string}} graph
 * @property {{rows: {position: string, outcome: Outcome, value: string | null}[],
 *   stopped?: string}} table
 * @property {{text: string, patterns: {loses_if?: string, value_is?: string}[]}} guess
 * @property {{text: string}} check
 * @property {{text: string, source?: string}} export
 * @property {{words: Record<string, string>, languages: Record<string, string>}} words The
 *   translations into one language, and the name of each language by its tag.
 */

export {};
