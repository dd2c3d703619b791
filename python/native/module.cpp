// The commands, for the Python package. Results cross as their JSON, so that Python and the shell
// say the same; only sequences and tables cross as memory.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <system_error>

#include "app/report/packed_table.hpp"
#include "app/report/table_plot.hpp"
#include "python_console.hpp"

namespace lastmove::python {
namespace {

// What a Python buffer needs to point to.
struct LentValues {
  ValueBuffer buffer;
  Py_ssize_t size = static_cast<Py_ssize_t>(buffer.size);
  Py_ssize_t width = static_cast<Py_ssize_t>(buffer.width);
};

int lend_values(PyObject* self, Py_buffer* view, int flags) {
  LentValues& values = *nb::inst_ptr<LentValues>(self);
  void* data = values.size == 0 ? &values : const_cast<void*>(values.buffer.data.get());
  if (PyBuffer_FillInfo(view, self, data, values.size * values.width, /*readonly=*/1, flags) != 0)
    return -1;
  if (view->format == nullptr) return 0;  // it wants plain bytes
  view->format = const_cast<char*>(values.width == 2 ? "H" : "I");
  view->itemsize = values.width;
  if (view->shape != nullptr) view->shape = &values.size;
  if (view->strides != nullptr) view->strides = &values.width;
  return 0;
}

void translate_errors(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const nb::object type = nb::module_::import_("lastmove._errors").attr("InputError");
    PyErr_SetObject(type.ptr(),
                    type(error.what(), error.line(), error.column(), name(error.code())).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
  }
}

nb::bytes as_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }

std::tuple<std::string, LentValues, nb::list> run(std::string_view name, nb::handle call) {
  for (const commands::CommandGroup& group : commands::command_groups()) {
    for (const commands::Command& command : group.commands) {
      if (command.name != name) continue;
      PythonConsole console(call);
      console.run(command);
      nb::list columns;
      for (std::string& column : console.columns())
        columns.append(as_bytes(std::exchange(column, {})));
      return {console.output(), LentValues{console.values()}, columns};
    }
  }
  throw nb::key_error("no such command");
}

nb::bytes draw_sequence(const LentValues& values, const std::string& rules, std::uint64_t start) {
  return as_bytes(to_png(report::plot_values(rules, values.buffer, start)));
}

// It reads the fields of a `_packed.Packed`.
nb::bytes draw_table(nb::handle packed) {
  const auto is_set = [&](const char* name) { return nb::cast<bool>(packed.attr(name)); };
  const PositionFamily family{nb::cast<OsText>(packed.attr("family")),
                              nb::cast<std::vector<std::string>>(packed.attr("ranges"))};
  const Options options{.misere = is_set("misere"),
                        .value = is_set("has_values"),
                        .distance = is_set("has_distances")};
  report::TableHeading heading{family, options};
  const auto only = nb::cast<std::optional<std::string>>(packed.attr("only"));
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (only == name(outcome)) heading.only = outcome;
  }
  std::vector<std::string_view> columns;
  for (const nb::handle column : packed.attr("columns"))
    columns.emplace_back(nb::cast<nb::bytes>(column).c_str(), nb::len(column));
  Budget memory;
  report::TablePlot plot(heading, memory);
  report::PackedTable::replay(
      columns, [&](const Variables& member, const Result& result) { plot.add(member, result); });
  return as_bytes(to_png(plot.picture(is_set("is_stopped"))));
}

void add_values(nb::module_& module) {
  static std::array<PyType_Slot, 2> slots{
      {{Py_bf_getbuffer, reinterpret_cast<void*>(lend_values)}, {}}};
  nb::class_<LentValues>(module, "Values", nb::type_slots(slots.data()))
      .def(nb::init<const LentValues&>())
      .def("__init__", [](LentValues* self, const nb::bytes& data, std::size_t width) {
        const auto copy =
            std::make_shared<std::vector<char>>(data.c_str(), data.c_str() + data.size());
        width = width == 2 ? 2 : 4;
        new (self) LentValues{{{copy, copy->data()}, data.size() / width, width}};
      });
}

}  // namespace
}  // namespace lastmove::python

NB_MODULE(_native, module) {  // NOLINT: the macro's own names and parameters
  using namespace lastmove::python;
  nb::register_exception_translator(translate_errors);
  module.attr("version") = lastmove::version();
  module.def("run", run);
  module.def("draw_sequence", draw_sequence);
  module.def("draw_table", draw_table);
  module.def("forget", PythonConsole::forget);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(PythonConsole::close));
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("after_in_child") = nb::cpp_function(PythonConsole::forget_other_threads));
  add_values(module);
}
