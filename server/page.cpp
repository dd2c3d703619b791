#include "page.hpp"

#include <algorithm>
#include <array>

namespace lastmove::server {
namespace {

struct PageFile {
  std::string_view path;
  std::string_view text;
};

constexpr std::array page_files{
#include "page_files.inc"
};

const char* media_type(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<Reply> page_file(std::string_view path) {
  if (path == "/") path = "/index.html";
  const auto* file = std::ranges::find(page_files, path, &PageFile::path);
  if (file == page_files.end()) return std::nullopt;
  return Reply{200, std::string(file->text), media_type(path)};
}

}  // namespace lastmove::server
