#include "readers/arrow/module.hpp"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

#include <array>

#include "readers/arrow/quoted_csv.hpp"
#include "readers/arrow/status.hpp"
#include "readers/arrow/typed_reader.hpp"

namespace feasibly {
namespace {

ByteSource unpacked(const std::string& path, Packing packing) {
  using Compression = arrow::Compression;
  constexpr std::array kCodecs = {Compression::GZIP, Compression::BZ2, Compression::ZSTD,
                                  Compression::LZ4_FRAME};
  const std::shared_ptr codec =
      value_of(arrow::util::Codec::Create(kCodecs.at(static_cast<std::size_t>(packing))), path);
  const auto file = value_of(arrow::io::ReadableFile::Open(path), path);
  const auto stream = value_of(arrow::io::CompressedInputStream::Make(codec.get(), file), path);
  return [codec, stream, path](std::string& text) {  // The stream keeps only a plain pointer to its codec.
    const auto piece = value_of(stream->Read(kPieceBytes), path);
    text += std::string_view(*piece);
    return piece->size() > 0;
  };
}

}  // namespace

const ArrowModule* feasibly_arrow_module() {
  static constexpr ArrowModule kModule{open_parquet,         open_typed_stream,  unpacked,
                                       whole_quoted_records, split_quoted_block, split_quoted_record};
  return &kModule;
}

}  // namespace feasibly
