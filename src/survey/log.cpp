#include "survey/log.hpp"

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/encoding.hpp"
#include "io/line_reader.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::survey {
namespace {

constexpr int log_version = 1;

// Whether this is what a run leaves that is killed while it writes a line.
bool is_cut_off(std::string_view line) {
  constexpr std::string_view opening = R"({"rules":")";
  return !line.empty() && line.starts_with(opening.substr(0, line.size())) &&
         !nlohmann::json::accept(line);
}

bool says_nothing(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  return first == std::string_view::npos || line[first] == '#';
}

}  // namespace

std::string log_line(const Question& question, std::string_view json) {
  json.remove_suffix(1);
  return fmt::format(R"({},"survey":{{"version":{},"command":"{}","to":"{}"}}}})", json,
                     log_version, question.command, question.to);
}

Log::Log(const std::string& path, const Question& question, Notes& notes) : file_(path) {
  std::string text = file_.read(0, file_.size());
  if (io::wide_encoding(text)) {
    throw InputError(file_.name() + " is in UTF-16 or UTF-32: save it as UTF-8 to add to it");
  }
  const std::size_t last_line = text.find_last_of("\r\n") + 1;
  const bool cut_off = is_cut_off(std::string_view(text).substr(last_line));
  if (cut_off) text.resize(last_line);

  std::istringstream stream(text);
  io::LineReader lines(stream);
  while (const auto line = lines.next()) {
    if (!says_nothing(*line)) read_line(*line, lines.number(), question);
  }
  if (cut_off) {
    notes.say(file_.name() + " ends in a line that was cut off, which is dropped");
    file_.cut(text.size());
  }
  if (!text.empty() && text.back() != '\n') file_.append("\n");
}

void Log::read_line(std::string_view line, std::size_t number, const Question& question) {
  const auto refuse = [&](std::string_view fault) {
    return InputError(fmt::format("{} {}. It is left as it was", file_.name(), fault), number);
  };
  try {
    const auto json = nlohmann::json::parse(line);
    const nlohmann::json& survey = json.at("survey");
    if (survey.at("version") != log_version) throw refuse("needs a newer lastmove");
    if (survey.at("command") != question.command) throw refuse("holds another kind of survey");
    const std::string digits = survey.at("to");
    std::uint64_t to = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), to);
    const bool went_as_far = to >= question.to && !json.contains("stopped");
    if (json.at(std::string(question.is_final)) == true || went_as_far) {
      settled_.insert(json.at("rules").get<std::string>());
    }
  } catch (const nlohmann::json::exception&) {
    throw refuse("has a line that no survey wrote: remove it, or name another file");
  }
}

}  // namespace lastmove::survey
