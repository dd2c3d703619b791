// One command from Python, and the way back into the interpreter while the GIL is released.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>
#include <string>
#include <vector>

#include "commands/command.hpp"

namespace lastmove::python {

namespace nb = nanobind;

/// A str as the bytes of a file's name, which need not be UTF-8.
struct OsText : std::string {};

class PythonConsole final : public commands::Console {
 public:
  /// It borrows a `_call.Call`.
  explicit PythonConsole(nb::handle call);
  ~PythonConsole() override;

  /// Does the work without the GIL. Ctrl-C stops it in good order, and is then raised.
  void run(const commands::Command& command);

  const std::string& output() const { return output_; }
  const ValueBuffer& values() const { return values_; }
  std::vector<std::string>& columns() { return columns_; }

  /// Frees what this thread's calls have proved.
  static void forget();

  /// In the child of a fork, where no other thread has survived.
  static void forget_other_threads();

  /// Stops other threads' calls, and waits for them. A thread that asks for the GIL while Python
  /// exits is ended on the spot, which C++ frames do not survive.
  static void close();

 private:
  struct Running {
    Running();
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();
  };
  using Clock = std::chrono::steady_clock;

  Options callers_options();
  commands::Arguments arguments_for(const commands::Command& command);
  bool is_interrupted();

  void write(std::string_view text) override;
  void obey_interruption() override;
  void offer_values(const ValueBuffer& values) override { values_ = values; }
  void offer_columns(std::vector<std::string>&& columns) override { columns_ = std::move(columns); }
  void read(const std::string& path, FunctionRef<void(std::istream&)> reader) override;
  Solver& solver() override { return *solver_; }

  nb::handle call_;
  bool keeps_solver_;
  std::unique_ptr<Solver> solver_;
  std::string input_;
  std::string output_;
  ValueBuffer values_;
  std::vector<std::string> columns_;
  Clock::time_point next_look_ = Clock::now();
  std::exception_ptr interruption_;
};

}  // namespace lastmove::python

template <>
struct nanobind::detail::type_caster<lastmove::python::OsText> {
  NB_TYPE_CASTER(lastmove::python::OsText, const_name("str"))  // NOLINT: the macro's own names

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    const object encoded =
        steal(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"));
    if (!encoded.is_valid()) {
      PyErr_Clear();
      return false;
    }
    value.assign(PyBytes_AsString(encoded.ptr()),
                 static_cast<std::size_t>(PyBytes_Size(encoded.ptr())));
    return true;
  }
};
