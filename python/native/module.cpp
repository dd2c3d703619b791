// The public C++ interface, for the Python package. Results cross as the JSON of the commands, so
// that both say the same; only values cross as memory.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <sstream>
#include <system_error>

#include "app/api/batch.hpp"
#include "app/api/call.hpp"
#include "app/report/json.hpp"
#include "call.hpp"

namespace lastmove::python {
namespace {

using Text = const OsText&;

// What a Python buffer needs to point to.
struct Values {
  ValueBuffer buffer;
  Py_ssize_t size = static_cast<Py_ssize_t>(buffer.size);
  Py_ssize_t width = static_cast<Py_ssize_t>(buffer.width);
};

int lend_values(PyObject* self, Py_buffer* view, int flags) {
  Values& values = *nb::inst_ptr<Values>(self);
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

void add_positions(nb::module_& module) {
  module.def("answer", [](Text position, bool legal, nb::handle settings) {
    Call call(settings);
    return call.run([&] {
      return to_json(legal ? call.solver().moves(position, call.options())
                           : call.solver().solve(position, call.options()));
    });
  });
  module.def("games", [](nb::handle settings) {
    std::vector<std::tuple<std::string, std::string, std::string, std::string>> games;
    for (const GameSummary& game : list_games(Call(settings).options().language))
      games.emplace_back(game.name, game.rules, game.example, game.reach);
    return games;
  });
}

void add_contests(nb::module_& module) {
  module.def("judge", [](const nb::bytes& input, nb::handle settings) {
    Call call(settings);
    std::istringstream file(std::string(input.c_str(), input.size()));
    return call.run([&] { return report::to_json(judge(file, call.options())); });
  });
  module.def("batch", [](const nb::bytes& input, Text game, Text layout, Text read, Text print,
                         Text win, Text lose, Text draw, nb::handle settings) {
    Call call(settings);
    std::istringstream file(std::string(input.c_str(), input.size()));
    return call.run([&] {
      std::vector<std::string> lines;
      const auto keep = [&](const BatchResult& result) {
        if (call.options().limits.cancelled()) throw OutOfReach(msg("the work was interrupted"));
        lines.push_back(result.error ? error_json(*result.error) : to_json(result.answer));
        lines.push_back(result.printed);
      };
      try {
        Layout form = layout.empty() ? Layout() : api::read_layout({"layout", layout});
        form.game = game;
        form.read = read;
        form.print = print;
        form.verdicts = {win, lose, draw};
        call.solver().batch(file, form, keep, call.options());
      } catch (const OutOfReach&) {
        lines.clear();  // the interruption is raised instead
      }
      return lines;
    });
  });
  module.def("losing", [](Text game, Text to, nb::handle settings) {
    Call call(settings);
    return call.run([&] {
      api::Call inner(call.options());
      Cache cache;
      Budget memory = inner.budget();
      Budget::Reservation held(memory, 0);
      JsonWriter json;
      json.open('{').key("starts").open('[');
      const auto keep = [&](const LosingStart& start) {
        held.grow(400 + 4 * start.position.size());  // as Python will hold it
        json.value(start.heaps);
        return true;
      };
      Coverage end;
      try {
        inner.record_stop(end, api::list_losing(game, to, keep, inner, cache));
      } catch (...) {
        rethrow_in(call.options().language);
      }
      return json.close(']').stop_of(end).close('}').take();
    });
  });
}

template <auto Compute>
std::pair<std::string, Values> compute_values(Text rules, std::uint64_t from, std::uint64_t to,
                                              std::size_t threads, Text checkpoint, bool misere,
                                              bool outcomes, nb::handle settings) {
  Call call(settings);
  const Options& options = call.options();
  return call.run([&] {
    const auto result =
        Compute(rules, to,
                {from, threads, checkpoint, options.limits, options.note, options.files,
                 options.games, options.language, options.encoding, misere, outcomes});
    return std::pair(to_json(result), Values{result.values});
  });
}

QuotientOptions quotient_options(const Options& options) {
  return {options.limits, options.note,     options.files,
          options.games,  options.language, options.encoding};
}

void add_heap_games(nb::module_& module) {
  static std::array<PyType_Slot, 2> slots{
      {{Py_bf_getbuffer, reinterpret_cast<void*>(lend_values)}, {}}};
  nb::class_<Values>(module, "Values", nb::type_slots(slots.data()))
      .def(nb::init<const Values&>())
      .def("__init__", [](Values* self, const nb::bytes& data, std::size_t width) {
        const auto copy =
            std::make_shared<std::vector<char>>(data.c_str(), data.c_str() + data.size());
        width = width == 2 ? 2 : 4;
        new (self) Values{{{copy, copy->data()}, data.size() / width, width}};
      });
  module.def("sequence", compute_values<compute_sequence>);
  module.def("period", compute_values<find_period>);
  module.def("quotient", [](Text rules, std::uint64_t to, nb::handle settings) {
    Call call(settings);
    return call.run([&] {
      const Quotient quotient = compute_quotient(rules, to, quotient_options(call.options()));
      return std::pair(to_json(quotient), to_certificate(quotient));
    });
  });
  module.def("verify", [](const nb::bytes& certificate, nb::handle settings) {
    Call call(settings);
    std::istringstream file(std::string(certificate.c_str(), certificate.size()));
    return call.run(
        [&] { return to_json(verify_certificate(file, quotient_options(call.options()))); });
  });
}

PositionFamily family_from(nb::handle family) {
  const nb::object where = family.attr("where");
  return {nb::cast<OsText>(family.attr("position")),
          nb::cast<std::vector<std::string>>(family.attr("ranges")),
          where.is_none() ? std::nullopt : std::optional(condition_from(where)),
          nb::cast<bool>(family.attr("unordered")), nb::cast<bool>(family.attr("distinct"))};
}

Claim claim_from(Text kind, nb::handle claim) {
  if (kind == "loses_if") return LosesIf{condition_from(claim)};
  if (kind == "value_is") return ValueIs{number_from(claim)};
  const auto text = [&](const char* name) { return nb::cast<std::string>(claim.attr(name)); };
  auto verdicts = nb::cast<std::vector<std::string>>(claim.attr("verdicts"));
  verdicts.resize(3);
  using enum Program::Expect;
  const auto command = nb::cast<std::vector<OsText>>(claim.attr("command"));
  return Program{{command.begin(), command.end()},
                 text("input"),
                 text("expect") == "value"   ? value
                 : text("expect") == "take"  ? take
                 : text("expect") == "count" ? count
                                             : outcome,
                 verdicts[0],
                 verdicts[1],
                 nb::cast<double>(claim.attr("time")),
                 verdicts[2]};
}

void add_families(nb::module_& module) {
  module.def("table", [](nb::handle members, nb::handle settings) {
    Call call(settings);
    const PositionFamily family = family_from(members);
    std::vector<std::string> rows;
    const auto keep = [&](const Row& row) { return !rows.emplace_back(to_json(row)).empty(); };
    const Coverage coverage =
        call.run([&] { return call.solver().table(family, keep, call.options()); });
    return std::tuple(std::move(rows), coverage.skipped, coverage.stopped,
                      coverage.cause ? std::optional(name(*coverage.cause)) : std::nullopt,
                      coverage.assumed);
  });
  module.def(
      "count",
      [](nb::handle members, std::uint64_t modulus, nb::handle sum, nb::handle settings) {
        Call call(settings);
        const PositionFamily family = family_from(members);
        const Counting counting{modulus,
                                sum.is_none() ? std::nullopt : std::optional(number_from(sum))};
        return call.run(
            [&] { return to_json(call.solver().count(family, counting, call.options())); });
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("guess", [](nb::handle members, nb::handle settings) {
    Call call(settings);
    const PositionFamily family = family_from(members);
    return call.run([&] { return to_json(call.solver().guess(family, call.options())); });
  });
  module.def("check", [](nb::handle members, Text kind, nb::handle claimed, std::uint64_t random,
                         std::uint64_t seed, nb::handle settings) {
    Call call(settings);
    const PositionFamily family = family_from(members);
    const Claim claim = claim_from(kind, claimed);
    const auto sampling = random == 0 ? std::nullopt : std::optional(Sampling{random, seed});
    return call.run(
        [&] { return to_json(call.solver().check(family, claim, sampling, call.options())); });
  });
}

}  // namespace
}  // namespace lastmove::python

NB_MODULE(_native, module) {  // NOLINT: the macro's own names and parameters
  using namespace lastmove::python;
  nb::register_exception_translator(translate_errors);
  module.attr("version") = lastmove::version();
  module.def("forget", Call::forget);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(Call::close));
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("after_in_child") = nb::cpp_function(Call::forget_other_threads));
  add_positions(module);
  add_contests(module);
  add_heap_games(module);
  add_families(module);
}
