import { words } from "../words.js";

/** Who makes which move of a game. Moves count from 0, so 0 and 1 also stand for the two players. */
export class Players {
  #game;

  /** @param {import("../address.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  get areFriends() {
    return this.#game.opponent === "friend";
  }

  /** @param {number} move */
  isComputer(move) {
    return !this.areFriends && move % 2 === (this.#game.computerFirst ? 0 : 1);
  }

  /** Negative if there is none. */
  lastMoveByPerson() {
    const last = this.#game.moves.length - 1;
    return this.isComputer(last) ? last - 1 : last;
  }

  /** @param {number} move */
  name(move) {
    if (this.areFriends) return words.player((move % 2) + 1);
    return this.isComputer(move) ? words.computer : words.you;
  }

  /** @param {import("../types.js").Match} match */
  status({ moves, winner }) {
    if (winner === null) {
      if (this.areFriends) return words.toMove(this.name(moves.length));
      return this.isComputer(moves.length) ? words.thinking : words.yourMove;
    }
    if (this.areFriends) return words.wins(this.name(winner));
    return this.isComputer(winner) ? words.computerWins : words.youWin;
  }
}
