#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

// Runs a script beside a server of its own, at $url. `solve` posts a position, and `status` prints
// the status of any request.
std::string beside(const std::string& server, const std::string& script) {
  return shell("cd \"$(dirname \"$0\")\"; exec 3< <(exec " + server + R"sh()
      server=$!
      trap 'kill $server $(jobs -p)' EXIT
      read -r url <&3
      port=${url##*:} port=${port%/}
      curl() { command curl --silent --noproxy '*' "$@"; }
      solve() { curl "${url}api/solve" --data "{\"position\": \"$1\"}"; }
      status() { curl --output /dev/null --write-out '%{http_code} ' "$@"; }
      workers() { cat /proc/$server/task/*/children 2> /dev/null | wc -w; }
      await_workers() { until (($(workers) == $1)); do sleep 0.1; done; }
      )sh" + script)
      .out;
}

std::string with_server(const std::string& flags, const std::string& script) {
  return beside("lastmove serve --port 0 --time 0 " + flags, script);
}

// A shell command answers each request, in the place of lastmove.
std::string with_worker(const std::string& seconds, const std::string& worker,
                        const std::string& script) {
  return beside("lastmove-serve 127.0.0.1 0 text en " + seconds + " sh -c '" + worker + "'",
                script);
}

TEST(Serve, GivesThePageAndAnswers) {
  const std::string out =
      with_server("", R"sh(echo "$url"; curl --include "$url"; solve 'nim 3 4 5')sh");
  EXPECT_THAT(out, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_THAT(out, HasSubstr("Content-Security-Policy: default-src 'none'; script-src 'self';"));
  EXPECT_THAT(out, HasSubstr(read_file("web/src/index.html")));
  EXPECT_THAT(out, testing::EndsWith(shell("lastmove solve nim 3 4 5 --json").out));
}

TEST(Serve, AnswersOnlyToItsOwnNamesAndPages) {
  EXPECT_EQ(with_server("", R"sh(
      for host in "localhost:$port" LOCALHOST "[::1]:$port" games.example localhost.example 192.0.2.1 ''; do
        status "$url" --header "Host: $host"
      done
      for origin in "${url%/}" http://games.example http://127.0.0.1:1 null; do
        status "${url}api/solve" --header "Origin: $origin" --data '{"position": "nim 1"}'
      done)sh"),
            "200 200 200 403 403 403 403 200 403 403 403 ");
}

TEST(Serve, OpenedToAClassItAnswersToAnyNumberButNoOtherName) {
  EXPECT_EQ(with_server("--host 0.0.0.0", R"sh(
      for host in "192.0.2.1:$port" "$HOSTNAME" games.example; do status "$url" --header "Host: $host"; done)sh"),
            "200 200 403 ");
}

TEST(Serve, RefusesWhatIsTooLargeOrNotThere) {
  EXPECT_EQ(with_server("", R"sh(
      printf '%100000s' '' > large
      status "${url}api/solve" --data-binary @large
      status "${url}api/solve" --data-binary @large --header 'Transfer-Encoding: chunked'
      status "$url" --header "Padding: $(tr ' ' x < large | head -c 50000)"
      status "${url}api/solve"
      status "${url}api/other" --data '{}'
      status "${url}../large" --path-as-is
      status "${url}api/solve" --data '{"position": "geography large"}'
      status "$url")sh"),
            "413 413 431 405 404 404 400 200 ");
}

TEST(Serve, WorkPastItsLimitsIsUnknown) {
  EXPECT_THAT(with_server("--time 0.05", "solve 'cram 9x9'"), HasSubstr("time limit"));
  EXPECT_THAT(with_server("--memory 1", "solve 'grundy 10^7'"), HasSubstr("memory limit"));
}

TEST(Serve, ASlowRequestHoldsUpNoOtherAndEndsWithItsClient) {
  const std::string out = with_server("", R"sh(
      env curl --silent --noproxy '*' "${url}api/solve" --data '{"position": "cram 9x9"}' &
      await_workers 1
      solve 'nim 1'
      await_workers 1
      echo "running: $(workers)"
      kill $!
      await_workers 0
      echo "running: $(workers)")sh");
  EXPECT_THAT(out, testing::StartsWith(R"({"position":"nim 1")"));
  EXPECT_THAT(out, testing::EndsWith("running: 1\nrunning: 0\n"));
}

TEST(Serve, TurnsAwayAFifthSlowRequest) {
  EXPECT_THAT(with_server("", R"sh(
      for _ in {1..5}; do
        env curl --silent --noproxy '*' "${url}api/solve" --data '{"position": "cram 9x9"}' &
        clients+=($!)
      done
      wait -n "${clients[@]}"
      kill "${clients[@]}"
      await_workers 0)sh"),
              HasSubstr("busy"));
}

TEST(Serve, HoldsOnlySoManyRepliesThatNoOneReads) {
  EXPECT_EQ(with_worker("0", "echo 200; head -c 16000000 /dev/zero; echo", R"sh(
      ask() {
        exec {client}<> "/dev/tcp/127.0.0.1/$port"
        printf 'POST /api/solve HTTP/1.0\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n' >&$client
        read -r _ code _ <&$client
      }
      for _ in {1..10}; do ask; clients+=($client); printf '%s ' "$code"; done
      status "$url"
      for client in "${clients[@]}"; do exec {client}>&-; done
      until ask; ((code == 200)); do sleep 0.1; done
      printf 'then %s' "$code")sh"),
            "200 200 200 200 200 200 200 200 200 503 200 then 200");
}

TEST(Serve, StopsAWorkerThatFloodsOrOverruns) {
  const std::string script = R"sh(solve 'nim 1'; echo "running: $(workers)")sh";
  EXPECT_THAT(with_worker("0", "echo 200; yes", script), HasSubstr("over 16 MB"));
  EXPECT_THAT(with_worker("0.01", "sleep 600", script),
              testing::AllOf(HasSubstr("time limit"), testing::EndsWith("running: 0\n")));
}

TEST(Serve, AWorkerDiesWithItsServer) {
  EXPECT_EQ(with_server("", R"sh(
      solve 'cram 9x9' &
      await_workers 1
      read -r worker < <(cat /proc/$server/task/*/children)
      is_running() { grep -qs '^State:.[RSD]' /proc/$worker/status; }
      is_running && echo running
      kill -KILL $server
      while is_running; do sleep 0.05; done
      echo gone)sh"),
            "running\ngone\n");
}

TEST(Serve, SaysWhyItCannotListen) {
  EXPECT_THAT(with_server("", R"sh(lastmove serve --port "$port" 2>&1; echo "code $?")sh"),
              testing::EndsWith("Address already in use\ncode 4\n"));
  EXPECT_EQ(shell("lastmove serve --host 192.0.2.1").code, 2);
  EXPECT_EQ(shell("lastmove serve --port 70000").code, 2);
}

TEST(Serve, AnswersAClientThatHasFinishedSending) {
  // curl cannot close half of a connection, and Debian always has Perl.
  EXPECT_THAT(with_worker("600", "sleep 0.6; echo 200; echo {}", R"sh(
      perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new("127.0.0.1:$ARGV[0]");
        print $s "POST /api/solve HTTP/1.0\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}";
        $s->shutdown(1); print <$s>' "$port")sh"),
              HasSubstr(" 200 OK"));
}

TEST(Serve, TakesLargeCookiesUpToTheLimitOfTheHeaders) {
  EXPECT_EQ(with_server("", R"sh(
      for size in 16000 31000 34000; do status "$url" --header "Cookie: a=$(printf "%0${size}d" 0)"; done)sh"),
            "200 200 431 ");
}

}  // namespace
}  // namespace lastmove::test
