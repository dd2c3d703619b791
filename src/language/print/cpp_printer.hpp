// A formula as C++17. It is written with the types `Int` and `List`, and the functions of
// contest/helpers.cpp.
#pragma once

#include "language/print/bounds.hpp"

namespace lastmove::language {

/// The name of a variable in C++, where it can meet no keyword or macro.
std::string cpp_name(const std::string& name);

/// Members of a struct that has the variables: a function with this name, and what that needs.
std::string to_cpp(const Tree& tree, std::string_view name, const BoundsOf& bounds);

}  // namespace lastmove::language
