// Names are verbatim, so a weight, a comment or a closing `0 0` would pass for part of the graph.
// This watches the rows of an edge list for such second readings. format=edges turns it off.
#pragma once

#include <map>
#include <optional>

#include "notation/graphs/fields.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {

class EdgeCheck {
 public:
  /// Borrows them all. The names of the list are not yet settled.
  EdgeCheck(const EdgeList& list, const FormatKeys& keys, Budget& budget)
      : list_(list), keys_(keys), budget_(budget) {}

  /// For each row, once it is in the list. The first rows may come last.
  void add(const EdgeRow& row);
  /// The same for an edge between names of letters and digits, or between small numbers.
  void add_plain_edge(std::size_t line, std::string_view from = "0", std::string_view to = "0") {
    if (!list_.names.words().empty()) add_words(line, {from, to});
    least_indent_ = 0;
    last_line_ = line;
    last_lone_name_.clear();
  }

  /// Throws InputError for the first doubt. Returns true if only the term's names settled one.
  bool finish() const;

 private:
  // A name that has a label, or is not in its plain form.
  struct Spelling {
    std::size_t line;
    std::string plain;
    bool is_labelled;
    std::array<bool, 2> is_at{};  // the start of an edge, and the end
  };

  void add_words(std::size_t line, std::initializer_list<std::string_view> names);
  void add_spelling(const EdgeRow& row, std::size_t end);
  void refuse_spellings() const;
  bool is_mostly_numbers() const;
  void refuse_closing_zeros() const;
  void refuse_mirror_images() const;

  const EdgeList& list_;
  const FormatKeys& keys_;
  Budget& budget_;
  std::map<std::string, Spelling> spellings_;
  // The first name that is no number, and its line.
  std::optional<std::pair<std::size_t, std::string>> word_;
  bool has_word_of_term_ = false;
  std::optional<EdgeRow> commented_;  // the first row that begins like a comment
  bool has_commented_end_ = false;    // a second name that begins so, which makes them names
  std::optional<EdgeRow> most_indented_;
  std::size_t least_indent_ = SIZE_MAX;  // of an edge
  std::size_t width_ = 0;                // of the last row of a table
  std::size_t last_line_ = 0;
  std::string last_lone_name_;  // if that line is no edge
};

/// Whether a text begins with a sign that some formats use for a comment.
bool starts_like_comment(std::string_view text);

/// Throws InputError: the doubt, and then that format=edges settles it.
[[noreturn]] void refuse_unless_edges(const Message& doubt, std::size_t line);

}  // namespace lastmove
