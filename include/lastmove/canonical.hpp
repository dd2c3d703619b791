// The simplest game that plays as a position does in every misère sum. See docs/misere.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lastmove/options.hpp"

namespace lastmove {

/// Whatever a limit kept from being found is not set.
struct CanonicalForm {
  std::optional<std::string> form;
  std::optional<std::uint32_t> birthday;  ///< The length of the longest play in the form.
  std::optional<std::uint32_t> misere_value;
  bool compares = false;                     ///< Whether there was a second position.
  std::optional<bool> equal;                 ///< To that one, in every misère sum.
  std::optional<std::string> distinguisher;  ///< A position beside which their winners differ.
  std::optional<std::string> stopped;        ///< Set if time or memory ran out.
  std::optional<Cause> cause;                ///< Of that stop.
};

/// Throws InputError for a position with cycles. Cost: it visits every position that can be
/// reached, and forms may grow exponentially with the length of play.
CanonicalForm canonical_form(std::string_view position,
                             const std::optional<std::string>& versus = {},
                             const Options& options = {});

/// As one line of JSON, as the command prints it.
std::string to_json(const CanonicalForm& found);

}  // namespace lastmove
