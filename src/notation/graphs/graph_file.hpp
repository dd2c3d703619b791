// The graph that a term names, as in `geography FILE header=yes at=V`.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/message.hpp"
#include "notation/graphs/formats.hpp"
#include "notation/term_reader.hpp"

namespace lastmove {

struct GraphFile : EdgeList {
  std::string text;  // the notation that reads it again, after a space unless it is empty

  Vertex size() const { return static_cast<Vertex>(names.size()); }

  /// Throws InputError if the file has no such vertex.
  Vertex vertex(const notation::TypedName& name) const;

  /// In order, and without repeats.
  std::vector<Vertex> vertices(std::span<const notation::TypedName> list) const;

  /// The name, as a position spells it.
  std::string spelled(Vertex v) const { return notation::quoted_if_needed(names.name(v)); }

  /// " key=a,b", or nothing for an empty list.
  std::string spelled(std::string_view key, std::span<const Vertex> list) const;
};

/// A term's graph before it is read: a file, a named graph or one of the caller's.
class GraphSource {
 public:
  /// Reads the rest of the term. It knows the keys of the formats, and hands the game's own on.
  GraphSource(notation::TermReader& reader, EdgeUse use,
              std::initializer_list<std::string_view> keys,
              FunctionRef<void(std::string_view key)> read_value);

  /// What a game's positions on this graph share, which is made of a GraphFile and the budget, and
  /// has `bytes()`. It is kept for the other terms and positions of the call.
  template <class Shared>
  std::shared_ptr<Shared> open() const {
    const notation::Reading& reading = reader_.reading();
    auto shared = reading.opened.find<Shared>(text_);
    if (!shared) {
      const auto others = reading.opened.make_room(nullptr, reading.budget);
      shared = reading.opened.keep(text_, std::make_shared<Shared>(read(), reading.budget));
    }
    const bool is_in_no_other_term = shared.use_count() == 2;
    if (is_in_no_other_term) reader_.hold(shared->bytes());
    return shared;
  }

 private:
  GraphFile read() const;

  notation::TermReader& reader_;
  notation::TypedName name_;
  FormatKeys keys_;
  bool is_file_ = false;
  std::string text_;
};

/// "start at a" for the first move of a token, and "move to a" after that.
Message token_move(const GraphFile& file, bool is_first, Vertex to);

}  // namespace lastmove
