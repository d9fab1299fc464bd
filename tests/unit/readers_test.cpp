#include <arrow/api.h>
#include <arrow/io/file.h>
#include <fmt/format.h>
#include <parquet/arrow/writer.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "feasibly/read.hpp"
#include "tables.hpp"

namespace feasibly {
namespace {

class Readers : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path()); }

  static std::string path() { return fmt::format("{}/feasibly-{}.table", testing::TempDir(), getpid()); }

  static Table read(const std::string& content, const ReadOptions& options = {}) {
    std::ofstream(path(), std::ios::binary) << content;
    return open_table(path(), options)->read_all();
  }

  // One column after another: "x:1,2|y:3,4|".
  static std::string summary(const Table& table) {
    std::string text;
    for (const Column& column : table.columns) {
      text += column.name() + ":";
      for (std::size_t row = 0; row < column.size(); ++row) text += (row > 0 ? "," : "") + column.text(row);
      text += "|";
    }
    return text;
  }
};

TEST_F(Readers, OrdinaryVariantsReadAlike) {
  for (const char* content : {
           "x,y,ok\n1.5,2,yes\n-3,,no\n",
           "x,y,ok\n1.5,2,yes\n-3,,no",
           "\xef\xbb\xbfx,y,ok\r\n1.5,2,yes\r\n-3,NA,no\r\n\r\n",
           "x,y,ok\r1.5,2,yes\r-3,,no\r",
           "x;y;ok\n1,5;2;yes\n-3;;no\n",
           "x\ty\tok\n1.5\t2\tyes\n-3\t\tno\n",
           "\"x\", y , ok\n \n\"1.5\", 2 , yes\n\n-3,?,no\n",
           "Trial 7,,\nby night\n\nx,y,ok\nmm,kg,\n1.5,2,yes\n-3,,no\n",
       }) {
    EXPECT_EQ(summary(read(content)), "x:1.5,-3|y:2,|ok:yes,no|") << content;
  }
}

// Text without quotes takes a shorter way than the rest.
TEST_F(Readers, AQuoteChangesNothingElse) {
  const auto outcome = [](const std::string& content) -> std::string {
    try {
      const Table table = read(content, {.delimiter = ',', .skip = 0, .header = true});
      return summary(table) + std::to_string(table.origins.line(table.rows() - 1));
    } catch (const InputError& error) {
      return error.what();
    }
  };
  Random random(0);
  for (int trial = 0; trial < 2000; ++trial) {
    const bool is_wide = random.coin();
    const std::string end = one_of(random, {"\n", "\r\n", "\r"});
    std::string rest = (is_wide ? ",2" : "") + end;
    for (std::size_t lines = random.below(5); lines > 0; --lines) {
      rest += one_of(random, {"", " ", "3", "a", "4,5", "6,7", ",", "8,", ",9", "1,2,", "1,2,3"});
      rest += random.below(8) == 0 ? one_of(random, {"\n", "\r"}) : end;
    }
    const std::string header = (is_wide ? "x,y" : "x") + end;
    ASSERT_EQ(outcome(fmt::format("{}1{}", header, rest)), outcome(fmt::format("{}\"1\"{}", header, rest)))
        << rest;
  }
}

TEST_F(Readers, DecoratedNumbersAreReadWhereTheyCanMeanOneThing) {
  for (const char* content : {
           "x,y,z\n\"1,234\",0.125,a\n−5,1,b\n",
           "x;y;z\n1.234;12,5 %;a\n-5;100%;b\n",
           "x,y,z\n1\u00a0234,12.5%,a\n,,\n-5,100%,b\n,,\n",
           "x,y,z\n1'234,\"0,125\",a\n-5,1,b\n",
       }) {
    EXPECT_EQ(summary(read(content)), "x:1234,-5|y:0.125,1|z:a,b|") << content;
  }
  EXPECT_EQ(read("x;y\n1,234;1\n5;2\n").columns[0].kind(0), CellKind::word);
  EXPECT_EQ(summary(read("x;y\n1,234;1\n", {.decimal_mark = '.'})), "x:1234|y:1|");
  EXPECT_EQ(summary(read("x;y\n1,234;1\n", {.decimal_mark = ','})), "x:1.234|y:1|");
}

TEST_F(Readers, KeepsEmptyRowsThatMayBeObservations) {
  EXPECT_EQ(read("x,y,z\n1,2,3\n,,\n4,5,6\n", {.keep_empty_rows = true}).rows(), 3);
  EXPECT_EQ(read("x,y,z\n1,2,3\nNA,,\n4,5,6\n").rows(), 3);
  EXPECT_EQ(read("x,y,z\n1,2,\n,,\n,,6\n").rows(), 3);
  EXPECT_EQ(read("x,y\n1,2\n,\n4,5\n").rows(), 3);
  EXPECT_EQ(read("x,y\n1,2\n3,4\n5,6\nTotal,12\n").rows(), 3);
}

TEST_F(Readers, BlankLinesInOneColumnAreNotedOrKept) {
  EXPECT_EQ(summary(read("x\n1\n\n \n2\n\n", {.keep_empty_rows = true})), "x:1,,,2|");
  const auto reader = open_table(path());
  EXPECT_EQ(summary(reader->read_all()), "x:1,2|");
  EXPECT_THAT(reader->notes(), testing::ElementsAre(testing::HasSubstr("skipped 2 empty rows")));
}

TEST_F(Readers, DecodesAndComposesText) {
  EXPECT_EQ(summary(read("caf\xe9,n\n\x80,1\n", {.encoding = "windows-1252"})), "café:€|n:1|");
  EXPECT_EQ(summary(read("cafe\u0301,n\ne\u0301,1\né,2\n")), "café:é,é|n:1,2|");
  EXPECT_THAT([] { read("x,y\n\xff", {.encoding = "ascii"}); }, refused_with("byte 5 is not ascii"));
}

TEST_F(Readers, FindsTheNames) {
  EXPECT_EQ(summary(read("1,2\n3,4\n")), "c1:1,3|c2:2,4|");
  EXPECT_EQ(summary(read("1,2\n3,4\n", {.header = true})), "1:3|2:4|");
  EXPECT_EQ(summary(read("a,b\nc,d\n", {.header = false})), "c1:a,c|c2:b,d|");
  EXPECT_EQ(summary(read("\"x\"\n\"1\",5\n\"2\",6\n", {.skip = 0})), "row.names:1,2|x:5,6|");
  EXPECT_EQ(summary(read("x,y\n,\n,1\n")), "x:,|y:,1|");
  EXPECT_EQ(summary(read("x,y\n")), "x:|y:|");
}

TEST_F(Readers, KnowsEachRowsLineAcrossBlocks) {
  std::string content = "n,note\n";
  std::size_t line = 2;
  for (std::size_t row = 0; row < 200000; ++row) {
    const bool irregular = row % 90000 == 7;
    content += fmt::format("{},{}\r\n", line, irregular ? "\"two\nlines\"\n" : "a plain note");
    line += irregular ? 3 : 1;
  }
  const Table table = read(content);
  ASSERT_EQ(table.rows(), 200000);
  for (std::size_t row = 0; row < table.rows(); ++row)
    ASSERT_EQ(table.origins.line(row), table.columns[0].values()[row]);
}

TEST_F(Readers, NamesThePlaceOfAFault) {
  const auto reading = [](const std::string& content) { return [content] { read(content); }; };
  EXPECT_THAT(reading("x,y\n1,2\n\n3\n4,5\n"), refused_with("line 4: found 1 field where the table has 2"));
  EXPECT_THAT(reading("x,y\n1,2\n3,\"[5,2]\"\n"), refused_with("line 3, column \"y\": the interval"));
  EXPECT_THAT(reading("x,y\n\"[5,2]\",1\n3,4\n"), refused_with("line 2, column \"x\": the interval"));
  EXPECT_THAT(reading("x,y\n1,2\n3,\"4\n5,6\n"), refused_with("line 3: a quote is never closed"));
  EXPECT_THAT(reading("x,y\n1,2\n3,caf\xe9\n"), refused_with("line 3: this is not UTF-8"));
  EXPECT_THAT(reading("x,x\n1,2\n"), refused_with("two columns are named \"x\""));
  EXPECT_THAT(reading("PK\x03\x04"), refused_with("Save the table as CSV"));
  EXPECT_THAT(reading(""), refused_with("has no rows"));
  EXPECT_THAT(reading("PAR1 and no more"), refused_with("cannot read"));
}

template <class Builder, class Value>
std::shared_ptr<arrow::Array> value_then_null(Value value) {
  Builder builder;
  EXPECT_TRUE(builder.Append(value).ok());
  EXPECT_TRUE(builder.AppendNull().ok());
  return builder.Finish().ValueOrDie();
}

TEST_F(Readers, ParquetCellsMeanWhatTheyWouldAsText) {
  const arrow::ArrayVector arrays = {value_then_null<arrow::DoubleBuilder>(0.1),
                                     value_then_null<arrow::FloatBuilder>(0.1F),
                                     value_then_null<arrow::Int64Builder>(1700000000123456789),
                                     value_then_null<arrow::UInt8Builder>(std::uint8_t{7}),
                                     value_then_null<arrow::BooleanBuilder>(true),
                                     value_then_null<arrow::StringBuilder>("< 5")};
  arrow::FieldVector fields;
  for (const auto& array : arrays) fields.push_back(arrow::field(array->type()->name(), array->type()));
  const auto file = arrow::io::FileOutputStream::Open(path()).ValueOrDie();
  ASSERT_TRUE(parquet::arrow::WriteTable(*arrow::Table::Make(arrow::schema(fields), arrays),
                                         arrow::default_memory_pool(), file, 1)
                  .ok());
  ASSERT_TRUE(file->Close().ok());
  EXPECT_EQ(summary(open_table(path())->read_all()),
            "double:0.1,|float:0.1,|int64:1700000000123456789,|uint8:7,|bool:true,|utf8:<5,|");
}

}  // namespace
}  // namespace feasibly
