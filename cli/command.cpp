#include "command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "interruption.hpp"
#include "io/encoding.hpp"
#include "notation/items.hpp"
#include "notation/names.hpp"

namespace lastmove::cli {
namespace {

[[noreturn]] void refuse_value(const std::string& flag, const std::string& value,
                               const char* wanted) {
  throw InputError(fmt::format("{} takes {}, not '{}'", flag, wanted, io::printable(value)));
}

Language language_of_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const char* locale = std::getenv(variable); locale && *locale != 0) {
      return std::string_view(locale).starts_with("zh") ? Language::chinese : Language::english;
    }
  }
  return Language::english;
}

Language read_language(const Arguments& arguments) {
  const auto name = arguments.value("--lang");
  if (!name) return arguments.has("--json") ? Language::english : language_of_locale();
  if (name != "en" && name != "zh") refuse_value("--lang", *name, "en or zh");
  return name == "zh" ? Language::chinese : Language::english;
}

// The shell takes the quotes off "my graph.txt" and at="New York", which the notation needs.
std::string with_quotes_restored(const std::string& word) {
  if (word.find(' ') == std::string::npos) return word;
  if (std::error_code ignored; std::filesystem::exists(word, ignored))
    return notation::quoted_if_needed(word);
  notation::Scanner text(word);
  if (text.word().empty() || !text.accept('=') ||
      text.rest().find_first_of("\"[(+=") != std::string_view::npos ||
      std::ranges::none_of(
          text.rest(), [](char c) { return notation::is_letter(static_cast<unsigned char>(c)); })) {
    return word;
  }
  std::string quoted(text.since(notation::Scanner(word)));
  for (;; quoted += ',') {
    quoted += notation::quoted_if_needed(read_name(text, [](char32_t c) { return c == ','; }).text);
    if (!text.accept(',')) return quoted;
  }
}

}  // namespace

std::optional<std::string> Arguments::value(const std::string& flag) const {
  return has(flag) ? std::optional(flags.at(flag)) : std::nullopt;
}

std::optional<std::size_t> Arguments::count(const std::string& flag, std::size_t most) const {
  if (!has(flag)) return std::nullopt;
  const Integer number = notation::read_lone_number(flags.at(flag), flag);
  if (number > most) throw InputError(fmt::format("{} may be at most {}", flag, most));
  return number.index();
}

std::optional<double> Arguments::seconds(const std::string& flag) const {
  if (!has(flag)) return std::nullopt;
  const std::string& text = flags.at(flag);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != 0 || !std::isfinite(number) || number < 0) {
    refuse_value(flag, text, "seconds, such as 2.5, or 0 for no limit");
  }
  return number;
}

std::string Arguments::joined() const {
  std::string text;
  for (const std::string& word : words)
    text += (text.empty() ? "" : " ") + with_quotes_restored(word);
  return text;
}

std::vector<Flag> common_flags() {
  return {{"--json", "", "Print JSON"},
          {"--lang", "en|zh", "The language of moves and reasons (default: the locale's)"},
          {"--time", "SECONDS", "Give up after this long; 0 for no limit"},
          {"--memory", "MB", "Give up past this much memory (default: half the machine's)"}};
}

Flag misere_flag() { return {"--misere", "", "The player who cannot move wins"}; }

std::vector<Flag> answer_flags() {
  return {misere_flag(),
          {"--moves", "N|all", "How many moves to list (default: 10; all: up to 10^6)"},
          {"--explain", "", "Show the working"},
          {"--value", "", "Find the Grundy value, even at a cost"},
          {"--count", "", "Count the winning moves, even at a cost"},
          {"--method", "auto|search", "With search, use no shortcut"}};
}

Options read_options(const Arguments& arguments, Console& console) {
  Options options;
  options.moves = arguments.value("--moves") == "all"
                      ? Options::all
                      : arguments.count("--moves", Options::all).value_or(options.moves);
  options.misere = arguments.has("--misere");
  options.value = arguments.has("--value");
  options.count = arguments.has("--count");
  options.explain = arguments.has("--explain");
  const std::string method = arguments.value("--method").value_or("auto");
  if (method != "auto" && method != "search") refuse_value("--method", method, "auto or search");
  options.search = method == "search";
  options.language = read_language(arguments);
  options.limits.seconds = arguments.seconds("--time").value_or(options.limits.seconds);
  options.limits.megabytes = arguments.count("--memory", INT32_MAX).value_or(0);
  options.limits.progress = [&console](std::string_view status) { console.progress(status); };
  options.note = [&console](std::string_view remark) { console.note(remark); };
  return options;
}

Limits limits_of_long_work(const Arguments& arguments, const Options& options) {
  Limits limits = options.limits;
  if (!arguments.has("--time")) limits.seconds = 0;
  limits.cancelled = Interruption::is_asked;
  return limits;
}

std::pair<std::string, std::string> split_verdicts(const std::string& words) {
  const std::size_t comma = words.find(',');
  if (std::ranges::count(words, ',') != 1 || comma == 0 || comma + 1 == words.size()) {
    throw InputError("--verdicts takes a word for a win and one for a loss, as in First,Second");
  }
  return {words.substr(0, comma), words.substr(comma + 1)};
}

std::size_t read_threads(const Arguments& arguments) {
  const auto threads = arguments.count("--threads", 1024);
  if (threads == 0U) throw InputError("--threads must be at least 1");
  return threads.value_or(0);
}

std::string read_path(const Arguments& arguments, const std::string& flag) {
  const auto path = arguments.value(flag);
  if (path == "" || path == "-") refuse_value(flag, *path, "the name of a file");
  return path.value_or("");
}

}  // namespace lastmove::cli
