// The outcomes or values of a position with one or two letters in it, such as `bash:k n`. The
// letters are replaced as text, so nothing in a request is ever evaluated.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

#include "api/call.hpp"
#include "games/catalogue.hpp"
#include "request/routes.hpp"
#include "solve/engine.hpp"

namespace lastmove::request {
namespace {

constexpr std::size_t longest_sequence = 20'000;
constexpr std::size_t longest_side = 200;

// A small letter that stands alone, or on one side of a size such as `3xn`. An x in a picture is a
// covered cell.
bool is_variable(std::string_view text, std::size_t place) {
  const auto at = [&](int offset) -> unsigned char {
    const std::size_t i = place + static_cast<std::size_t>(offset);
    return i < text.size() ? static_cast<unsigned char>(text[i]) : ' ';
  };
  if (at(-1) == '.' && at(-2) != '.' && at(0) <= 'f') return false;  // a digit of a code, as in 0.f
  const auto is_free = [&](int side) {
    if (at(0) == 'x' && std::strchr("./#", at(side)) != nullptr) return false;
    if (std::isalnum(at(side)) == 0) return true;
    return at(0) != 'x' && at(side) == 'x' && std::isalnum(at(2 * side)) != 0 &&
           std::isalpha(at(3 * side)) == 0;
  };
  return std::islower(at(0)) != 0 && is_free(-1) && is_free(1);
}

class Pattern {
 public:
  explicit Pattern(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (!is_variable(text, i)) {
        pieces_.back() += text[i];
        continue;
      }
      if (letters_.find(text[i]) == std::string::npos) letters_ += text[i];
      holes_.push_back(letters_.find(text[i]));
      pieces_.emplace_back();
    }
  }

  /// In the order in which they first appear.
  const std::string& letters() const { return letters_; }

  const std::vector<std::string>& pieces() const { return pieces_; }
  const std::vector<std::size_t>& holes() const { return holes_; }

  std::string with(std::array<std::size_t, 2> values) const {
    std::string text = pieces_[0];
    for (std::size_t i = 0; i < holes_.size(); ++i)
      text += std::to_string(values.at(holes_[i])) + pieces_[i + 1];
    return text;
  }

 private:
  std::string letters_;
  std::vector<std::string> pieces_{""};  // around the holes
  std::vector<std::size_t> holes_;
};

class Chart {
 public:
  Chart(const Options& options, bool wants_values)
      : budget_(options.limits), wants_values_(wants_values) {}

  /// Adds a value, an outcome where there is none, or null for text that is no position.
  void add(const std::string& text) {
    budget_.spend(text.size());
    try {
      const Position position =
          notation::read_position(notation::Scanner(text), catalogue(), {budget_, notes_, false});
      const solve::Solution solution = engine_.solve(position);
      if (wants_values_ && solution.find_value) {
        cells_.push_back(
            abridged((solution.value ? *solution.value : solution.find_value()).integer()));
      } else {
        cells_.push_back(name(solution.outcome));
      }
    } catch (const InputError& error) {
      refusal_ = fmt::format("'{}' is no position: {}", text, error.cause());
      cells_.push_back(nullptr);
    }
  }

  const Json& cells() const { return cells_; }

  /// Throws InputError if there was no position at all.
  void require_a_position() const {
    if (refusal_ && std::all_of(cells_.begin(), cells_.end(), std::mem_fn(&Json::is_null)))
      throw InputError(*refusal_);
  }

 private:
  Budget budget_;
  Cache cache_;
  Notes notes_;
  solve::Engine engine_{{budget_, cache_}, false};
  bool wants_values_;
  Json cells_ = Json::array();
  std::optional<std::string> refusal_;
};

}  // namespace

std::string chart_route(const Fields& fields) {
  std::string text = fields.text("position");
  if (Pattern(text).letters().empty()) text += " n";
  const Pattern pattern(text);
  const std::string& letters = pattern.letters();
  if (letters.size() > 2)
    throw InputError("a picture has room for two letters, as in 'wythoff a b'");
  const bool is_table = letters.size() == 2;
  const std::size_t most = is_table ? longest_side : longest_sequence;
  const std::size_t to = std::min(fields.count("to", is_table ? 40 : 200, INT64_MAX), most);

  Chart chart(fields.options(), fields.flag("value"));
  const auto stopped = api::attempt([&] {
    for (std::size_t second = 0; second <= (is_table ? to : 0); ++second) {
      for (std::size_t first = 0; first <= to; ++first) chart.add(pattern.with({first, second}));
    }
  });
  if (!stopped) chart.require_a_position();
  return one_line({{"letters", letters},
                   {"pieces", pattern.pieces()},
                   {"holes", pattern.holes()},
                   {"to", to},
                   {"cells", chart.cells()},
                   {"stopped", stopped ? Json(*stopped) : Json()}});
}

}  // namespace lastmove::request
