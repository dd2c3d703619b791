#include "app/api/analyst.hpp"
#include "engines/misere/forms.hpp"

namespace lastmove {

CanonicalForm canonical_form(std::string_view position, const std::optional<std::string>& versus,
                             const Options& options) try {
  api::Call call(options);
  Cache cache;
  api::Analyst analyst(call, cache);
  Budget& budget = analyst.budget();
  const auto read = [&](std::string_view text) {
    Position parsed = call.position(notation::Scanner(text), budget);
    if (analyst.engine().has_cycles(parsed))
      throw BadInput(msg("a position with cycles has no canonical form"));
    return parsed;
  };
  CanonicalForm result{.compares = versus.has_value()};
  call.run(result, [&] {
    const Position first = read(position);
    const auto second = versus ? std::optional(read(*versus)) : std::nullopt;
    misere::Forms forms(budget);
    const Budget::Activity activity(budget, [&] { return msg("{} forms made", forms.size()); });
    const auto form = forms.of(first);
    result.birthday = forms.birthday(form);
    result.misere_value = forms.misere_value(form);
    result.form = form_text(form, forms);
    if (!second) return;
    const auto other = forms.of(*second);
    result.equal = form == other;
    if (form != other) result.distinguisher = as_position(distinguisher(form, other, forms), forms);
  });
  return result;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
