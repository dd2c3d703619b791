#include "verify/certificate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/line_reader.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::verify {
namespace {

using nlohmann::json;

json parse_json(std::istream& input) {
  std::string text;
  io::LineReader lines(input);
  while (const auto line = lines.next()) (text += *line) += '\n';
  const auto refuse_depth = [](int depth, json::parse_event_t, json&) {
    if (depth > 8) throw InputError("this is no certificate: its lists are nested too deeply");
    return true;
  };
  try {
    return json::parse(text, refuse_depth);
  } catch (const json::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    const auto line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1;
    if (before.size() + 1 >= text.size())
      throw InputError("the certificate ends too soon: it may have been cut off");
    throw InputError("this is not JSON, so it is no certificate", line,
                     io::character_count(before.substr(before.rfind('\n') + 1)) + 1);
  } catch (const json::exception&) {
    throw InputError("this is no certificate: it holds a number that is too large");
  }
}

const json& member(const json& file, const char* key, bool (json::*has_type)() const noexcept,
                   const char* type) {
  if (!file.contains(key) || !(file[key].*has_type)())
    throw InputError(fmt::format("the certificate needs \"{}\", as {}", key, type));
  return file[key];
}

std::size_t whole_number(const json& file, const char* key) {
  return member(file, key, &json::is_number_unsigned, "a whole number");
}

std::optional<std::size_t> number_or_null(const json& file, const char* key) {
  return file.contains(key) && file[key].is_null() ? std::nullopt
                                                   : std::optional(whole_number(file, key));
}

std::vector<std::size_t> whole_numbers(const json& list, const char* key) {
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), [](const json& entry) {
        return entry.is_number_unsigned();
      })) {
    throw InputError(fmt::format("the entries of \"{}\" must be whole numbers, in lists", key));
  }
  return list;
}

}  // namespace

Certificate read_certificate(std::istream& input) {
  const json file = parse_json(input);
  if (!file.is_object() || !file.contains("format") || file["format"] != Certificate::format) {
    throw InputError(
        "this is no certificate: make one with 'lastmove quotient RULES --certificate FILE'");
  }
  if (const std::size_t version = whole_number(file, "version"); version != Certificate::version) {
    throw InputError(
        fmt::format("the certificate has version {}, and this lastmove reads version {}", version,
                    Certificate::version));
  }
  const auto list = [&](const char* key) -> const json& {
    return member(file, key, &json::is_array, "a list");
  };
  Certificate certificate{
      .rules = member(file, "rules", &json::is_string, "text"),
      .complete = member(file, "complete", &json::is_boolean, "true or false"),
      .to = whole_number(file, "to"),
      .period = number_or_null(file, "period"),
      .preperiod = number_or_null(file, "preperiod"),
      .order = whole_number(file, "order"),
      .losing_elements = whole_numbers(list("losing_elements"), "losing_elements"),
      .heap_elements = whole_numbers(list("heap_elements"), "heap_elements")};
  for (const json& row : list("table")) certificate.table.push_back(whole_numbers(row, "table"));
  return certificate;
}

std::string certificate_text(const Certificate& certificate) {
  const auto or_null = [](const std::optional<std::size_t>& number) {
    return number ? std::to_string(*number) : "null";
  };
  std::string text = fmt::format(
      "{{\n"
      "  \"format\": \"{}\",\n  \"version\": {},\n  \"rules\": {},\n  \"complete\": {},\n  \"to\": "
      "{},\n"
      "  \"period\": {},\n  \"preperiod\": {},\n  \"order\": {},\n"
      "  \"losing_elements\": [{}],\n  \"heap_elements\": [{}],\n  \"table\": [",
      Certificate::format, Certificate::version,
      json(certificate.rules).dump(-1, ' ', false, json::error_handler_t::replace),
      certificate.complete, certificate.to, or_null(certificate.period),
      or_null(certificate.preperiod), certificate.order,
      fmt::join(certificate.losing_elements, ","), fmt::join(certificate.heap_elements, ","));
  for (const auto& row : certificate.table) text += fmt::format("\n    [{}],", fmt::join(row, ","));
  text.pop_back();
  return text + "\n  ]\n}\n";
}

}  // namespace lastmove::verify
