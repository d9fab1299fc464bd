#include <gtest/gtest.h>

#include "random_inquiry.hpp"
#include "solver/float/float_search.hpp"
#include "solver/procedure.hpp"

namespace feasibly {
namespace {

constexpr std::uint64_t kWorkLimit = 200'000;

// Plain Z3, asked twice about each row.
std::vector<Outcome> reference_outcomes(const Table& table, const Formula& knowledge, const Formula& query) {
  const std::unique_ptr<Solver> solver = make_z3_solver(Z3Method::general, kWorkLimit);
  solver->add(knowledge.condition());
  std::vector<const Column*> columns;
  for (const Variable& variable : knowledge.variables) {
    solver->add(condition_for(variable, {{variable.lower}, {variable.upper}}));
    columns.push_back(&table.column(variable.name));
  }
  std::vector<Outcome> outcomes;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Expr observed = condition_for(knowledge.variables, {columns, row});
    const auto can = [&](const Expr& asked) {
      return solver->check_with(Expr::make(Op::conjunction, {observed, asked}), {});
    };
    const Answer hold = can(query.condition());
    const Answer fail = can(Expr::make(Op::negation, {query.condition()}));
    const Outcome if_it_can_hold = fail == Answer::satisfiable ? Outcome::open : Outcome::proved;
    const Outcome otherwise = fail == Answer::satisfiable ? Outcome::refuted : Outcome::contradictory;
    outcomes.push_back(hold == Answer::satisfiable ? if_it_can_hold : otherwise);
    if (hold == Answer::unknown || fail == Answer::unknown) outcomes.back() = Outcome::unknown;
  }
  return outcomes;
}

struct Case {
  const char* name;
  Fragment fragment;
  std::vector<Method> methods;
  std::uint64_t problems;
};

class Procedures : public testing::TestWithParam<Case> {};

TEST_P(Procedures, AgreeWithPlainZ3) {
  const Case& tested = GetParam();
  Counts compared;
  std::size_t unsettled = 0;
  for (std::uint64_t seed = 0; seed < tested.problems / kThinning; ++seed) {
    // --gtest_random_seed gives other problems.
    RandomInquiry random(seed + tested.problems * static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed)),
                         tested.fragment);
    const Formula knowledge = random.knowledge();
    const Formula query = parse_formula(random.condition(seed % 3), "query", knowledge.variables);
    const Table table = random.rows(12);
    const std::vector<Outcome> expected = reference_outcomes(table, knowledge, query);
    SCOPED_TRACE(fmt::format("{}\nquery: {}", to_text(knowledge), to_text(query)));
    for (const Method method : {Method::automatic, tested.methods[seed % tested.methods.size()]}) {
      std::vector<Outcome> found(table.rows(), Outcome::contradictory);
      try {
        found = outcomes_of(table, query,
                            {.knowledge = knowledge, .solver = {.method = method, .work_limit = kWorkLimit}});
      } catch (const InputError& error) {
        ASSERT_THAT(error.what(), testing::HasSubstr("nothing can satisfy"));
      }
      for (std::size_t row = 0; row < table.rows(); ++row) {
        if (expected[row] == Outcome::unknown || found[row] == Outcome::unknown) {
          ++unsettled;
          continue;
        }
        ++compared[expected[row]];
        ASSERT_EQ(found[row], expected[row]) << fmt::format(
            "method {}, row {};{};{};{}", static_cast<int>(method), table.columns[0].text(row),
            table.columns[1].text(row), table.columns[2].text(row), table.columns[3].text(row));
      }
    }
  }
  EXPECT_LT(20 * unsettled, compared.total());
  for (const Outcome outcome : {Outcome::proved, Outcome::refuted, Outcome::open, Outcome::contradictory}) {
    EXPECT_GE(compared[outcome], tested.problems / 2 / kThinning / kThinning);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Fragments, Procedures,
    testing::Values(
        Case{"real_differences", Fragment::real_differences, {Method::difference, Method::simplex}, 400},
        Case{"integer_differences", Fragment::integer_differences, {Method::difference}, 400},
        Case{"linear", Fragment::linear, {Method::simplex}, 600},
        Case{"mixed_linear", Fragment::mixed_linear, {Method::smt}, 250},
        Case{"polynomial", Fragment::polynomial, {Method::nonlinear}, 120},
        Case{"equations", Fragment::equations, {Method::groebner}, 120},
        Case{"bounded_integers", Fragment::bounded_integers, {Method::bitblast}, 120}),
    [](const testing::TestParamInfo<Case>& each) { return each.param.name; });

// Makes a function that asks about a formula's text, with every variable unknown.
auto on_empty_row(auto ask) {
  return [ask](const std::string& text) {
    const Formula formula = parse_formula(text);
    const std::vector<const Column*> nothing(formula.variables.size());
    return ask(*NormalForm::of(formula.variables, {formula.condition()}), Row{nothing});
  };
}

TEST(Groebner, ProvesByMembershipAndOtherwiseSaysUnknown) {
  const auto answer = on_empty_row([](const NormalForm& normal, const Row& row) {
    return make_groebner_procedure({normal, normal.roots})->check(row, {});
  });
  EXPECT_EQ(answer("v = i*r; p = v*i; p != i^2*r"), Answer::unsatisfiable);
  EXPECT_EQ(answer("x*y = 1; x*y^2 = 0"), Answer::unsatisfiable);
  EXPECT_EQ(answer("x^2 + 1 = 0"), Answer::unknown);
  EXPECT_EQ(answer("x^2 = 0; x != 0"), Answer::unknown);
}

TEST(Simplex, SettlesNonlinearTermsOnlyWhereItIsSure) {
  const auto answer = on_empty_row([](const NormalForm& normal, const Row& row) {
    return make_simplex_procedure({normal, normal.roots}, 64)->check(row, {});
  });
  EXPECT_EQ(answer("p = v*i; v = 3; i <= 1/3; p >= 1"), Answer::satisfiable);
  EXPECT_EQ(answer("p = v*i; v = 3; i < 1/3; p >= 1"), Answer::unsatisfiable);
  EXPECT_EQ(answer("p = v*i; 1 <= v <= 9; 1 <= i <= 9; p = 70"), Answer::satisfiable);
  EXPECT_EQ(answer("p = v*i; 1 <= v <= 9; 1 <= i <= 9; p = 81"), Answer::unknown);
  EXPECT_EQ(answer("x/y = 2; y = 0"), Answer::unknown);
  EXPECT_EQ(answer("int n; n*v = 1; v = 2"), Answer::unknown);
}

TEST(FloatSearch, LeavesWhatRoundingCouldDecide) {
  const auto answer = on_empty_row([](const NormalForm& normal, const Row& row) {
    return FloatSearch(normal, normal.roots[0]).start_row(row);
  });
  EXPECT_EQ(answer("x >= 0.1; y >= 0.2; x + y <= 0.31"), Answer::satisfiable);
  EXPECT_EQ(answer("x >= 0.1; y >= 0.2; x + y <= 0.29"), Answer::unsatisfiable);
  EXPECT_EQ(answer("0 <= x <= 1; 2 <= y - x <= 6; 2 <= z - y <= 6; z >= 20"), Answer::unsatisfiable);
  EXPECT_NE(answer("x >= 0.1; y >= 0.2; x + y <= 0.3"), Answer::unsatisfiable);
  EXPECT_NE(answer("x >= 0.1; y >= 0.2; x + y < 0.3"), Answer::satisfiable);
}

}  // namespace
}  // namespace feasibly
