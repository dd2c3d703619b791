// Instructions as code for the processor at hand.
#pragma once

#include <memory>

#include "language/run/code.hpp"

namespace lastmove::language {

class Machine;

class NativeCode {
 public:
  /// Null on any processor but x86-64, or if the system lets no program write code.
  static std::unique_ptr<NativeCode> of(const Code& code);

  virtual ~NativeCode() = default;

  /// As Machine::interpret.
  virtual std::size_t run(std::size_t start, LuaWord* registers, Machine& machine) const = 0;

 protected:
  using Helper = bool (*)(Machine*, std::size_t);
  /// Performs the instruction at a place, and returns false to stop.
  static Helper interpreter();
};

}  // namespace lastmove::language
