#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "commands/command.hpp"
#include "commands/request/request.hpp"
#include "lastmove/lastmove.hpp"

namespace lastmove::request {

/// The body of a request. Whatever is missing or of the wrong type throws InputError.
class Fields {
 public:
  /// `usual` has the limits, and what else the body cannot set.
  Fields(std::string_view body, Options usual,
         commands::Source source = commands::Source::stranger);

  std::string text(const char* key) const;
  // These may be left out, or null.
  /// A string, or a number as it was written.
  std::optional<std::string> typed(const std::string& key) const;
  std::vector<std::string> texts(const char* key) const;

  /// With those of the options that the body has.
  commands::Arguments arguments(const commands::OptionSet& options) const;
  /// With the "position", any "ranges", and the command's options.
  commands::Arguments arguments_of(const commands::Command& command) const;
  /// With "lang" and "misere".
  Options options() const;
  commands::Source source() const { return source_; }

 private:
  const nlohmann::json& at(std::string_view key) const;

  nlohmann::json json_;
  Options usual_;
  commands::Source source_;
};

// The routes that are private to the page, and may change with it. web/src/types.js describes what
// each returns.

// These replay the "moves" of a match from its "position": the server remembers nothing.
std::string boards_route(const Fields& fields);
std::string reply_route(const Fields& fields);
std::string hints_route(const Fields& fields);
std::string why_route(const Fields& fields);
std::string squares_route(const Fields& fields);
std::string review_route(const Fields& fields);

std::string chart_route(const Fields& fields);
std::string graph_route(const Fields& fields);

// These serve the workbench.
std::string prove_route(const Fields& fields);
std::string trace_route(const Fields& fields);
std::string sample_route(const Fields& fields);

}  // namespace lastmove::request
