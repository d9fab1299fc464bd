#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "feasibly/error.hpp"
#include "readers/csv_filler.hpp"
#include "readers/csv_layout.hpp"
#include "readers/csv_records.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"

namespace feasibly {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 20U;
constexpr std::size_t kLongestRecord = 64 * kBlockBytes;

bool is_plain_text(std::string_view text) {
  return is_utf8(text) && text.find('\0') == std::string_view::npos;
}

void refuse_other_formats(std::string_view start, const std::string& source) {
  const auto refuse = [&](std::string_view problem) {
    throw InputError(fmt::format("{} {}", source, problem));
  };
  if (start.starts_with("PK\x03\x04") || start.starts_with("\xd0\xcf\x11\xe0")) {
    refuse("is a workbook or an archive. Save the table as CSV.");
  }
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff"))
    refuse("is UTF-16 text. Pass --encoding utf-16, or save it as UTF-8.");
  if (start.starts_with("\x1f\x8b")) refuse("is compressed. Unpack it, or give it a name that ends in .gz.");
  if (start.starts_with("PAR1\x15")) refuse("is Parquet, which can be read only from a plain file.");
}

class CsvReader final : public TableReader {
 public:
  CsvReader(ByteSource bytes, std::string source, const ReadOptions& options, Context context)
      : bytes_(std::move(bytes)),
        source_(std::move(source)),
        context_(std::move(context)),
        keeps_empty_rows_(options.keep_empty_rows) {
    constexpr std::size_t kLinesExamined = 8;
    read_more();
    refuse_other_formats(pending_, source_);
    while (!at_end_ && count_lines(pending_) < options.skip.value_or(0) + kLinesExamined &&
           pending_.size() <= kLongestRecord)
      read_more();
    if (whole_lines().empty() && !at_end_)
      throw InputError(
          fmt::format("{}: the first line is longer than {} MB", source_, kLongestRecord / kBlockBytes));
    if (pending_.starts_with("\xef\xbb\xbf")) pending_.erase(0, 3);
    require_utf8(whole_lines(), 1);
    layout_ = detect_layout(whole_lines(), options, source_);
    for (const NumberStyle& style : layout_.styles) parsers_.emplace_back(options.missing, style);
    pending_.erase(0, layout_.body_offset);
    line_ = layout_.body_line;
  }

  [[nodiscard]] Table header() const override { return empty_table(layout_.names, source_, "line"); }
  [[nodiscard]] std::vector<std::string> notes() const override {
    std::vector<std::string> notes = layout_.notes;
    if (empty_rows_ > 0)
      notes.push_back(
          fmt::format("skipped {}. If they are rows of which nothing was observed, pass --keep-empty-rows",
                      counted(empty_rows_, "empty row")));
    if (totals_line_ > 0)
      notes.push_back(fmt::format("skipped line {}, which holds totals", totals_line_.load()));
    return notes;
  }

  PendingBatch next() override {
    for (bool needs_more = pending_.size() < kBlockBytes / 2;; needs_more = true) {
      if (needs_more && !at_end_) read_more();
      if (const std::size_t length = whole_records(whole_lines(), layout_.delimiter)) {
        std::string rest = pending_.substr(length);
        std::string text = std::exchange(pending_, std::move(rest));
        text.resize(length);
        const std::size_t lines = count_lines(text);
        const std::size_t first_line = std::exchange(line_, line_ + lines);
        const bool is_last = at_end_ && trim(pending_).empty();
        return [this, first_line, lines, is_last, block = std::move(text)] {
          return without_filler(parse(block, first_line, lines, is_last), block, first_line, is_last);
        };
      }
      if (at_end_ && trim(pending_).empty()) return nullptr;
      if (at_end_ || pending_.size() > kLongestRecord) {
        throw InputError(fmt::format("{}, line {}: a quote is never closed, or the row is longer than {} MB",
                                     source_, line_, kLongestRecord / kBlockBytes));
      }
    }
  }

 private:
  void read_more() {
    context_.stop.throw_if_requested();
    // Growing with the backlog keeps a very long record from being parsed again for each block.
    const std::size_t held = pending_.size();
    const std::size_t goal = held + std::max(kBlockBytes, held);
    pending_.reserve(goal + kPieceBytes);
    while (!at_end_ && pending_.size() < goal) at_end_ = !bytes_(pending_);
    if (at_end_ && !pending_.empty() && pending_.back() != '\n') pending_ += '\n';
  }

  // A CR at the very end may be half of a CRLF.
  [[nodiscard]] std::string_view whole_lines() const {
    const std::string_view text(pending_.data(), pending_.size() - (pending_.ends_with('\r') ? 1 : 0));
    return text.substr(0, text.find_last_of("\r\n") + 1);
  }

  void require_utf8(std::string_view text, std::size_t first_line) const {
    if (is_plain_text(text)) return;
    RecordSplitter lines(text, ',', first_line);
    for (std::size_t start = 0;; start = lines.offset()) {
      lines.skip_lines(1);
      if (!is_plain_text(text.substr(start, lines.offset() - start))) break;
    }
    throw InputError(
        fmt::format("{}, line {}: this is not UTF-8 text. Name its encoding, as in --encoding windows-1252, "
                    "or save it as UTF-8.",
                    source_, lines.line() - 1));
  }

  [[nodiscard]] Table parse(std::string_view text, std::size_t first_line, std::size_t lines,
                            bool is_last) const {
    require_utf8(text, first_line);
    const BlockCells cells = split_block(text, layout_.delimiter, lines, layout_.names.size());
    if (!cells) return parse_by_record(text, first_line, is_last);
    Table batch = header();
    batch.origins.continue_from(0, first_line);
    fill_columns(batch, [&](std::size_t index, Column& column) {
      column.reserve(lines);
      cells(index, parsers_[index], column);
    });
    return batch;
  }

  [[nodiscard]] Table parse_by_record(std::string_view text, std::size_t first_line, bool is_last) const {
    RecordSplitter splitter(text, layout_.delimiter, first_line);
    Table batch = header();
    std::vector<Record> records;
    const std::size_t width = layout_.names.size();
    const auto add = [&](Record record) {
      batch.origins.continue_from(records.size(), record.line);
      records.push_back(std::move(record));
    };
    // With one column, a blank line is how a spreadsheet saves an empty cell.
    std::size_t next_line = first_line;
    const auto pass_blanks_before = [&](std::size_t line) {
      for (; width == 1 && next_line < line; ++next_line) {
        if (keeps_empty_rows_) {
          add({.fields = {""}, .line = next_line});
        } else {
          ++empty_rows_;
        }
      }
    };
    while (std::optional<Record> record = splitter.next()) {
      context_.stop.throw_if_requested();
      pass_blanks_before(record->line);
      next_line = splitter.line();
      std::vector<std::string>& fields = record->fields;
      while (fields.size() > width && trim(fields.back()).empty()) fields.pop_back();
      if (fields.size() != width) {
        throw InputError(fmt::format(
            "{}, line {}: found {} where the table has {}. The delimiter is {} (see --delimiter and --skip).",
            source_, record->line, counted(fields.size(), "field"), counted(width, "column"),
            layout_.delimiter == '\t' ? "a tab" : quote({&layout_.delimiter, 1})));
      }
      add(std::move(*record));
    }
    if (!is_last) pass_blanks_before(splitter.line());
    if (!trim(text.substr(splitter.offset())).empty()) {
      throw InputError(fmt::format("{}, line {}: a quote is never closed", source_, splitter.line()));
    }
    fill_columns(batch, [&](std::size_t index, Column& column) {
      for (const Record& record : records) parsers_[index].parse_into(record.fields[index], column);
    });
    return batch;
  }

  [[nodiscard]] Table without_filler(Table batch, std::string_view text, std::size_t first_line,
                                     bool is_last) const {
    std::vector<std::size_t> skipped;
    if (!keeps_empty_rows_) skipped = spacer_rows(batch, text, first_line, layout_.delimiter, is_last);
    empty_rows_ += skipped.size();
    if (const std::optional<std::size_t> totals = is_last ? totals_row(batch) : std::nullopt) {
      totals_line_ = batch.origins.line(skipped.emplace_back(*totals));
    }
    if (skipped.empty()) return batch;
    std::ranges::sort(skipped);
    std::vector<std::size_t> kept;
    std::ranges::set_difference(std::views::iota(std::size_t{0}, batch.rows()), skipped,
                                std::back_inserter(kept));
    return batch.select(kept);
  }

  ByteSource bytes_;
  std::string source_;
  Context context_;
  CsvLayout layout_;
  std::vector<CellParser> parsers_;
  bool keeps_empty_rows_;
  std::string pending_;   // Read, and not yet parsed.
  std::size_t line_ = 1;  // Of the start of pending_.
  bool at_end_ = false;
  mutable std::atomic<std::size_t> empty_rows_ = 0;
  mutable std::atomic<std::size_t> totals_line_ = 0;
};

}  // namespace

std::unique_ptr<TableReader> open_csv(ByteSource bytes, const std::string& source, const ReadOptions& options,
                                      const Context& context) {
  if (options.encoding) bytes = decoded(std::move(bytes), *options.encoding, source);
  return std::make_unique<CsvReader>(std::move(bytes), source, options, context);
}

}  // namespace feasibly
