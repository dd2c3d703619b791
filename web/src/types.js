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
 * @typedef {object} Axis
 * @property {string} name
 * @property {string} first
 * @property {number} count
 * @property {boolean} isCut Whether the range goes on past the picture.
 */

/**
 * @typedef {object} Chart
 * @property {Axis[]} axes One or two. With none, the family cannot be drawn.
 * @property {string} position As it was read.
 * @property {string | null} outline The position, with the name of each axis in braces.
 * @property {string[]} positions For each cell, if there is no outline.
 * @property {(string | null)[]} cells A value or an outcome; the first axis runs fastest.
 * @property {string} [stopped] Why some cells are missing.
 * @property {string} [assumed] How far a formula that the cells rest on was tested.
 */

// These are as the commands of the same names print them.

/** @typedef {{position: string, claimed: string, actual: string}} Counterexample */
/** @typedef {{reads: string[], digits: number, next: number[][], accepts: number[]}} Automaton */

/**
 * @typedef {object} Proof
 * @property {boolean | null} proved
 * @property {string} about
 * @property {string} numeration
 * @property {Automaton} automaton
 * @property {string[]} rank
 * @property {string} certificate
 * @property {string} [loses_if]
 * @property {string} [value_is]
 * @property {Counterexample} [counterexample]
 * @property {string} [stopped]
 * @property {string} [cause]
 * @property {"rules" | "learning" | "ending"} [hindrance]
 */

/**
 * @typedef {object} Pattern
 * @property {string} text
 * @property {boolean} proved
 * @property {string} [loses_if]
 * @property {string} [value_is]
 * @property {string | null} declaration
 * @property {string} checked_beyond
 * @property {string[]} ranges_beyond
 * @property {string[]} untested_constants
 */

/** @typedef {{checked: string, draws: string, stopped?: string}} Coverage */
/** @typedef {Coverage & {patterns: Pattern[], terms: string[], terms_are: string}} Guess */

/**
 * @typedef {object} Answer
 * @property {string} position
 * @property {Outcome} outcome
 * @property {string | null} value
 * @property {string} method
 * @property {string} reason
 * @property {{text: string, to: string}[]} moves
 * @property {boolean} more_moves
 * @property {string} [stopped]
 */

/**
 * @typedef {object} Routes
 * @property {{match: Match, illegal: string | null}} boards As far as the moves are legal, and why
 *   the next is not.
 * @property {{match: Match, guess: boolean}} reply
 * @property {{outcome: Outcome, winning: Choice[], results: Record<string, Outcome>,
 *   assumed?: string}} hints
 * @property {{outcome: Outcome, lines: {text: string, isDefinition: boolean}[], more: string[]}} why
 * @property {[number, number][][]} squares For each board, the queen's losing squares.
 * @property {{text: string, move: number | null}} review
 * @property {Chart} chart
 * @property {{position: string}} graph
 * @property {{rows: {position: string, outcome: Outcome}[], stopped?: string, assumed?: string}} table
 * @property {Answer} solve
 * @property {Guess} guess
 * @property {Coverage & {counterexample: Counterexample | null}} check
 * @property {Proof} prove
 * @property {{numbers: string[], steps: {place: string, digits: number[]}[]}} trace What an
 *   automaton reads, with any value last.
 * @property {{cases: {line: number, printed: string, outcome: Outcome, method: string}[]}} sample
 * @property {{source?: string, basis?: string, obstacles?: string[], stopped?: string,
 *   check?: {counterexample: Counterexample | null}}} export
 * @property {{tests: string, cases: string, losses: string, stopped?: string, assumed?: string,
 *   zip?: Blob}} generate The worker zips the files that the command wrote.
 * @property {{words: Record<string, string>, languages: Record<string, string>}} words The
 *   translations into one language, and the name of each language by its tag.
 */

export {};
