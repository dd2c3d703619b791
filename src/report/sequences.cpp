#include "report/sequences.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/encoding.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"

namespace lastmove::report {
namespace {

// Gathers many short pieces into few calls of the printer.
class Pieces {
 public:
  explicit Pieces(Printer print) : print_(print) {}

  void add(std::string_view text) { buffer_.append(text); }
  void add(std::uint64_t number) {
    if (buffer_.size() >= 1 << 16) flush();
    const fmt::format_int digits(number);
    add({digits.data(), digits.size()});
  }
  void flush() {
    print_({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

 private:
  Printer print_;
  fmt::memory_buffer buffer_;
};

Message repetition_message(const Repetition& repetition) {
  Message cycle({"period {} from heap {}", "周期 {}，从大小为 {} 的堆起"}, repetition.period,
                repetition.preperiod);
  if (repetition.saltus == 0) return cycle;
  return {{"{}, with saltus {}", "{}，每周期增加 {}"}, cycle, repetition.saltus};
}

Message period_verdict(const Period& period) {
  if (period.proved)
    return {{"proved: {}", "已证明 (proved)：{}"}, repetition_message(*period.proved)};
  if (!period.observed) {
    return {{"unknown: no period shows up to heap {}", "未知 (unknown)：算到 {} 未见周期"},
            period.computed};
  }
  return {{"unknown, but observed: {}, as far as heap {}",
           "未知 (unknown)：{}，仅在算到 {} 时观察到 (observed)，可能被打破"},
          repetition_message(*period.observed),
          period.computed};
}

Message count_and_last(std::uint64_t count, std::optional<std::uint64_t> last) {
  if (!last) return Phrase{"none", "无"};
  return {{"{}, the last at heap {}", "{} 个，最后一个是 {}"}, count, *last};
}

}  // namespace

void print_values(const ValueBuffer& values, std::uint64_t from, ValueFormat format,
                  Printer print) {
  Pieces pieces(print);
  if (format == ValueFormat::csv) pieces.add("heap,value\n");
  for (std::size_t i = 0; i < values.size; ++i) {
    if (format != ValueFormat::plain) {
      pieces.add(from + i);
      pieces.add(format == ValueFormat::csv ? "," : " ");
    }
    pieces.add(values[i]);
    pieces.add("\n");
  }
  pieces.flush();
}

std::string unknown_value_line(std::uint64_t heap, ValueFormat format) {
  if (format == ValueFormat::plain) return "unknown\n";
  if (format == ValueFormat::csv) return fmt::format("{},unknown\n", heap);
  return fmt::format("# {} unknown\n", heap);
}

void print_with_values(std::string_view json, const ValueBuffer& values, Printer print) {
  Pieces pieces(print);
  pieces.add(json.substr(0, json.size() - 1));
  pieces.add(R"(,"values":[)");
  for (std::size_t i = 0; i < values.size; ++i) {
    pieces.add(i == 0 ? "\"" : ",\"");
    pieces.add(values[i]);
    pieces.add("\"");
  }
  pieces.add("]}\n");
  pieces.flush();
}

std::string to_text(const Sequence& sequence, TextStyle style) {
  Page page(style);
  page.field({"Rules", "规则"}, io::printable(sequence.rules, longest_position_shown));
  const std::uint64_t end = sequence.from + sequence.values.size;
  if (sequence.max_at) {
    page.field({"Heaps", "范围"}, page.say({{"{} to {}", "{} 至 {}"}, sequence.from, end - 1}));
    page.field(
        {"Largest", "最大值"},
        page.say({{"{}, first at heap {}", "{}，首见于 {}"}, sequence.max, *sequence.max_at}));
    page.field({"Zeros", "零值"}, page.say(count_and_last(sequence.zeros, sequence.last_zero)));
  }
  if (const auto& rare = sequence.rare) {
    const Phrase mask = rare->alternates
                            ? Phrase{"{} (mask {}, alternating)", "{}（掩码 {}，奇偶交替）"}
                            : Phrase{"{} (mask {})", "{}（掩码 {}）"};
    page.field({"Rare", "稀有值"},
               page.say({mask, count_and_last(rare->count, rare->last), rare->mask}));
  }
  if (sequence.stopped) {
    page.field({"The rest", "其余"},
               page.say({{"unknown from heap {}", "从 {} 起未知 (unknown)"}, end}));
  }
  return page.finish();
}

std::string to_text(const Period& period, TextStyle style) {
  Page page(style);
  page.field({"Rules", "规则"}, io::printable(period.rules, longest_position_shown));
  page.field({"Result", "结果"}, page.bold(page.say(period_verdict(period))));
  page.field({"Computed", "已计算"}, page.say({{"heaps 0 to {}", "0 至 {}"}, period.computed}));
  return page.finish();
}

std::string to_row(const Period& period, Language language) {
  return fmt::format("{:<8}  {}", io::printable(period.rules, SIZE_MAX),
                     word(period_verdict(period), language));
}

Picture plot_values(const std::string& rules, const ValueBuffer& values, std::uint64_t from) {
  std::uint32_t max = 1;
  for (std::size_t i = 0; i < values.size; ++i) max = std::max(max, values[i]);
  const auto first = static_cast<std::int64_t>(from);
  const auto count = static_cast<std::int64_t>(values.size);
  Plot plot("Grundy values of " + rules,
            {"heap", first, first + std::max<std::int64_t>(count - 1, 0)}, {"value", 0, max});
  for (std::int64_t i = 0; i < count; ++i) plot.add(first + i, values[static_cast<std::size_t>(i)]);
  return plot.picture();
}

}  // namespace lastmove::report
