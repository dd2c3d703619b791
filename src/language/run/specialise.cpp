// One walk copies the tree, with a new local for each that it meets. It takes each list to be fit
// for locals of its own. Where one proves not to be, or to need more, the walk starts again.
#include "language/run/specialise.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/restored.hpp"
#include "language/helpers.hpp"

namespace lastmove::language {
namespace {

using Trees = std::vector<Tree>;

Tree constant_of(LuaWord value) {
  if (value == word::no || value == word::yes) return truth(value == word::yes);
  return word::is_number(value) ? constant(value) : any_constant(value);
}

LuaWord word_of(const Node& known) {
  return known.type == Type::condition ? word::no + known.number : known.number;
}

// Nothing unless it is plain without running it.
std::optional<bool> truth_of(const Tree& tree) {
  if (tree->op == Op::local && tree->type == Type::number) return true;
  if (tree->op != Op::constant) return std::nullopt;
  return tree->type == Type::number || word::is_true(word_of(*tree));
}

class Specialiser {
 public:
  explicit Specialiser(const TypedProgram& program) : program_(program) {
    program.tree->each([&](const Node& node) {
      if (node.op == Op::function) functions_[node.parts[0].get()] = &node;
      if (node.op != Op::assign) return;
      for (const Tree& target : node.targets()) assigned_.insert(target.get());
    });
  }

  Tree run() {
    constexpr int most_walks = 100;
    for (int walk = 0; walk < most_walks; ++walk) {
      try {
        substitutes_.clear();
        lists_.clear();
        loop_ends_.clear();
        size_ = depth_ = 0;
        return value(program_.tree);
      } catch (const Restart&) {
        continue;
      }
    }
    return program_.tree;
  }

 private:
  static constexpr std::int64_t most_turns = 16;
  static constexpr std::size_t longest_list = 16;
  static constexpr std::size_t largest_inlined = 400;
  static constexpr std::size_t largest_program = 6000;

  struct Restart {};

  // A list that has become locals.
  struct Scalars {
    const Node* source;
    Trees places;
    std::size_t length;
    // The depth and the exits so far, where it was made: it may grow only if it is sure to.
    std::size_t depth;
    std::size_t exits;
    bool may_grow = true;
  };

  // While the result lives, the code may or may not run, or run many times.
  Restored<std::size_t> conditional_scope() { return {depth_, depth_ + 1}; }

  // Whether it has the same value wherever it is read.
  bool is_invariant(const Tree& tree) const {
    return tree->op == Op::constant || tree->op == Op::variable || fixed_.contains(tree);
  }

  Scalars* scalars_of(const Tree& tree) const {
    const auto found = lists_.find(tree.get());
    return found == lists_.end() ? nullptr : found->second.get();
  }

  [[noreturn]] void keep_whole(const Scalars& list) {
    whole_lists_.insert(list.source);
    throw Restart{};
  }

  const LuaTable* table_of(const Tree& tree) const {
    const bool is_table =
        tree->op == Op::constant && tree->type == Type::other && word::is_table(tree->number);
    return is_table ? &program_.constants->tables[word::table_index(tree->number)] : nullptr;
  }

  // With the functions that it calls written out. Huge if it can call itself.
  std::size_t size_of_function(const Node* name) {
    if (const auto known = sizes_.find(name); known != sizes_.end()) return known->second;
    sizes_[name] = largest_program;
    std::size_t size = 0;
    find(functions_.at(name)->parts.back(), [&](const Node& node) {
      size += node.op == Op::call ? size_of_function(node.parts[0].get()) : 1;
      return size >= largest_program;
    });
    return sizes_[name] = size;
  }

  bool is_inlined(const Tree& name) { return size_of_function(name.get()) <= largest_inlined; }

  Tree renamed(const Tree& old, Type type) {
    lists_.erase(old.get());
    Tree made = substitutes_[old.get()] = local(old->name, type);
    if (!assigned_.contains(old.get())) fixed_.insert(made);
    return made;
  }

  // Expressions.

  // With each list that is known written out.
  Trees spread_out(std::span<const Tree> parts, bool takes_lists) {
    Trees all;
    for (const Tree& part : parts) {
      const Tree& inner = part->op == Op::spread ? part->parts[0] : part;
      const Scalars* list = takes_lists || inner != part ? scalars_of(inner) : nullptr;
      if (list == nullptr) {
        all.push_back(value(part));
      } else if (changed_lists_.contains(list->source) &&
                 std::any_of(&part + 1, parts.data() + parts.size(), may_assign)) {
        keep_whole(*list);  // since its entries are read only after the later parts
      } else {
        all.insert(all.end(), list->places.begin(),
                   list->places.begin() + static_cast<std::ptrdiff_t>(list->length));
      }
    }
    return all;
  }

  static Tree with_parts(const Tree& tree, Trees parts) {
    Node node = *tree;
    node.parts = std::move(parts);
    return make(std::move(node));
  }

  Tree value(const Tree& tree) {
    const std::span<const Tree> parts = tree->parts;
    ++size_;
    if (const Scalars* list = scalars_of(tree)) keep_whole(*list);
    switch (tree->op) {
      case Op::constant:
      case Op::variable: return tree;
      case Op::local: return substitutes_.at(tree.get());
      case Op::index: return entry(tree);
      case Op::length:
      case Op::extent: return length(tree);
      case Op::call: return call(tree);
      case Op::block: return block(tree->type, {}, parts[0]);
      case Op::list: return with_parts(tree, spread_out(parts, false));
      case Op::helper: return helper_call(tree);
      case Op::part: return part(tree);
      case Op::parts:
        if (scalars_of(parts[0]) == nullptr || (tree->number & is_several) != 0) break;
        return part(statement(Op::part, {constant(1), parts[0]}));
      case Op::choice:
      case Op::both:
      case Op::either: return alternative(tree);
      case Op::map: {
        const Tree list = value(parts[0]);
        const auto scope = conditional_scope();
        const Tree each = renamed(parts[1], parts[1]->type);
        return with_parts(tree, {list, each, value(parts[2])});
      }
      case Op::sequence: return statements_of(tree);
      default: break;
    }
    Trees own;
    for (const Tree& each : parts) own.push_back(value(each));
    return constant_folded(with_parts(tree, std::move(own)));
  }

  static Tree constant_folded(const Tree& tree) {
    const Trees& parts = tree->parts;
    if (tree->op == Op::negation && truth_of(parts[0])) return truth(!*truth_of(parts[0]));
    if (tree->op == Op::negate && is_number_constant(parts[0]) && parts[0]->number != INT64_MIN)
      return constant(-parts[0]->number);
    if (tree->op == Op::complement && is_number_constant(parts[0]))
      return constant(~parts[0]->number);
    if (tree->op < Op::add || tree->op > Op::at_most) return tree;
    if (is_number_constant(parts[0]) && is_number_constant(parts[1])) {
      const LuaWord a = parts[0]->number;
      const LuaWord b = parts[1]->number;
      const auto result = tree->number == 1 ? apply(tree->op, a, b) : apply_exactly(tree->op, a, b);
      return !result ? tree : is_comparison(tree->op) ? truth(*result != 0) : constant(*result);
    }
    if (tree->op == Op::equal || tree->op == Op::unequal) {
      const auto is_plain = [](const Tree& part) {
        return part->op == Op::constant && part->type != Type::number &&
               part->number != word::some_text;
      };
      if (is_plain(parts[1]) && is_plain(parts[0]))
        return truth((word_of(*parts[0]) == word_of(*parts[1])) == (tree->op == Op::equal));
      const bool differs =
          is_plain(parts[1]) && parts[0]->type == Type::number && parts[0]->parts.empty();
      return differs ? truth(tree->op == Op::unequal) : tree;
    }
    const auto is = [&](std::size_t i, std::int64_t number) {
      return is_number_constant(parts[i]) && parts[i]->number == number &&
             parts[1 - i]->type == Type::number;
    };
    if (((tree->op == Op::add || tree->op == Op::subtract) && is(1, 0)) ||
        (tree->op == Op::multiply && is(1, 1)))
      return parts[0];
    if ((tree->op == Op::add && is(0, 0)) || (tree->op == Op::multiply && is(0, 1)))
      return parts[1];
    const bool is_nothing = tree->op == Op::multiply && (is(0, 0) || is(1, 0)) &&
                            parts[0]->parts.empty() && parts[1]->parts.empty();
    return is_nothing ? constant(0) : tree;
  }

  Tree entry(const Tree& tree) {
    if (const Scalars* list = scalars_of(tree->parts[0])) {
      const Tree key = value(tree->parts[1]);
      if (!is_number_constant(key)) keep_whole(*list);
      const bool is_there = key->number >= 1 && key->number <= static_cast<LuaWord>(list->length);
      return is_there ? list->places[static_cast<std::size_t>(key->number - 1)]
                      : any_constant(word::nil);
    }
    const Tree table = value(tree->parts[0]);
    const Tree key = value(tree->parts[1]);
    const bool is_known = key->op == Op::constant && key->number != word::some_text &&
                          (key->type != Type::number || word::is_number(key->number));
    if (const LuaTable* known = is_known ? table_of(table) : nullptr)
      return constant_of(known->get(word_of(*key)));
    return with_parts(tree, {table, key});
  }

  Tree length(const Tree& tree) {
    if (Scalars* list = scalars_of(tree->parts[0])) {
      if (tree->op == Op::extent) list->may_grow = false;
      return constant(static_cast<LuaWord>(list->length));
    }
    const Tree table = value(tree->parts[0]);
    const LuaTable* known = table_of(table);
    return known != nullptr && known->is_sequence() ? constant(std::ssize(known->entries()))
                                                    : with_parts(tree, {table});
  }

  Tree helper_call(const Tree& tree) {
    Trees given = spread_out(tree->parts, is_variadic(tree->name));
    if (given.empty()) keep_whole(*scalars_of(tree->parts[0]));
    if ((tree->name == "min" || tree->name == "max") &&
        std::ranges::all_of(given, is_number_constant)) {
      const auto [least, most] = std::ranges::minmax(given, {}, &Node::number);
      return tree->name == "min" ? least : most;
    }
    return with_parts(tree, std::move(given));
  }

  Tree part(const Tree& tree) {
    Trees items{value(tree->parts[0])};
    for (const Tree& item : spread_out(std::span(tree->parts).subspan(1), true)) {
      const bool is_label = item->op == Op::constant && item->type == Type::other &&
                            word::is_text(item->number) && tree->number != 0 &&
                            items.size() + 1 == tree->parts.size();
      if (!is_label) items.push_back(item);
    }
    return statement(Op::part, std::move(items), tree->number);
  }

  Tree alternative(const Tree& tree) {
    const Tree first = value(tree->parts[0]);
    if (const auto holds = truth_of(first)) {
      if (tree->op == Op::choice) return value(tree->parts[*holds ? 1 : 2]);
      return *holds == (tree->op == Op::either) ? first : value(tree->parts[1]);
    }
    const auto scope = conditional_scope();
    Trees parts{first};
    for (const Tree& each : std::span(tree->parts).subspan(1)) parts.push_back(value(each));
    return with_parts(tree, std::move(parts));
  }

  Tree call(const Tree& tree) {
    const Tree& name = tree->parts[0];
    const auto given = std::span(tree->parts).subspan(1);
    if (!is_inlined(name)) {
      Trees parts{substitutes_.at(name.get())};
      for (const Tree& each : given) parts.push_back(value(each));
      return with_parts(tree, std::move(parts));
    }
    const Trees& definition = functions_.at(name.get())->parts;
    Trees start;
    define_all(std::span(definition).subspan(1, given.size()), given, start);
    return block(tree->type, std::move(start), definition.back());
  }

  Tree block(Type type, Trees statements, const Tree& body) {
    const std::size_t exits = exits_;
    const Trees outer_loops = std::exchange(loop_ends_, {});
    const Tree made = statements_of(body);
    loop_ends_ = outer_loops;
    exits_ = exits;
    statements.insert(statements.end(), made->parts.begin(), made->parts.end());
    if (statements.size() == 1 && statements[0]->op == Op::result &&
        (statements[0]->parts[0]->type == type || type == Type::other))
      return statements[0]->parts[0];
    return operation(Op::block, type, {sequence(std::move(statements))});
  }

  // Statements.

  Tree statements_of(const Tree& body) {
    for (const Tree& each : body->parts) {
      if (each->op == Op::label || each->op == Op::function)
        renamed(each->parts[0], each->parts[0]->type);
    }
    Trees statements;
    for (const Tree& each : body->parts) {
      const std::size_t first = statements.size();
      add(each, statements);
      for (Tree& added : std::span(statements).subspan(first)) {
        if (added->line != 0 || each->line == 0 || added->parts.empty()) continue;
        Node placed = *added;
        placed.line = each->line;
        added = make(std::move(placed));
      }
    }
    return sequence(std::move(statements));
  }

  void add(const Tree& tree, Trees& statements) {
    const std::span<const Tree> parts = tree->parts;
    switch (tree->op) {
      case Op::define: return define_all(tree->targets(), tree->values(), statements);
      case Op::assign: return statements.push_back(assignment(tree));
      case Op::branch: return branch(tree, statements);
      case Op::for_loop: return count(tree, statements);
      case Op::function: return function(tree, statements);
      case Op::while_loop: {
        const auto scope = conditional_scope();
        const Tree condition = value(parts[0]);
        return statements.push_back(with_parts(tree, {condition, loop_body(parts[1], nullptr)}));
      }
      case Op::append:
        if (const Scalars* list = scalars_of(parts[0]))
          return statements.push_back(assignment(assign(
              entry_at(parts[0], constant(static_cast<LuaWord>(list->length) + 1)), parts[1])));
        break;
      case Op::leave:
        ++exits_;
        return statements.push_back(loop_ends_.back() ? statement(Op::jump, {loop_ends_.back()})
                                                      : tree);
      case Op::label:
      case Op::jump:
      case Op::result: ++exits_; break;
      default: break;
    }
    const Tree made = value(tree);
    const bool is_plain_block =
        made->op == Op::block && made->type == Type::other && !has(made, Op::result);
    if (made->op != Op::constant && made->op != Op::local)
      statements.push_back(is_plain_block ? made->parts[0] : made);
  }

  // All the values are worked out before any local has its new substitute.
  void define_all(std::span<const Tree> locals, std::span<const Tree> values, Trees& statements) {
    Trees substitutes(locals.size());
    std::vector<std::shared_ptr<Scalars>> lists(locals.size());
    for (std::size_t i = 0; i < locals.size(); ++i) {
      const bool is_fixed = !assigned_.contains(locals[i].get());
      if (is_fixed && scalars_of(values[i]) != nullptr) {
        lists[i] = lists_.at(values[i].get());
        continue;
      }
      const Tree given = value(values[i]);
      if (is_fixed && (lists[i] = as_scalars(locals[i], given, statements))) continue;
      const Type type = is_fixed && locals[i]->type == Type::other ? given->type : locals[i]->type;
      if (is_fixed && is_invariant(given) && given->type == type) {
        substitutes[i] = given;
        continue;
      }
      statements.push_back(define(substitutes[i] = local(locals[i]->name, type), given));
      if (is_fixed) fixed_.insert(substitutes[i]);
    }
    for (std::size_t i = 0; i < locals.size(); ++i) {
      substitutes_[locals[i].get()] = substitutes[i];
      lists_[locals[i].get()] = lists[i];
    }
  }

  std::shared_ptr<Scalars> as_scalars(const Tree& name, const Tree& given, Trees& statements) {
    const Trees& entries = given->parts;
    if (given->op != Op::list || whole_lists_.contains(name.get()) ||
        entries.size() > longest_list ||
        std::ranges::any_of(entries, [](const Tree& each) { return each->type != Type::number; }))
      return nullptr;
    auto list = std::make_shared<Scalars>(Scalars{name.get(), {}, entries.size(), depth_, exits_});
    for (std::size_t i = 0; i < std::max(entries.size(), capacities_[name.get()]); ++i) {
      const Tree first = i < entries.size() ? entries[i] : constant(0);
      if (is_invariant(first) && !changed_lists_.contains(name.get())) {
        list->places.push_back(first);
        continue;
      }
      statements.push_back(define(list->places.emplace_back(local(name->name)), first));
      if (!changed_lists_.contains(name.get())) fixed_.insert(list->places.back());
    }
    return list;
  }

  Tree assignment(const Tree& tree) {
    const std::size_t count = tree->parts.size() / 2;
    Trees parts;
    std::vector<std::pair<Scalars*, std::size_t>> grown;  // with their lengths before
    for (const Tree& target : tree->targets()) {
      Scalars* const list = target->op == Op::index ? scalars_of(target->parts[0]) : nullptr;
      if (list != nullptr) {
        parts.push_back(place_to_set(*list, value(target->parts[1]), count == 1, grown));
      } else if (target->op == Op::index) {
        const Tree table = value(target->parts[0]);
        parts.push_back(with_parts(target, {table, value(target->parts[1])}));
      } else {
        parts.push_back(value(target));
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      parts.push_back(value(tree->parts[count + i]));
      const Tree& target = tree->parts[i];
      const Scalars* list = target->op == Op::index ? scalars_of(target->parts[0]) : nullptr;
      if (list != nullptr && parts.back()->type != Type::number) keep_whole(*list);
    }
    for (const auto& [list, length] : grown) {
      if (list->length++ != length) keep_whole(*list);  // the value has made it grow too
    }
    return with_parts(tree, std::move(parts));
  }

  Tree place_to_set(Scalars& list, const Tree& key, bool is_alone,
                    std::vector<std::pair<Scalars*, std::size_t>>& grown) {
    if (!is_number_constant(key) || key->number < 1 ||
        key->number > static_cast<LuaWord>(list.length) + 1)
      keep_whole(list);
    const auto place = static_cast<std::size_t>(key->number - 1);
    if (changed_lists_.insert(list.source).second) throw Restart{};
    if (place < list.length) return list.places[place];
    if (!is_alone || list.depth != depth_ || list.exits != exits_ || place == longest_list ||
        !list.may_grow)
      keep_whole(list);
    if (place == list.places.size()) {
      capacities_[list.source] = place + 1;
      throw Restart{};
    }
    grown.emplace_back(&list, list.length);
    return list.places[place];
  }

  void branch(const Tree& tree, Trees& statements) {
    Trees parts{value(tree->parts[0])};
    if (const auto holds = truth_of(parts[0])) {
      if (*holds || tree->parts.size() == 3)
        statements.push_back(statements_of(tree->parts[*holds ? 1 : 2]));
      return;
    }
    const auto scope = conditional_scope();
    for (const Tree& each : std::span(tree->parts).subspan(1)) parts.push_back(statements_of(each));
    statements.push_back(with_parts(tree, std::move(parts)));
  }

  // `end` is the label that stands for the end of a loop that is written out.
  Tree loop_body(const Tree& body, const Tree& end) {
    loop_ends_.push_back(end);
    Tree made = statements_of(body);
    loop_ends_.pop_back();
    return made;
  }

  void count(const Tree& loop, Trees& statements) {
    const Tree first = value(loop->parts[1]);
    const Tree last = value(loop->parts[2]);
    const bool is_known = is_number_constant(first) && is_number_constant(last);
    const Integer span =
        is_known ? (Integer(last->number) - first->number) * (loop->number > 0 ? 1 : -1) : 0;
    if (!is_known ||
        span >= Integer(loop->number) * (loop->number > 0 ? most_turns : -most_turns) ||
        size_ > largest_program) {
      const auto scope = conditional_scope();
      const Tree counter = renamed(loop->parts[0], Type::number);
      return statements.push_back(
          with_parts(loop, {counter, first, last, loop_body(loop->parts[3], nullptr)}));
    }
    const Tree end = local("end");
    Trees turns;
    for (Integer i = first->number; loop->number > 0 ? i <= last->number : i >= last->number;
         i += loop->number) {
      substitutes_[loop->parts[0].get()] = constant(i.small());
      turns.push_back(loop_body(loop->parts[3], end));
    }
    const bool is_left =
        find(sequence(turns), [&](const Node& node) { return &node == end.get(); }) != nullptr;
    if (is_left) turns.push_back(statement(Op::label, {end}, 1));
    statements.push_back(sequence(std::move(turns)));
  }

  void function(const Tree& tree, Trees& statements) {
    if (is_inlined(tree->parts[0])) return;
    const auto scope = conditional_scope();
    Trees parts{substitutes_.at(tree->parts[0].get())};
    for (const Tree& parameter : std::span(tree->parts).subspan(1, tree->parts.size() - 2))
      parts.push_back(renamed(parameter, parameter->type));
    // It may be called after any list within its reach has grown.
    for (const auto& [name, list] : lists_) {
      if (list) list->may_grow = false;
    }
    parts.push_back(statements_of(tree->parts.back()));
    statements.push_back(with_parts(tree, std::move(parts)));
  }

  const TypedProgram& program_;
  std::set<const Node*> assigned_;
  std::map<const Node*, const Node*> functions_;  // by name
  std::map<const Node*, std::size_t> sizes_;
  // What earlier walks have learnt of the lists, by the locals that first name them.
  std::set<const Node*> whole_lists_;
  std::set<const Node*> changed_lists_;
  std::map<const Node*, std::size_t> capacities_;
  // For one walk.
  std::map<const Node*, Tree> substitutes_;
  std::map<const Node*, std::shared_ptr<Scalars>> lists_;
  std::set<Tree> fixed_;  // new locals that never change
  Trees loop_ends_;
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
  std::size_t exits_ = 0;
};

}  // namespace

Tree specialised(const TypedProgram& program) { return Specialiser(program).run(); }

}  // namespace lastmove::language
