#pragma once

#include <string>
#include <vector>

#include "rules/term.hpp"

namespace lastmove {

/// A sum of terms, and the kind of play.
struct Position {
  Play play = Play::normal;
  std::vector<TermPtr> terms;

  std::string text() const {
    std::string text = play == Play::misere ? "misere " : "";
    for (const TermPtr& term : terms) {
      if (&term != terms.data()) text += " + ";
      text += term->text();
    }
    return text;
  }

  Position after(std::size_t term, const Move& move) const {
    Position next = *this;
    next.terms[term] = move.after();
    return next;
  }
};

}  // namespace lastmove
