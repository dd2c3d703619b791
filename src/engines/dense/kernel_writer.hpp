// kernel.cpp has the loop over the positions, kernel_moves.cpp the single moves, and
// kernel_rays.cpp the loops that are rays.
#pragma once

#include <map>

#include "engines/dense/kernel.hpp"
#include "engines/dense/rays.hpp"

namespace lastmove::dense {

using language::constant;
using language::local;
using language::Op;
using language::sequence;
using language::Tree;
using language::Type;

class KernelWriter {
 public:
  KernelWriter(const KernelLayout& layout, Pass pass);

  Tree whole(const Tree& moves);

 private:
  using Trees = std::vector<Tree>;

  static Tree go_to(const Tree& label) { return statement(Op::jump, {label}); }
  static Tree go_if(const Tree& condition, const Tree& label) {
    return when(condition, {go_to(label)});
  }
  static Tree label(const Tree& name) { return statement(Op::label, {name}, 1); }
  static Tree below(const Tree& a, const Tree& b) {
    return operation(Op::below, Type::condition, {a, b});
  }
  static Tree load(const Tree& address, const Tree& index, std::int64_t bytes) {
    return operation(Op::load, Type::number, {address, index}, bytes);
  }
  static Tree store(const Tree& address, const Tree& index, const Tree& value, std::int64_t bytes) {
    return statement(Op::store, {address, index, value}, bytes);
  }
  static Tree variable(std::size_t place) {
    return operation(Op::variable, Type::number, {}, static_cast<std::int64_t>(place));
  }
  static Tree offset(const Axis& axis, const Tree& number);

  const std::vector<Axis>& axes() const { return layout_.box.axes(); }
  Tree variable(KernelVariable which) const {
    return variable(axes().size() + static_cast<std::size_t>(which));
  }
  bool wants_values() const { return layout_.goal == Goal::values; }
  bool wants_distances() const { return is_of_distances(layout_.goal); }
  Tree cell_at(const Tree& index) const { return load(cells_, index, layout_.cell_bytes); }
  Trees own_offsets() const;

  Tree sweep(const Trees& work);
  Tree depth_first(const Trees& work);
  Trees least_missing_value();
  Trees distance_from_best();
  Trees keep_result(const Tree& number, std::int64_t most);
  Tree score_of_cell() const;
  Trees recording();
  Trees escapes();
  Tree advance(std::size_t axis) const;

  Tree with_looks(const Tree& tree);
  Tree move(const language::Node& move);
  void add_part(const language::Node& part, Trees& statements);
  void add_parts_of_list(const language::Node& parts, Trees& statements);
  void add_copies(const Tree& copies, std::span<const Tree> numbers, Trees& statements);
  /// Leaves its index in `option_`, and the offset on each axis in `kept` if that is given.
  void find_option(std::span<const Tree> numbers, Trees& statements, Trees* kept = nullptr);
  void look_at(const Tree& index, Trees& statements);
  Tree mark(const Tree& value) const;

  Tree loop_of_rays(const language::Node& loop);
  Tree ray(const Ray& ray, const Tree& last_turn);
  void add_stretch(const Ray& ray, const Tree& from, const Tree& to, Trees& statements);
  const Lines* lines_along(const LineDirection& direction);
  std::int64_t line_bytes() const;
  Tree own_line(const Lines& lines) const;
  void add_look_along(const Lines& lines, const Trees& near, const Trees& far,
                      const Tree& near_index, const Tree& far_index, const Tree& done,
                      Trees& statements);

  // For distances each option has a score, and best play takes the highest. A win for the opponent
  // scores its distance plus 1, and a loss this much less its distance. A stuck position has more.
  static constexpr std::int64_t top_score = std::int64_t{1} << 32;

  const KernelLayout& layout_;
  Pass pass_;
  Tree cells_;
  // Locals.
  Tree cell_ = local("cell");
  Tree option_ = local("option");
  Tree offset_ = local("offset");
  Tree has_move_ = local("has_move");
  Tree total_ = local("total");  // the xor of the parts of a move
  Tree seen_ = local("seen");  // the address of a word for each value: ~here, once an option has it
  Tree stamp_ = local("stamp");
  Tree best_ = local("best");                // score
  std::map<const Lines*, Tree> value_sets_;  // the address of the line's, once a ray has covered it
  // Labels.
  Tree found_ = local("found");  // an option whose cell ends the work on this position
  Tree stuck_ = local("stuck");
  Tree needs_ = local("needs");  // the option, which is not yet solved
  Tree stops_ = local("stops");  // with the reason in `option_`
  Trees escapes_;                // by axis
};

}  // namespace lastmove::dense
