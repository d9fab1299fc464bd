#include <array>
#include <cstdio>
#include <filesystem>

#include "feasibly/error.hpp"
#include "readers/arrow/module.hpp"
#include "support/files.hpp"
#include "support/module.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr auto kPackedEndings = std::to_array<std::pair<std::string_view, Packing>>({
    {".gz", Packing::gzip},
    {".bz2", Packing::bzip2},
    {".zst", Packing::zstd},
    {".lz4", Packing::lz4},
});

ByteSource bytes_of(std::shared_ptr<std::FILE> file, const std::string& source) {
  return [file = std::move(file), source](std::string& text) {
    const std::size_t size = text.size();
    text.resize(size + kPieceBytes);
    text.resize(size + std::fread(&text[size], 1, kPieceBytes, file.get()));
    if (std::ferror(file.get()) != 0) fail_on_file("read", source, errno);
    return std::feof(file.get()) == 0;
  };
}

ByteSource bytes_of(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) fail_on_file("read", path, errno);
  return bytes_of({file, std::fclose}, path);
}

bool is_parquet(const std::string& path) {
  std::string start;
  bytes_of(path)(start);
  return start.starts_with("PAR1");
}

}  // namespace

const ArrowModule& arrow_module() {
  static const ArrowModule* const module =
      function_in_module<decltype(feasibly_arrow_module)>("libfeasibly_arrow.so", "feasibly_arrow_module")();
  return *module;
}

std::unique_ptr<TableReader> open_table(const std::string& path, const ReadOptions& options,
                                        const Context& context) {
  if (path == "-") {
    const std::string name = "standard input";
    return open_csv(bytes_of({stdin, [](std::FILE* /*left_open*/) {}}, name), name, options, context);
  }
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) fail_on_file("read", path, error.value());
  if (std::filesystem::is_directory(status)) throw InputError(path + " is a folder. Name one file.");
  if (std::filesystem::is_regular_file(status) && is_parquet(path))
    return arrow_module().open_parquet(path, options, context);
  for (const auto& [ending, packing] : kPackedEndings) {
    if (lower_case(path).ends_with(ending))
      return open_csv(arrow_module().unpacked(path, packing), path, options, context);
  }
  return open_csv(bytes_of(path), path, options, context);
}

std::unique_ptr<TableReader> open_stream(ArrowArrayStream* stream, const std::string& source,
                                         const ReadOptions& options, const Context& context) {
  return arrow_module().open_stream(stream, source, options, context);
}

}  // namespace feasibly
