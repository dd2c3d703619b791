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

  /// One of these is called after each row is added to the list. The first rows may come last.
  void add(const EdgeRow& row);
  void add_plain_edge(std::size_t number) {
    word_lines_.resize(list_.names.words().size(), number);
    least_indent_ = 0;
    last_line_ = number;
    last_lone_name_.clear();
  }

  /// Throws InputError for the first doubt. Returns true if only the term's names settled one.
  bool finish() const;

 private:
  struct Labelled {
    std::size_t line;
    std::string bare;
    bool starts = false;
    bool ends = false;
  };

  void add_labels(const EdgeRow& row);
  void refuse_labels() const;
  void refuse_look_alikes() const;
  bool refuse_words_among_numbers() const;
  void refuse_closing_zeros() const;
  void refuse_mirror_images() const;

  const EdgeList& list_;
  const FormatKeys& keys_;
  Budget& budget_;
  std::vector<std::size_t> word_lines_;  // where each of the list's words first stands
  std::map<std::string, Labelled> labelled_;
  std::optional<EdgeRow> commented_;  // the first row that begins like a comment
  bool has_such_an_end_ = false;      // a second name that begins so, which makes them names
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
