// A whole C++17 program that answers a judge's input by a formula.
#pragma once

#include "explore/family/explorer.hpp"
#include "language/tree.hpp"
#include "lastmove/lastmove.hpp"
#include "notation/case_template.hpp"
#include "notation/output_template.hpp"

namespace lastmove::contest {

/// Throws InputError unless the template gives each variable that has more than one value.
notation::CaseShape shape_for(std::string_view read, const explore::Space& space);

/// Tries the rule on numbers up to 10^18, and throws InputError if a loop or a recursion in it
/// makes one that the program could not hold.
void require_narrow_loops(const language::Tree& rule, explore::Explorer& explorer);

/// `rule` is a condition for a loss, or a value. Each sentence of `about` becomes a comment.
std::string write_solution(const language::Tree& rule, const explore::Space& space,
                           const Layout& layout, const notation::OutputTemplate& output,
                           std::span<const std::string> about);

}  // namespace lastmove::contest
