// What worker.js calls.
#include <emscripten.h>

#include <spawn.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "app/report/plot.hpp"
#include "commands/request/request.hpp"

// clang-format off
EM_JS(void, tell_progress, (const char* text, std::size_t size), {
  Module.onProgress(UTF8ToString(text, size));
});
EM_JS(void, tell_note, (const char* text, std::size_t size), {
  Module.onNote(UTF8ToString(text, size));
});
// clang-format on

// A browser starts no programs, and Emscripten leaves this out.
int posix_spawnp(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                 char* const*, char* const*) {
  return ENOSYS;
}

// Nor does it write pictures, whose library is left out. The option for one is not open to the
// page.
lastmove::report::PictureFile::PictureFile(std::string /*path*/, Language /*language*/) {
  std::abort();
}
void lastmove::report::PictureFile::write(const Picture& /*picture*/) const { std::abort(); }

/// The caller frees the JSON.
extern "C" char* respond(const char* path, const char* body, double seconds, int megabytes) {
  const lastmove::Limits limits{
      .seconds = seconds,
      .megabytes = static_cast<std::size_t>(megabytes),
      .progress = [](std::string_view text) { tell_progress(text.data(), text.size()); }};
  const auto response = lastmove::request::respond(
      path, body, limits, lastmove::commands::Source::page,
      [](std::string_view text) { tell_note(text.data(), text.size()); });
  return strdup(response.json.c_str());
}
