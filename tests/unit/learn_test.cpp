#include "feasibly/learn.hpp"

#include "feasibly/model.hpp"
#include "planted.hpp"

namespace feasibly {
namespace {

// Through its text, as a user would take it.
std::size_t errors_of(const Formula& formula, const Table& table) {
  const CheckResult result =
      check(parse_formula(to_text(formula)), table, {.label = parse_formula("label = 1").condition()});
  return result.open + result.score.value_or(Score()).errors();
}

LearnOptions options_for(std::uint64_t seed) {
  LearnOptions options{.label = "label",
                       .errors = Allowance(),
                       .form = static_cast<Form>(seed / 3 % 4),
                       .effort = Effort::prove};
  if (seed % 7 == 1) options.clause_weight = 3;
  if (seed % 7 == 2) options.inequality_weight = Rational(5, 2);
  if (seed % 7 == 3) options.max_clauses = 1 + seed % 2;
  if (seed % 7 == 4) options.max_inequalities = 1 + seed % 2;
  return options;
}

void expect_engines_to_agree(const Table& table, LearnOptions options, std::uint64_t seed) {
  SCOPED_TRACE(seed);
  std::optional<LearnResult> reference;
  for (const Engine engine : {Engine::smt, Engine::exact, Engine::automatic}) {
    options.engine = engine;
    const LearnResult result = learn(table, options, {.seed = seed, .threads = 1});
    if (!reference) reference = result;
    ASSERT_NE(result.status, LearnStatus::unknown);
    ASSERT_EQ(result.status, reference->status);
    if (result.status != LearnStatus::found) continue;
    EXPECT_EQ(result.cost, reference->cost);
    EXPECT_TRUE(result.minimal);
    EXPECT_EQ(errors_of(result.formula, table), result.score.errors());
    EXPECT_LE(result.score.errors(), options.errors->rows);
  }
}

class Engines : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Engines, AgreeOnTheMinimalCost) {
  for (std::uint64_t seed = 100 * GetParam(); seed < 100 * (GetParam() + 1); ++seed) {
    const PlantedSize size{.rows = 10 + seed % 11,
                           .numbers = 1 + seed % 5 % 3,
                           .booleans = seed / 2 % 3,
                           .clauses = 2 + seed % 2,
                           .inequalities = 3};
    expect_engines_to_agree(Planted(size, layout_for(seed), seed).table, options_for(seed), seed);
  }
}

TEST_P(Engines, AgreeOnTheMinimalCostWithExceptions) {
  for (std::uint64_t seed = 25 * GetParam(); seed < 25 * (GetParam() + 1); ++seed) {
    const Table table =
        Planted({.rows = 14 + seed % 5, .booleans = seed % 2, .clauses = 3, .inequalities = 3},
                layout_for(seed), seed)
            .table;
    LearnOptions options = options_for(seed);
    options.errors = {1 + seed / 2 % 2};
    expect_engines_to_agree(table, options, seed);
  }
}

TEST_P(Engines, AgreeOnWhetherAShapeFits) {
  for (std::uint64_t seed = 40 * GetParam(); seed < 40 * (GetParam() + 1); ++seed) {
    const Table table =
        Planted({.rows = 18, .booleans = seed % 2, .clauses = 3, .inequalities = 3}, layout_for(seed), seed)
            .table;
    LearnOptions options{.label = "label",
                         .errors = Allowance(),
                         .max_clauses = 1 + seed / 2 % 2,
                         .max_inequalities = 1 + seed / 4 % 2,
                         .effort = Effort::prove};
    const LearnResult result = learn(table, options);
    options.engine = Engine::smt;
    options.initial_rows = table.rows();
    EXPECT_EQ(result.status, learn(table, options).status) << seed;
    EXPECT_LE(result.clauses, options.max_clauses);
    EXPECT_LE(result.inequalities, options.max_inequalities);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, Engines, testing::Range<std::uint64_t>(0, 4));

TEST(Learn, DoesNotDependOnTheThreadCount) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const PlantedSize size{
        .rows = seed == 0 ? 80000U : 600U, .numbers = 3, .booleans = 3, .clauses = 3, .inequalities = 4};
    const Table table = Planted(size, Layout::scattered, seed).table;
    const LearnOptions options{
        .label = "label", .errors = Allowance(), .form = seed % 2 == 0 ? Form::cnf : Form::automatic};
    const LearnResult alone = learn(table, options, {.seed = seed, .threads = 1});
    const LearnResult together = learn(table, options, {.seed = seed, .threads = 4});
    EXPECT_EQ(errors_of(alone.formula, table), 0);
    EXPECT_EQ(to_text(alone.formula), to_text(together.formula));
    EXPECT_EQ(alone.lower_bound, together.lower_bound);
  }
}

TEST(Learn, EveryEngineFitsMoreRowsThanItsWorkingSet) {
  const Table table =
      Planted({.rows = 12000, .booleans = 1, .clauses = 1, .inequalities = 1}, Layout::scattered, 3).table;
  for (const Engine engine : {Engine::automatic, Engine::exact, Engine::smt}) {
    const LearnResult result = learn(table, {.label = "label", .errors = Allowance(), .engine = engine});
    EXPECT_TRUE(result.minimal);
    EXPECT_EQ(errors_of(result.formula, table), 0);
  }
}

void expect_every_part_needed(const Formula& formula, const Table& table) {
  for (std::size_t c = 0; c < formula.constraints.size(); ++c) {
    const Expr& clause = formula.constraints[c];
    const std::vector<Expr> literals =
        clause.op() == Op::disjunction ? clause.operands() : std::vector{clause};
    Formula changed = formula;
    changed.constraints[c] = Expr::truth(true);
    EXPECT_GT(errors_of(changed, table), 0) << to_text(formula);
    for (std::size_t l = 0; l < literals.size(); ++l) {
      std::vector<Expr> rest = literals;
      rest[l] = Expr::truth(false);
      changed.constraints[c] = Expr::make(Op::disjunction, rest);
      EXPECT_GT(errors_of(changed, table), 0) << to_text(formula);
    }
  }
}

TEST(Learn, LeavesNothingRedundantEvenWithRoomToSpare) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Table table =
        Planted({.rows = 100, .booleans = 3, .clauses = 2, .inequalities = 3}, layout_for(seed), seed).table;
    const Engine engine = seed % 2 == 0 ? Engine::automatic : Engine::exact;
    const LearnResult result = learn(
        table,
        {.label = "label", .errors = Allowance(), .max_clauses = 6, .max_inequalities = 7, .engine = engine});
    EXPECT_EQ(errors_of(result.formula, table), 0);
    expect_every_part_needed(result.formula, table);
  }
}

TEST(Learn, AStopKeepsTheLastCheckedFormula) {
  const Table table =
      Planted({.rows = 1000, .numbers = 6, .clauses = 4, .inequalities = 8}, Layout::scattered, 1).table;
  std::atomic<bool> interrupt = false;
  std::string shown;
  const Context context{.stop = Stop(std::nullopt, &interrupt), .on_progress = [&](const Progress& progress) {
                          shown = progress.formula;
                          interrupt = !shown.empty();
                        }};
  const LearnResult result =
      learn(table, {.label = "label", .errors = Allowance(), .effort = Effort::prove}, context);
  EXPECT_TRUE(result.stopped);
  EXPECT_FALSE(result.minimal);
  EXPECT_EQ(errors_of(parse_formula(shown), table), 0);
  EXPECT_EQ(errors_of(result.formula, table), 0);
}

TEST(Learn, AStopIsNeverAProof) {
  const Table table = Planted({.rows = 50}, Layout::grid, 0).table;
  for (const Engine engine : {Engine::automatic, Engine::exact, Engine::smt}) {
    EXPECT_EQ(
        learn(table, {.label = "label", .errors = Allowance(), .engine = engine}, {.stop = Stop(0)}).status,
        LearnStatus::unknown);
  }
}

TEST(Model, KeepsEverythingThroughItsFile) {
  const Model model{
      .formula = parse_formula("int n in [0, 9]\n`a\"b` = \"x\\x0ay\" or n*z <= 1/3"),
      .label = parse_formula("`Temp [°C]` <= 50").condition(),
      .training_ranges = {{"z", Rational(-1, 10), Rational("1700000000123456789")}},
      .reading = {.delimiter = ';', .skip = 4, .header = false, .decimal_mark = ',', .missing = {"-200"}}};
  const Model opened = parse_model(to_json(model));
  EXPECT_EQ(to_json(opened), to_json(model));
  EXPECT_EQ(to_text(opened.formula), to_text(model.formula));
  EXPECT_EQ(opened.training_ranges[0].greatest, model.training_ranges[0].greatest);
  EXPECT_EQ(opened.reading.skip, 4);
}

}  // namespace
}  // namespace feasibly
