#include "command.hpp"

#include <algorithm>
#include <cstdlib>

#include "interruption.hpp"

namespace lastmove::cli {
namespace {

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
  if (name != "en" && name != "zh") arguments.refuse("--lang", "en or zh");
  return name == "zh" ? Language::chinese : Language::english;
}

}  // namespace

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
  if (method != "auto" && method != "search") arguments.refuse("--method", "auto or search");
  options.search = method == "search";
  options.language = read_language(arguments);
  options.limits.seconds = arguments.seconds("--time");
  options.limits.megabytes = arguments.count("--memory", INT32_MAX).value_or(0);
  options.limits.progress = [&console](std::string_view status) { console.progress(status); };
  options.note = [&console](std::string_view remark) { console.note(remark); };
  return options;
}

Limits limits_of_long_work(const Options& options) {
  Limits limits = options.limits;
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
  if (path == "" || path == "-") arguments.refuse(flag, "the name of a file");
  return path.value_or("");
}

}  // namespace lastmove::cli
