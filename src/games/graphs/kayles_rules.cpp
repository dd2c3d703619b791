#include "games/graphs/kayles_rules.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/bit_set.hpp"
#include "games/piece_cost.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/graphs/kayles_rules.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "games/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lastmove::HWY_NAMESPACE::kayles {

using Graph = KaylesRules::Graph;

/// Splits what moves leave of one piece. Each round takes one piece off every option that has any.
template <std::size_t Words>
class Splitter {
 public:
  using Set = BitSet<Words>;

  Splitter(const Graph& graph, const BitSet<Words>& whole, Play play, Budget& budget,
           OptionList& list)
      : graph_(graph), whole_(whole), play_(play), budget_(budget), list_(list) {
    pieces_.reserve(2 * Queue::capacity);
    put_in_order();
    for (std::size_t first = 0; first < graph.automorphisms.size(); first += Graph::block) {
      std::uint32_t* const sums = &whole_sums_[2 * first];
      for (std::size_t i = 0; i < 2 * Graph::block; i += hn::Lanes(numbers)) {
        auto sum = hn::Zero(numbers);
        for (const std::size_t v : std::span(order_).first(size_))
          sum = hn::Add(sum, hn::LoadU(numbers, powers(first, v) + i));
        hn::StoreU(sum, numbers, sums + i);
      }
    }
  }

  static HWY_INLINE Set row(const VertexSets& sets, std::size_t v) {
    Set set;
    std::memcpy(set.words.data(), &sets.bits()[v * Words], sizeof set);
    return set;
  }
  HWY_INLINE Set near(std::size_t v) const { return row(graph_.neighbours, v); }
  bool is_done() const { return is_done_; }

  // What is spent on each option is too little for a large piece that is dense, or that shatters.
  HWY_INLINE void spend_on_rows(std::size_t count) {
    if (Words > 2 && (unpaid_words_ += count * Words) >= 1 << 18)
      budget_.spend(std::exchange(unpaid_words_, 0) / 256);
  }

  HWY_INLINE void add(const Set& rest) {
    if (count_ == Queue::capacity) finish();
    drafts_[count_] = {};
    rests_.push(rest, count_++);
  }

  // The options whose pieces are smallest are likeliest to be solved.
  void finish() {
    constexpr std::size_t batch = 4;
    if (is_done_) rests_.restart();  // with none of them
    const std::uint32_t count = std::exchange(count_, 0);
    split_all();
    std::array<std::uint64_t, Queue::capacity> order;
    for (std::uint32_t i = 0; i < count; ++i) order[i] = std::uint64_t{drafts_[i].cost} << 32 | i;
    std::sort(order.begin(), order.begin() + count);
    for (std::size_t i = 0; i < count && !is_done_; ++i) {
      const Draft& draft = drafts_[static_cast<std::uint32_t>(order[i])];
      const std::uint32_t option = list_.add_option(0);
      list_.options[option].value = draft.value;
      for (std::uint32_t piece = draft.last_piece; piece != 0; piece = pieces_[piece - 1].earlier)
        list_piece(option, pieces_[piece - 1].vertices);
      if (i + 1 == batch || i + 1 == 3 * batch) is_done_ = !list_.wants_more();
    }
  }

 private:
  using Queue = SetQueue<Words>;
  using Sets = LaneSets<Words>;
  static constexpr hn::CappedTag<std::uint32_t, Graph::block> numbers{};
  static constexpr std::size_t group = Words == 1 ? 4 : 2;  // vectors that grow together

  // An option before its pieces are made canonical. They form a list, and count from 1.
  struct Draft {
    std::uint32_t value;
    std::uint32_t cost;
    std::uint32_t last_piece;
  };
  struct DraftPiece {
    Set vertices;
    std::uint32_t earlier;
  };

  HWY_INLINE void split_all() {
    pieces_.clear();
    while (const std::size_t count = rests_.restart()) {
      for (std::size_t i = 0; i < count; i += group * lanes) find_first_pieces(i, count);
      for (std::size_t i = 0; i < count; ++i) {
        Draft& draft = drafts_[rests_.option(i)];
        const Set piece = found_[i];
        const auto size = static_cast<std::uint32_t>(piece.size());
        const bool is_pair = size == 2 && play_ == Play::normal;
        draft.value ^= (isolated_[i] + (is_pair ? 1 : 0)) % 2;
        draft.cost += size * size;
        rests_.push(rests_[i] - piece, rests_.option(i));
        if (size == 0 || is_pair) continue;
        pieces_.push_back({piece, draft.last_piece});
        draft.last_piece = static_cast<std::uint32_t>(pieces_.size());
      }
    }
  }

  const std::uint32_t* powers(std::size_t first_automorphism, std::size_t v) const {
    return &graph_.powers[2 *
                          (first_automorphism * graph_.automorphisms[0].size() + Graph::block * v)];
  }

  // Breadth first, so that one sweep each way reaches most of any piece.
  HWY_INLINE void put_in_order() {
    for (Set rest = whole_, level; !rest.is_empty();) {
      if (level.is_empty()) level = Set::of(rest.first());
      rest = rest - level;
      Set next;
      for_each_bit(level.words, [&](std::size_t v) {
        order_[size_++] = static_cast<std::uint16_t>(v);
        next = next | near(v);
      });
      level = next & rest;
    }
  }

  template <class Visit>
  static HWY_INLINE void each_of_group(const Visit& visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) LASTMOVE_INLINED {
      (visit(std::integral_constant<std::size_t, I>()), ...);
    }
    (std::make_index_sequence<group>());
  }

  HWY_INLINE void find_first_pieces(std::size_t first, std::size_t count) {
    std::array<Sets, group> rests;
    std::array<Sets, group> pieces;
    each_of_group([&](auto i) LASTMOVE_INLINED {
      rests[i] = first + i * lanes < count ? rests_.load(first + i * lanes) : Sets::all({});
      pieces[i] = Sets::all({});
    });
    // A vertex with no neighbour is no move of Arc Kayles, and in Node Kayles is worth 1.
    const auto spread = [&](std::size_t v, const std::array<Sets, group>& from) LASTMOVE_INLINED {
      const Sets vertex = Sets::all(Set::of(v).words);
      const Sets neighbours = Sets::all(near(v).words);
      each_of_group([&](auto i) LASTMOVE_INLINED {
        pieces[i] = (pieces[i] | (neighbours & rests[i]))
                        .or_where((from[i] & vertex).is_empty(), pieces[i]);
      });
    };
    const bool keeps_isolated = graph_.pick == Pick::vertex && play_ == Play::misere;
    for (std::size_t k = 0; k < size_; ++k) spread(order_[k], rests);
    each_of_group([&](auto i) LASTMOVE_INLINED {
      const bool counts = graph_.pick == Pick::vertex && play_ == Play::normal;
      isolated_.store(counts ? (rests[i] - pieces[i]).size() : hn::Zero(word_lanes),
                      first + i * lanes);
      if (!keeps_isolated) rests[i] = pieces[i];
      pieces[i] = rests[i].first_bit();
    });

    for (bool is_forward = true;; is_forward = !is_forward) {
      const std::array<Sets, group> before = pieces;
      for (std::size_t k = 0; k < size_; ++k)
        spread(order_[is_forward ? k : size_ - 1 - k], pieces);
      spend_on_rows(size_);
      Sets growth = Sets::all({});
      each_of_group([&](auto i) LASTMOVE_INLINED { growth = growth | (pieces[i] - before[i]); });
      if (growth.are_all_empty()) break;
    }
    each_of_group([&](auto i) LASTMOVE_INLINED {
      rests_.store(rests[i], first + i * lanes);
      found_.store(pieces[i], first + i * lanes);
    });
  }

  // Picks one of a piece's images, by a number that depends on the image alone and that sliding
  // does not change: (Σ r^w)² Σ r^-2w, over its vertices w. Any choice would be right.
  HWY_INLINE const Permutation& chosen_automorphism(const Set& piece, std::size_t size) {
    const std::size_t count = graph_.automorphisms.size();
    if (count == 1) return graph_.automorphisms[0];
    const bool is_large = 2 * size > size_;  // so its sums are those of the whole, less the rest
    const Set summed = is_large ? whole_ - piece : piece;
    auto best = hn::Set(numbers, UINT32_MAX);
    for (std::size_t first = 0; first < count; first += hn::Lanes(numbers)) {
      const std::size_t block = first - first % Graph::block;
      const std::uint32_t* const table = powers(block, 0) + first % Graph::block;
      auto rising = hn::Zero(numbers);
      auto falling = rising;
      for (std::size_t word = 0; word < Words; ++word) {
        for (Word bits = summed.words[word]; bits != 0; bits &= bits - 1) {
          const std::uint32_t* const terms =
              table +
              2 * Graph::block * (64 * word + static_cast<std::size_t>(std::countr_zero(bits)));
          rising = hn::Add(rising, hn::LoadU(numbers, terms));
          falling = hn::Add(falling, hn::LoadU(numbers, terms + Graph::block));
        }
      }
      if (is_large) {
        rising = hn::Sub(hn::LoadU(numbers, &whole_sums_[block + first]), rising);
        falling = hn::Sub(hn::LoadU(numbers, &whole_sums_[block + first + Graph::block]), falling);
      }
      const auto mark = hn::Mul(hn::Mul(rising, rising), falling);
      best = hn::Min(best, hn::Or(hn::AndNot(hn::Set(numbers, Graph::most_automorphisms - 1), mark),
                                  hn::Iota(numbers, static_cast<std::uint32_t>(first))));
    }
    return graph_
        .automorphisms[hn::GetLane(hn::MinOfLanes(numbers, best)) % Graph::most_automorphisms];
  }

  HWY_INLINE void list_piece(std::uint32_t option, const Set& piece) {
    const std::size_t size = piece.size();
    const std::uint16_t* const images = chosen_automorphism(piece, size).data();
    Set image;
    Set blocked;
    for (std::size_t word = 0; word < Words; ++word) {
      for (Word bits = piece.words[word]; bits != 0; bits &= bits - 1) {
        const std::size_t v = images[64 * word + static_cast<std::size_t>(std::countr_zero(bits))];
        image = image | Set::of(v);
        blocked = blocked | row(graph_.blocked_slides, v);
      }
    }
    list_.add_piece(option, (image >> (~blocked).last()).words);
  }

  const Graph& graph_;
  Set whole_;
  Play play_;
  Budget& budget_;
  OptionList& list_;
  std::size_t unpaid_words_ = 0;
  std::size_t size_ = 0;
  std::array<std::uint16_t, 64 * Words> order_;
  std::array<std::uint32_t, 2 * Graph::most_automorphisms> whole_sums_;
  std::uint32_t count_ = 0;
  bool is_done_ = false;
  std::array<Draft, Queue::capacity> drafts_;
  std::array<std::byte, 16384> buffer_;
  std::pmr::monotonic_buffer_resource scratch_{buffer_.data(), buffer_.size()};
  std::pmr::vector<DraftPiece> pieces_{&scratch_};
  Queue rests_;
  Queue found_;
  LaneNumbers isolated_;
};

// A leaf has one neighbour. Of the leaves on a vertex, an edge can take only one.
template <std::size_t Words>
BitSet<Words> without_spare_leaves(BitSet<Words> vertices, const BitSet<Words>& changed,
                                   const Splitter<Words>& graph) {
  const auto is_leaf = [&](std::size_t v)
                           HWY_ATTR { return (graph.near(v) & vertices).size() == 1; };
  for_each_bit((changed & vertices).words, [&](std::size_t leaf) HWY_ATTR {
    if (!is_leaf(leaf)) return;
    const auto others =
        (graph.near((graph.near(leaf) & vertices).first()) & vertices) - BitSet<Words>::of(leaf);
    for_each_bit(others.words, [&](std::size_t other) HWY_ATTR {
      if (is_leaf(other)) vertices = vertices - BitSet<Words>::of(leaf);
    });
  });
  return vertices;
}

// Of twins, only the last need be picked.
template <std::size_t Words>
void add_moves(const Graph& graph, const BitSet<Words>& piece, Splitter<Words>& splitter) {
  using Set = BitSet<Words>;
  const auto twins = [&](std::size_t v) HWY_ATTR { return Splitter<Words>::row(graph.twins, v); };
  for (Set rest = piece; !rest.is_empty() && !splitter.is_done();) {
    const std::size_t v = rest.first();
    rest = rest - Set::of(v);
    const Set others = piece - Set::of(v);
    if (graph.pick == Pick::vertex) {
      if ((twins(v) & piece).is_empty()) splitter.add(others - splitter.near(v));
      continue;
    }
    const Set ends = splitter.near(v) & rest;
    splitter.spend_on_rows(ends.size());
    for_each_bit(ends.words, [&](std::size_t end) HWY_ATTR {
      const Set left = others - Set::of(end);
      if (((twins(v) | twins(end)) & left).is_empty())
        splitter.add(without_spare_leaves(left, splitter.near(v) | splitter.near(end), splitter));
    });
  }
}

// Necks are looked for on a walk, breadth first, and then on one back from where that ended. Each
// edge makes a piece a little harder.
template <std::size_t Words>
std::uint32_t cost_with(const Graph& graph, const BitSet<Words>& piece) {
  using Set = BitSet<Words>;
  PieceCost cost(piece.size(), 10);
  std::size_t degrees = 0;
  std::size_t end = piece.first();
  for (int walk = 0; walk < 2; ++walk, cost.start_again()) {
    for (Set rest = piece, level = Set::of(end); !level.is_empty();) {
      Set next;
      for_each_bit(level.words, [&](std::size_t v) HWY_ATTR {
        const Set near = Splitter<Words>::row(graph.neighbours, end = v) & piece;
        rest = rest - Set::of(v);
        cost.pass(2 * static_cast<int>((near & rest).size()) - static_cast<int>(near.size()));
        degrees += near.size();
        next = next | near;
      });
      level = next & rest;
    }
  }
  return static_cast<std::uint32_t>(cost.total() +
                                    4 * piece.size() * std::min(degrees, 16 * piece.size()));
}

/// Calls `work` with the vertices as a set of the graph's width.
template <class Work>
auto with_set(const Graph& graph, Key vertices, const Work& work) {
  const std::size_t words = graph.neighbours.words();
  if (words == 1) return work(BitSet<1>::from(vertices));
  if (words == 2) return work(BitSet<2>::from(vertices));
  if (words == 4) return work(BitSet<4>::from(vertices));
  return work(BitSet<KaylesRules::most_vertices / 64>::from(vertices));
}

std::uint32_t cost_of(const Graph& graph, Key piece) {
  return with_set(graph, piece, [&](const auto& set) HWY_ATTR { return cost_with(graph, set); });
}

/// The options in some play, or else the pieces as they stand.
void list_any(const Graph& graph, Key vertices, std::optional<Play> play, Budget& budget,
              OptionList& list) {
  with_set(graph, vertices, [&](const auto& set) HWY_ATTR {
    Splitter splitter(graph, set, play.value_or(Play::misere), budget, list);
    play ? add_moves(graph, set, splitter) : splitter.add(set);
    splitter.finish();
  });
}

}  // namespace lastmove::HWY_NAMESPACE::kayles
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lastmove {
namespace {

VertexSets neighbours_in(std::size_t size, std::span<const matching::Edge> edges) {
  VertexSets neighbours(
      size, size <= 256 ? std::bit_ceil((size + 63) / 64) : KaylesRules::most_vertices / 64);
  for (const auto [from, to] : edges) {
    set_bit(neighbours[from], to);
    set_bit(neighbours[to], from);
  }
  return neighbours;
}

// The last block is filled up with the identity, which loses every tie.
std::vector<std::uint32_t> powers_of_images(const std::vector<Permutation>& automorphisms) {
  constexpr std::uint32_t base = 0x9E3779B9;
  constexpr std::uint32_t inverse = 0x144CBC89;
  static_assert(base * inverse == 1);
  const std::size_t size = automorphisms[0].size();
  std::vector<std::uint32_t> rising{1};
  std::vector<std::uint32_t> falling{1};
  while (rising.size() < size) {
    rising.push_back(rising.back() * base);
    falling.push_back(falling.back() * inverse * inverse);
  }
  constexpr std::size_t block = KaylesRules::Graph::block;
  std::vector<std::uint32_t> powers;
  for (std::size_t first = 0; first < automorphisms.size(); first += block) {
    for (std::size_t v = 0; v < size; ++v) {
      for (const std::vector<std::uint32_t>* table : {&rising, &falling}) {
        for (std::size_t i = first; i < first + block; ++i)
          powers.push_back((*table)[automorphisms[i < automorphisms.size() ? i : 0][v]]);
      }
    }
  }
  return powers;
}

KaylesRules::Graph analysed(Pick pick, const VertexSets& neighbours, Budget& budget) {
  KaylesRules::Graph graph{pick, neighbours, later_twins(neighbours, budget),
                           blocked_slides(neighbours, budget)};
  graph.automorphisms =
      automorphisms(neighbours, graph.twins, KaylesRules::Graph::most_automorphisms, budget);
  graph.powers = powers_of_images(graph.automorphisms);
  return graph;
}

}  // namespace

KaylesRules::KaylesRules(Pick pick, std::size_t size, std::span<const matching::Edge> edges,
                         Budget& budget, host::VectorUnit unit)
    : graph_(analysed(pick, neighbours_in(size, edges), budget)), unit_(unit) {}

std::size_t KaylesRules::bytes() const {
  return 3 * sizeof(Word) * graph_.neighbours.bits().size() + 5 * graph_.powers.size();
}

const Permutation* KaylesRules::mirror_of(std::span<const Word> vertices) const {
  for (const Permutation& images : graph_.automorphisms) {
    bool mirrors = true;
    for_each_bit(vertices, [&](std::size_t v) {
      mirrors = mirrors && images[v] != v && images[images[v]] == v &&
                has_bit(vertices, images[v]) && !has_bit(graph_.neighbours[v], images[v]);
    });
    if (mirrors) return &images;
  }
  return nullptr;
}

std::string KaylesRules::definition() const {
  std::string definition = id();
  define_by(graph_.neighbours.bits(), definition);
  return definition;
}

void KaylesRules::list_pieces(std::span<const Word> vertices, Budget& budget,
                              OptionList& list) const {
  LASTMOVE_FOR_UNIT(unit_, kayles::list_any)(graph_, vertices, std::nullopt, budget, list);
}

std::uint32_t KaylesRules::cost_of(Key piece) const {
  return LASTMOVE_FOR_UNIT(unit_, kayles::cost_of)(graph_, piece);
}

void KaylesRules::list_options(Key state, Play play, Budget& budget, OptionList& list) const {
  LASTMOVE_FOR_UNIT(unit_, kayles::list_any)(graph_, state, play, budget, list);
  budget.spend(list.options.size() * words() * words() / 8);
}

}  // namespace lastmove
#endif
