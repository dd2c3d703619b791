#include "site.hpp"

#include <microhttpd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <thread>

#include "commands/request/request.hpp"
#include "page.hpp"
#include "watchdog.hpp"

namespace lastmove::server {
namespace {

constexpr std::size_t longest_body = 64 << 10;
constexpr std::size_t longest_headers = 32 << 10;
// The library keeps a second copy of cookies, and its buffers, in the same pool.
constexpr std::size_t room_for_headers = 8 * longest_headers;
constexpr unsigned most_connections = 512;
constexpr unsigned most_from_one_address = 256;  // a class may share one
constexpr unsigned idle_seconds = 10;

constexpr std::array<std::pair<const char*, const char*>, 5> headers_of_every_reply{
    {{"Content-Security-Policy",
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
      "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
      "require-trusted-types-for 'script'"},
     {"Cross-Origin-Resource-Policy", "same-origin"},
     {"X-Content-Type-Options", "nosniff"},
     {"Referrer-Policy", "same-origin"},
     {"Cache-Control", "no-cache"}}};

struct Site {
  const host::Listener& listener;
  Workers& workers;
  Watchdog watchdog;
};

struct Request {
  std::string body;
  std::atomic<std::size_t>* unsent = nullptr;  // counts its reply for as long as it lives
  std::size_t reply_bytes = 0;

  ~Request() {
    if (unsent != nullptr) *unsent -= reply_bytes;
  }
};

// Slow readers must not make the server hold many large replies at once.
Reply if_there_is_room(Reply reply, Request& request) {
  constexpr std::size_t small = 256 << 10;
  constexpr std::size_t most_unsent = 128 << 20;
  static std::atomic<std::size_t> unsent = 0;
  if (reply.body.size() <= small) return reply;
  if (unsent > most_unsent) return refusal(503, too_busy(), request::language_of(request.body));
  request.unsent = &unsent;
  unsent += request.reply_bytes = reply.body.size();
  return reply;
}

int socket_of(MHD_Connection* connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

Reply too_large() {
  return refusal(413, msg("a request may be at most 64 KB").due_to(Cause::limit));
}

// What the headers alone settle.
std::optional<Reply> objection(const Site& site, MHD_Connection* connection) {
  const auto header = [&](const char* name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
  };
  if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
      longest_headers)
    return refusal(431, msg("the headers may be at most 32 KB").due_to(Cause::limit));
  const char* host = header("Host");
  if (host == nullptr || !site.listener.answers_to(host))
    return refusal(403,
                   msg("the Host header names another machine: use the address that serve printed")
                       .due_to(Cause::forbidden));
  if (const char* origin = header("Origin");
      origin != nullptr && origin != "http://" + std::string(host))
    return refusal(
        403, msg("requests from the pages of other sites are refused").due_to(Cause::forbidden));
  if (const char* length = header("Content-Length");
      length && std::strtoull(length, nullptr, 10) > longest_body) {
    return too_large();
  }
  return std::nullopt;
}

Reply route(Site& site, const std::string& path, std::string_view method, const Request& request,
            int client) {
  if (path.starts_with("/api/") || path.starts_with("/page/")) {
    if (method != "POST") return refusal(405, msg("this takes a POST, with a JSON object"));
    return site.workers.answer(path, request.body, client);
  }
  const auto file = page_file(path);
  if (!file) return refusal(404, msg("there is no such page"));
  return method == "GET" || method == "HEAD" ? *file : refusal(405, msg("this takes a GET"));
}

MHD_Result send_reply(MHD_Connection* connection, Reply reply) {
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
      MHD_create_response_from_buffer(reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response);
  if (!response) return MHD_NO;
  MHD_add_response_header(response.get(), "Content-Type", reply.type);
  for (const auto& [name, value] : headers_of_every_reply)
    MHD_add_response_header(response.get(), name, value);
  return MHD_queue_response(connection, reply.status, response.get());
}

// The library calls this after the headers, for each piece of the body, and then once more.
MHD_Result on_request(void* owner, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* piece, std::size_t* piece_size,
                      void** state) try {
  Site& site = *static_cast<Site*>(owner);
  if (*state == nullptr) {
    if (const auto refused = objection(site, connection)) return send_reply(connection, *refused);
    *state = new Request;
    return MHD_YES;
  }
  Request& request = *static_cast<Request*>(*state);
  const bool fits = request.body.size() <= longest_body;
  if (const std::size_t size = std::exchange(*piece_size, 0); size > 0) {
    if (fits) request.body.append(piece, size);
    return MHD_YES;
  }
  const int client = socket_of(connection);
  site.watchdog.stop(client);
  Reply reply = fits ? route(site, path, method, request, client) : too_large();
  site.watchdog.start(client);
  // Setting the timeout anew restarts it, so that the time at work does not count as idle.
  MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
  MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, idle_seconds);
  return send_reply(connection, if_there_is_room(std::move(reply), request));
} catch (const std::exception& error) {
  std::fprintf(stderr, "lastmove: a request failed: %s\n", error.what());
  return MHD_NO;
}

void on_request_end(void* owner, MHD_Connection* connection, void** state,
                    MHD_RequestTerminationCode /*why*/) {
  delete static_cast<Request*>(std::exchange(*state, nullptr));
  static_cast<Site*>(owner)->watchdog.start(socket_of(connection));
}

void on_connection(void* owner, MHD_Connection* connection, void** /*state*/,
                   MHD_ConnectionNotificationCode event) {
  Watchdog& watchdog = static_cast<Site*>(owner)->watchdog;
  if (event == MHD_CONNECTION_NOTIFY_STARTED) return watchdog.start(socket_of(connection));
  watchdog.stop(socket_of(connection));
}

}  // namespace

void serve(const host::Listener& listener, Workers& workers) {
  Site site{listener, workers};
  // clang-format off
  const MHD_Daemon* daemon = MHD_start_daemon(
      MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC,
      0, nullptr, nullptr, on_request, &site,
      MHD_OPTION_LISTEN_SOCKET, listener.socket(),
      MHD_OPTION_NOTIFY_COMPLETED, on_request_end, &site,
      MHD_OPTION_NOTIFY_CONNECTION, on_connection, &site,
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, room_for_headers,
      MHD_OPTION_CONNECTION_LIMIT, most_connections,
      MHD_OPTION_PER_IP_CONNECTION_LIMIT, most_from_one_address,
      MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
      MHD_OPTION_END);
  // clang-format on
  if (daemon == nullptr) throw SystemError(msg("the server could not start"), errno);
  for (;; std::this_thread::sleep_for(std::chrono::seconds(1))) site.watchdog.cut_off_the_late();
}

}  // namespace lastmove::server
