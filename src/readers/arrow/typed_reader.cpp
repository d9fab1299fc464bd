#include "readers/arrow/typed_reader.hpp"

#include <arrow/array.h>
#include <arrow/c/bridge.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/type.h>
#include <fmt/format.h>
#include <parquet/arrow/reader.h>

#include "readers/arrow/status.hpp"
#include "readers/formats.hpp"

namespace feasibly {
namespace {

// Every type but a double goes through its text, so that a cell means the same as in a CSV file, and no
// 64-bit integer is rounded.
class ArrayCells {
 public:
  ArrayCells(const CellParser& parser, const std::string& source) : parser_(parser), source_(source) {}

  void append(const arrow::Array& array, Column& column) {
    column.reserve(static_cast<std::size_t>(array.length()));
    switch (parser_.has_numeric_markers() ? arrow::Type::NA : array.type_id()) {
      case arrow::Type::DOUBLE: append_numbers(as<arrow::DoubleArray>(array), HUGE_VAL, column); break;
      case arrow::Type::INT64: append_numbers(as<arrow::Int64Array>(array), 1e15, column); break;
      case arrow::Type::INT32: append_numbers(as<arrow::Int32Array>(array), 1e15, column); break;
      case arrow::Type::INT16: append_numbers(as<arrow::Int16Array>(array), 1e15, column); break;
      case arrow::Type::INT8: append_numbers(as<arrow::Int8Array>(array), 1e15, column); break;
      case arrow::Type::UINT8: append_numbers(as<arrow::UInt8Array>(array), 1e15, column); break;
      default:
        for (std::int64_t row = 0; row < array.length(); ++row) column.push_back((*this)(array, row));
    }
  }

 private:
  // Below `limit`, a value's double tells it exactly.
  void append_numbers(const auto& array, double limit, Column& column) {
    for (std::int64_t row = 0; row < array.length(); ++row) {
      const double value =
          array.null_count() > 0 && array.IsNull(row) ? std::nan("") : static_cast<double>(array.Value(row));
      std::abs(value) >= limit ? column.push_back((*this)(array, row)) : column.push_number(value);
    }
  }

  Cell operator()(const arrow::Array& array, std::int64_t row) {
    if (array.IsNull(row)) return {};
    switch (array.type_id()) {
      case arrow::Type::DOUBLE: return parser_.parse(as<arrow::DoubleArray>(array).Value(row));
      case arrow::Type::FLOAT: return through_text(as<arrow::FloatArray>(array).Value(row));
      case arrow::Type::INT32: return through_text(as<arrow::Int32Array>(array).Value(row));
      case arrow::Type::INT64: return through_text(as<arrow::Int64Array>(array).Value(row));
      case arrow::Type::BOOL:
        return parser_.parse(as<arrow::BooleanArray>(array).Value(row) ? "true" : "false");
      case arrow::Type::STRING: return parser_.parse(as<arrow::StringArray>(array).GetView(row));
      case arrow::Type::LARGE_STRING: return parser_.parse(as<arrow::LargeStringArray>(array).GetView(row));
      case arrow::Type::STRING_VIEW: return parser_.parse(as<arrow::StringViewArray>(array).GetView(row));
      case arrow::Type::DICTIONARY: {
        const auto& coded = as<arrow::DictionaryArray>(array);
        return (*this)(*coded.dictionary(), coded.GetValueIndex(row));
      }
      default: return through_text(value_of(array.GetScalar(row), source_)->ToString());
    }
  }

  template <class Typed>
  static const Typed& as(const arrow::Array& array) {
    return static_cast<const Typed&>(array);
  }

  Cell through_text(const auto& value) {
    text_ = fmt::to_string(value);
    return parser_.parse(text_);
  }

  const CellParser& parser_;
  const std::string& source_;
  std::string text_;  // The last cell's word may point here.
};

class ArrowReader final : public TableReader {
 public:
  ArrowReader(std::shared_ptr<arrow::RecordBatchReader> batches,
              std::unique_ptr<parquet::arrow::FileReader> file, std::string source,
              const ReadOptions& options, Context context)
      : source_(std::move(source)),
        context_(std::move(context)),
        parser_(options.missing),
        file_(std::move(file)),
        batches_(std::move(batches)) {}

  [[nodiscard]] Table header() const override {
    return empty_table(batches_->schema()->field_names(), source_, "row");
  }

  PendingBatch next() override {
    context_.stop.throw_if_requested();
    constexpr std::int64_t kBatchRows = 8192;
    while (!unread_ || unread_->num_rows() == 0) {
      unread_ = value_of(batches_->Next(), source_);
      if (!unread_) return nullptr;
      if (file_) require_ok(unread_->ValidateFull(), source_);  // Reading checks neither offsets nor UTF-8.
    }
    const auto records = unread_->Slice(0, kBatchRows);
    unread_ = unread_->Slice(records->num_rows());
    Table empty = header();
    empty.origins.continue_from(0, rows_read_ + 1);
    rows_read_ += static_cast<std::size_t>(records->num_rows());
    return [this, records, batch = std::move(empty)]() mutable {
      fill_columns(batch, [&](std::size_t index, Column& column) {
        ArrayCells(parser_, source_).append(*records->column(static_cast<int>(index)), column);
      });
      return std::move(batch);
    };
  }

 private:
  std::string source_;
  Context context_;
  CellParser parser_;
  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::shared_ptr<arrow::RecordBatchReader> batches_;
  std::shared_ptr<arrow::RecordBatch> unread_;
  std::size_t rows_read_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> open_parquet(const std::string& path, const ReadOptions& options,
                                          const Context& context) {
  parquet::ArrowReaderProperties properties;
  properties.set_pre_buffer(false);  // Its cache would come to hold the whole file.
  parquet::arrow::FileReaderBuilder builder;
  require_ok(builder.Open(value_of(arrow::io::ReadableFile::Open(path), path)), path);
  auto reader = value_of(builder.properties(properties)->Build(), path);
  auto batches = value_of(reader->GetRecordBatchReader(), path);
  return std::make_unique<ArrowReader>(std::move(batches), std::move(reader), path, options, context);
}

std::unique_ptr<TableReader> open_typed_stream(ArrowArrayStream* stream, const std::string& source,
                                               const ReadOptions& options, const Context& context) {
  return std::make_unique<ArrowReader>(value_of(arrow::ImportRecordBatchReader(stream), source), nullptr,
                                       source, options, context);
}

}  // namespace feasibly
