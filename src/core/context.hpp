#pragma once

#include "core/budget.hpp"
#include "core/cache.hpp"

namespace lastmove {

/// What a method has to work with.
struct Context {
  Budget& budget;
  Cache& cache;
};

}  // namespace lastmove
