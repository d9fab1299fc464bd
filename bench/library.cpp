// Times one command's call to the library, on a table that is in memory. See bench/interfaces.py.

#include <feasibly/export.hpp>
#include <feasibly/output.hpp>
#include <feasibly/read.hpp>
#include <iostream>
#include <map>

int main(int count, char** arguments) {
  using namespace feasibly;
  if (count != 4) return 2;
  const Table table = open_table(arguments[2])->read_all();
  const Model target = load_formula(arguments[3]);
  const Formula domain = domain_of({target});
  const Formula other = parse_formula("x0 + x1 <= 1.8");
  const Context context{.threads = 1};
  const InquiryOptions inquiry{.knowledge = domain};
  const auto rows = [&] { return reader_of(table); };
  const Oracle oracle = [&](const Table& asked, const std::function<void(bool)>& answer) {
    for (const Truth truth : evaluate(other.condition(), asked)) answer(truth == Truth::yes);
  };
  const std::map<std::string, std::function<void()>> calls = {
      {"learn", [&] { learn(table, {.label = "label"}, context); }},
      {"check", [&] { check(target.formula, table, {}, context); }},
      {"decide", [&] { decide(*rows(), target.formula, {.inquiry = inquiry}, context); }},
      {"bound", [&] { bound(*rows(), rows, parse_term("x0 + x1"), true, inquiry, context); }},
      {"sample", [&] { sample(target.formula, domain, {.rows = table.rows()}, context)->read_all(context); }},
      {"compare", [&] { compare(target.formula, other, domain, {.rows = table.rows()}, context); }},
      {"probe", [&] { probe(oracle, domain, {.questions = table.rows()}, context); }},
      {"export", [&] { export_formulas({target}, {.format = ExportFormat::lp}); }}};
  double least = 1e9;
  for (int repeat = 0; repeat < 5; ++repeat) {
    const Stop clock;
    calls.at(arguments[1])();
    least = std::min(least, clock.elapsed_seconds());
  }
  std::cout << least << '\n';
}
