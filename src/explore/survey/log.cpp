#include "explore/survey/log.hpp"

#include <charconv>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "base/integer.hpp"
#include "host/encoding.hpp"
#include "host/line_reader.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::survey {
namespace {

constexpr int log_version = 1;

// No survey writes a line near this long, and as JSON one takes many times its size.
constexpr std::size_t longest_line = 1 << 22;

// The first bytes of a file, as a stream.
class JournalStart : public std::streambuf {
 public:
  JournalStart(const host::Journal& file, std::uint64_t size) : file_(file), size_(size) {}

 private:
  int_type underflow() override {
    piece_ = file_.read(offset_, std::min<std::size_t>(clamped_size(size_ - offset_), 1 << 16));
    offset_ += piece_.size();
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_[0]);
  }

  const host::Journal& file_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::string piece_;
};

// What follows the last line ending.
std::string unended_line(const host::Journal& file) {
  const std::string end =
      file.read(file.size() - std::min<std::uint64_t>(file.size(), longest_line), longest_line);
  return end.substr(end.find_last_of("\r\n") + 1);
}

// Whether this is what a run leaves that is killed while it writes a line.
bool is_cut_off(std::string_view line) {
  constexpr std::string_view opening = R"({"rules":")";
  return !line.empty() && line.starts_with(opening.substr(0, line.size())) &&
         !nlohmann::json::accept(line);
}

bool is_blank_or_comment(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  return first == std::string_view::npos || line[first] == '#';
}

std::uint64_t number_in(const nlohmann::json& object, const char* key) {
  const std::string digits = object.at(key);
  std::uint64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace

void write_question(const Question& question, JsonWriter& json, const Progress* progress) {
  json.key("survey").open('{').field("version", log_version).field("command", question.command);
  json.field("to", Decimal{question.to});
  if (progress != nullptr) {
    json.field("longest_of", question.longest_of).field("matches", Decimal{progress->matches});
    json.field("games", Decimal{progress->games}).field("proved", Decimal{progress->proved});
  }
  json.close('}');
}

Log::Log(const std::string& path, const Question& question, Notes& notes, Budget& budget)
    : file_(path) {
  if (const std::string_view marked = host::marked_encoding(file_.read(0, 4));
      !marked.empty() && marked != "UTF-8") {
    throw BadInput(msg("{} is in UTF-16 or UTF-32: save it as UTF-8 to add to it", file_.name())
                       .due_to(Cause::file));
  }
  const std::string last = unended_line(file_);
  const std::uint64_t kept = file_.size() - (is_cut_off(last) ? last.size() : 0);

  JournalStart bytes(file_, kept);
  std::istream stream(&bytes);
  for (host::LineReader lines(stream, budget); const auto line = lines.next();) {
    budget.require_memory(
        static_cast<double>(160 * settled_.size() + 20 * std::min(line->size(), longest_line)));
    if (!is_blank_or_comment(*line)) read_line(*line, lines.number(), question);
  }
  if (kept < file_.size()) {
    notes.say(msg("{} ends in a line that was cut off, which is dropped", file_.name()));
    file_.cut(kept);
  }
  if (kept > 0 && file_.read(kept - 1, 1) != "\n") file_.append("\n");
}

void Log::read_line(std::string_view line, std::size_t number, const Question& question) {
  const auto refuse = [&](const Message& fault) {
    return BadInput(msg("{} {}. It is left as it was", file_.name(), fault).due_to(Cause::file),
                    number);
  };
  try {
    const auto json = nlohmann::json::parse(line.substr(0, longest_line));
    const nlohmann::json& survey = json.at("survey");
    if (survey.at("version").get<double>() != log_version)
      throw refuse(msg("needs a newer lastmove"));
    const std::uint64_t to = number_in(survey, "to");
    if (survey.at("command") != question.command ||
        json.contains("outcomes") != question.outcomes ||
        survey.value("longest_of", "") != question.longest_of ||
        (!question.longest_of.empty() && to != question.to))
      throw refuse(msg("holds another kind of survey"));
    if (!question.longest_of.empty()) {
      progress_ = {number_in(survey, "matches"), number_in(survey, "games"),
                   number_in(survey, "proved")};
      if (json.at("proved") != true) return;
      const Repetition found{number_in(json, "period"), number_in(json, "preperiod"),
                             number_in(json, "saltus")};
      leaders_.push_back({.rules = json.at("rules"),
                          .proved = found,
                          .computed = number_in(json, "computed"),
                          .outcomes = json.contains("outcomes")});
    }
    const bool went_as_far = to >= question.to && !json.contains("stopped");
    if (json.at(std::string(question.is_final)) == true || went_as_far) {
      settled_.insert(json.at("rules").get<std::string>());
    }
  } catch (const nlohmann::json::exception&) {
    throw refuse(msg("has a line that no survey wrote: remove it, or name another file"));
  }
}

}  // namespace lastmove::survey
