#include "commands/request/request.hpp"

#include <algorithm>
#include <array>

#include "app/report/json.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/request/routes.hpp"

namespace lastmove::request {

namespace {

using commands::Source;

class RequestConsole final : public commands::Console {
 public:
  std::string json;

 private:
  void write(std::string_view text) override { json += text; }
};

std::string run(const commands::Command& command, const commands::Arguments& arguments) {
  RequestConsole console;
  command.run(arguments, console);
  console.flush();
  console.json.pop_back();  // the end of the line
  return std::move(console.json);
}

// Just what the command prints with --json.
template <commands::Command (*Describe)()>
std::string json_route(const Fields& fields) {
  return run(Describe(), fields.arguments_of(Describe()));
}

// No request names a file. The page's worker finds the tests in this folder of the engine's memory.
std::string generate_route(const Fields& fields) {
  commands::Arguments arguments = fields.arguments_of(commands::generate_command());
  arguments.set(commands::option::out, "generated");
  return run(commands::generate_command(), arguments);
}

std::string words_route(const Fields& fields) {
  JsonWriter json;
  json.open('{').key("words").open('{');
  const auto language = static_cast<std::size_t>(fields.options().language);
  for (const auto& [key, translation] : languages()[language].by_key) json.field(key, translation);
  json.close('}').key("languages").open('{');
  // TRANSLATORS: the language's own name for itself.
  for (const Translations& each : languages())
    json.field(each.tag, msg("English").in(*language_named(each.tag)));
  return json.close('}').close('}').take();
}

struct Route {
  std::string_view path;
  std::string (*answer)(const Fields&);
  Source open_to = Source::stranger;
};

// Those under /api/ are a promise to users' programs. Those under /page/ are private to the page.
constexpr std::array routes{
    Route{"/api/solve", json_route<commands::solve_command>},
    Route{"/api/moves", json_route<commands::moves_command>},
    Route{"/page/words", words_route},
    Route{"/page/boards", boards_route},
    Route{"/page/reply", reply_route},
    Route{"/page/hints", hints_route},
    Route{"/page/why", why_route},
    Route{"/page/squares", squares_route},
    Route{"/page/review", review_route},
    Route{"/page/chart", chart_route},
    Route{"/page/graph", graph_route},
    Route{"/page/table", json_route<commands::table_command>, Source::page},
    Route{"/page/solve", json_route<commands::solve_command>, Source::page},
    Route{"/page/guess", json_route<commands::guess_command>, Source::page},
    Route{"/page/check", json_route<commands::check_command>, Source::page},
    Route{"/page/export", json_route<commands::export_command>, Source::page},
    Route{"/page/generate", generate_route, Source::page},
    Route{"/page/prove", prove_route, Source::page},
    Route{"/page/trace", trace_route, Source::page},
    Route{"/page/sample", sample_route, Source::page}};

}  // namespace

Language language_of(std::string_view body) try {
  return Fields(body, {}).options().language;
} catch (const InputError&) {
  return Language::english;
}

Response respond(std::string_view path, std::string_view body, const Limits& limits, Source source,
                 const Listener& note) {
  const auto refusal = [&](int status, const Message& why, std::size_t line = 0,
                           std::size_t column = 0) {
    return Response{status, error_json(BadInput(why, line, column, language_of(body)))};
  };
  const auto route = std::ranges::find(routes, path, &Route::path);
  if (route == routes.end() || source > route->open_to)
    return refusal(404,
                   msg("there is no route {}: post to /api/solve or /api/moves", printable(path)));
  // An illegal move is part of playing, and a browser would log any other status as a fault.
  const bool is_for_the_page = path.starts_with("/page/");
  try {
    return {200, route->answer(Fields(body, {.limits = limits, .note = note}, source))};
  } catch (const OutOfReach& stop) {
    return refusal(is_for_the_page ? 200 : 503, stop.why());
  } catch (const InputError& error) {
    return refusal(is_for_the_page ? 200 : 400, why(error), error.line(), error.column());
  }
}

}  // namespace lastmove::request
