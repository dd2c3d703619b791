#include "games/graphs/nauty.hpp"

#include <algorithm>
#include <csetjmp>
#include <exception>
#include <numeric>

#include "base/bit_set.hpp"

#undef _FILE_OFFSET_BITS            // its header sets this itself
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier): its header is C
#include <nauty.h>

#if !HAVE_TLS && !defined(__EMSCRIPTEN__)
#error "Threads call nauty at the same time, so it must be configured with --enable-tls"
#endif

namespace lastmove {
namespace {

// nauty's own way to stop is one flag for all threads, and not every system can throw through C.
// So its callbacks leave it by a jump.
class NautyRun {
 public:
  NautyRun(Budget& budget, std::uint64_t work_of_a_node)
      : budget_(budget), work_of_a_node_(work_of_a_node) {
    current = this;
  }
  NautyRun(const NautyRun&) = delete;
  NautyRun& operator=(const NautyRun&) = delete;
  ~NautyRun() {
    current = nullptr;
    nauty_freedyn();
    nautil_freedyn();
    naugraph_freedyn();
  }

  static bool is_under_way() { return current != nullptr; }

  std::vector<Permutation> generators(FunctionRef<void(optionblk&)> call_nauty) {
    DEFAULTOPTIONS_GRAPH(options);
    options.userautomproc = [](int, int* images, int*, int, int, int count) {
      current->step([&] { current->found_.emplace_back(images, images + count); });
    };
    options.usernodeproc = [](graph*, int*, int*, int, int, int, int, int, int) {
      current->step([] { current->spend_on_a_node(); });
    };
    if (setjmp(jump_buffer_) == 0) call_nauty(options);
    if (failure_) std::rethrow_exception(failure_);
    return std::move(found_);
  }

 private:
  // Symmetry is only a shortcut, and what is found so far is valid. After this, search has its
  // turn.
  static constexpr std::uint64_t most_work = 1 << 20;

  void spend_on_a_node() {
    work_ += work_of_a_node_;
    budget_.spend(work_of_a_node_);
  }

  void step(FunctionRef<void()> job) {
    try {
      job();
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (failure_ || work_ > most_work) std::longjmp(jump_buffer_, 1);
  }

  // The callbacks take no argument of ours.
  static inline thread_local NautyRun* current = nullptr;

  Budget& budget_;
  std::uint64_t work_of_a_node_;
  std::uint64_t work_ = 0;
  std::vector<Permutation> found_;
  std::exception_ptr failure_;
  std::jmp_buf jump_buffer_{};
};

struct NautyResult {
  std::vector<Permutation> generators;
  std::optional<Permutation> order;  // if it was wanted, and nauty came to its end
};

NautyResult run_nauty(const VertexSets& neighbours, std::span<const std::size_t> colours,
                      bool wants_order, Budget& budget) {
  if (NautyRun::is_under_way()) return {};  // a caller's callback is asking about another graph
  const std::size_t size = neighbours.size();
  const std::size_t words = SETWORDSNEEDED(size);
  std::vector<setword> rows(size * words);
  for (std::size_t v = 0; v < size; ++v)
    for_each_bit(neighbours[v], [&](std::size_t other) { ADDELEMENT(&rows[v * words], other); });

  // The vertices by colour, and a 0 beside the last of each.
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  const auto colour = [&](int v) { return colours[static_cast<std::size_t>(v)]; };
  std::ranges::stable_sort(order, {}, colour);
  std::vector<int> goes_on(size);
  for (std::size_t i = 0; i + 1 < size; ++i)
    goes_on[i] = colour(order[i]) == colour(order[i + 1]) ? 1 : 0;

  statsblk statistics;
  std::vector<int> orbits(size);
  std::vector<setword> renumbered(wants_order ? rows.size() : 0);
  NautyResult result;
  result.generators =
      NautyRun(budget, 1 + size * neighbours.words() / 16).generators([&](optionblk& options) {
        options.defaultptn = FALSE;
        options.getcanon = wants_order ? TRUE : FALSE;
        densenauty(rows.data(), order.data(), goes_on.data(), orbits.data(), &options, &statistics,
                   static_cast<int>(words), static_cast<int>(size),
                   wants_order ? renumbered.data() : nullptr);
        if (wants_order) result.order.emplace(order.begin(), order.end());
      });
  return result;
}

}  // namespace

std::vector<Permutation> generating_automorphisms(const VertexSets& neighbours,
                                                  std::span<const std::size_t> colours,
                                                  Budget& budget) {
  return run_nauty(neighbours, colours, false, budget).generators;
}

std::optional<Permutation> canonical_order(const VertexSets& neighbours,
                                           std::span<const std::size_t> colours, Budget& budget) {
  return run_nauty(neighbours, colours, true, budget).order;
}

}  // namespace lastmove
