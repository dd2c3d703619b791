// Results as JSON, beside the public `to_json`.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "lastmove/lastmove.hpp"

namespace lastmove::report {

/// For an object that has other fields too.
void write_fields(const Answer& answer, JsonWriter& json);
void write_fields(const Row& row, JsonWriter& json);
void write_fields(const Sequence& sequence, JsonWriter& json);
void write_fields(const Period& period, JsonWriter& json);
void write_fields(const Quotient& quotient, JsonWriter& json);

std::string to_json(const Judgement& judgement);
std::string to_json(const std::vector<GameSummary>& games);

}  // namespace lastmove::report
