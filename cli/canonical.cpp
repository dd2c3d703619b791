#include "app/api/canonical.hpp"

#include "app/report/text.hpp"
#include "base/json.hpp"
#include "command.hpp"

namespace lastmove::cli {
namespace {

std::string canonical_json(const api::Canonical& found, bool compares) {
  return json_object([&](JsonWriter& json) {
    json.field("form", found.form)
        .field("birthday", found.birthday)
        .field("misere_value", Decimal{found.misere_value});
    if (compares) json.field("equal", found.equal).field("distinguisher", found.distinguisher);
    json.stop_of(found);
  });
}

std::string canonical_text(const api::Canonical& found, report::TextStyle style) {
  report::TextReport page(style);
  page.field(phrase("Form"), found.form.value_or(page.say(msg("unknown"))));
  if (found.birthday)
    page.line(msg("Its birthday is {}, and its misère value is {}.", *found.birthday,
                  *found.misere_value));
  if (found.equal)
    page.line(*found.equal ? msg("The two are equal in every misère sum.")
                           : msg("The two are not equal."));
  if (found.distinguisher)
    page.line(msg("In misère play they have different winners beside: {}", *found.distinguisher));
  return page.finish();
}

ExitCode run_canonical(const Arguments& arguments, Console& console) {
  if (arguments.words.empty())
    throw BadInput(msg("canonical needs a position, as in 'canonical kayles 5'"));
  const api::Canonical found = api::canonical_form(arguments.joined(), arguments.value("--versus"),
                                                   read_options(arguments, console));
  console.print(arguments.has("--json") ? canonical_json(found, arguments.has("--versus")) + '\n'
                                        : canonical_text(found, console.style()));
  if (found.stopped) console.note(*found.stopped);
  return found.stopped ? out_of_reach : answered;
}

}  // namespace

Command canonical_command() {
  return {
      "canonical",
      "POSITION",
      phrase("Give the misère canonical form of a position"),
      {phrase("That is the simplest game that can stand in for it in every sum, when the last move "
              "loses.")},
      "  lastmove canonical kayles 5\n"
      "  lastmove canonical nim 2 2 --versus 'nim 0'",
      {{"versus", "POSITION", phrase("Say whether the two are equal, or what tells them apart")}},
      run_canonical};
}

}  // namespace lastmove::cli
