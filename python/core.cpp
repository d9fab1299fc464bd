// The module feasibly._core. It runs the command line's commands, with tables and results in memory.

#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "commands/commands.hpp"

namespace feasibly {
namespace {

namespace nb = nanobind;

nb::object value_of(const Column& column, std::size_t row, Sort sort) {
  if (sort == Sort::boolean) return nb::bool_(column.values()[row] != 0);
  if (sort == Sort::real) return nb::float_(column.values()[row]);
  const nb::object text = nb::cast(column.text(row));
  return sort == Sort::integer ? nb::int_(text) : text;
}

class Call final : public commands::Host {
 public:
  const std::atomic<bool>* interrupt_flag() override { return &interrupted; }
  void note(const std::string& line) override { notes.push_back(line); }
  void reply(const std::string& as_text, const std::string& as_json, bool /*wants_json*/) override {
    text = as_text;
    json = as_json;
  }
  void print(const std::string& part) override { printed += part; }
  void keep(const Model& kept) override { model = to_json(kept); }
  void keep(const CheckResult& result) override { checked = result; }

  [[nodiscard]] bool can_open_again(const std::string& path) const override {
    return tables.contains(path) || Host::can_open_again(path);
  }

  std::unique_ptr<TableReader> open(const std::string& path, const ReadOptions& options,
                                    const Context& context) override {
    if (!tables.contains(path)) return Host::open(path, options, context);
    const nb::gil_scoped_acquire gil;
    const auto capsule = nb::cast<nb::capsule>(tables.at(path).attr("__arrow_c_stream__")());
    return open_stream(static_cast<ArrowArrayStream*>(capsule.data("arrow_array_stream")), path, options,
                       context);
  }

  Oracle oracle(const std::string& command, const Formula& domain, double patience,
                const Stop& stop) override {
    if (!ask) return Host::oracle(command, domain, patience, stop);
    return [this, domain, stop](const Table& rows, const std::function<void(bool)>& answer) {
      for (std::size_t row = 0; row < rows.rows(); ++row) {
        stop.throw_if_requested();
        const nb::gil_scoped_acquire gil;
        const nb::dict values;
        for (const Variable& variable : domain.variables)
          values[nb::cast(variable.name)] = value_of(rows.column(variable.name), row, variable.sort);
        answer(ask(values));
      }
    };
  }

  std::map<std::string, nb::object> tables;
  std::function<bool(nb::dict)> ask;
  std::atomic<bool> interrupted = false;

  std::vector<std::string> notes;
  std::string text;
  std::string json;
  std::string printed;
  std::optional<std::string> model;
  CheckResult checked;
};

nb::bytes as_bytes(const std::vector<Truth>& truths) {
  return nb::bytes(truths.data(), truths.size());
}

void define(nb::module_& module) {
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Stopped& stop) {
      PyErr_SetString(PyExc_TimeoutError, stop.what());
    }
  });
  module.def("model_of", [](const std::string& formula, const std::vector<std::string>& knowledge) {
    return to_json(load_formula(formula, load_knowledge(knowledge).variables));
  });
  module.def("save_model",
             [](const std::string& model, const std::string& path) { save_model(parse_model(model), path); });
  module.def("name_in_formulas",
             [](const std::string& name) { return to_text(Expr::variable(name, Sort::real)); });
  nb::class_<Call>(module, "Call")
      .def(nb::init<>())
      .def_rw("tables", &Call::tables)
      .def_rw("ask", &Call::ask)
      .def_rw("scatter", &Call::scatter)
      .def_rw("request", &Call::request)
      .def(
          "run", [](Call& call, const std::vector<std::string>& words) { commands::run(words, call); },
          nb::call_guard<nb::gil_scoped_release>())
      .def("interrupt", [](Call& call) { call.interrupted = true; })
      .def_ro("notes", &Call::notes)
      .def_ro("text", &Call::text)
      .def_ro("json", &Call::json)
      .def_ro("printed", &Call::printed)
      .def_prop_ro("printed_bytes",
                   [](const Call& call) { return nb::bytes(call.printed.data(), call.printed.size()); })
      .def_ro("model", &Call::model)
      .def_prop_ro("outcomes", [](const Call& call) { return as_bytes(call.checked.outcomes); })
      .def_prop_ro("labels", [](const Call& call) { return as_bytes(call.checked.labels); })
      .def_prop_ro("domain", [](const Call& call) { return as_bytes(call.checked.in_domain); });
}

}  // namespace
}  // namespace feasibly

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature.
  feasibly::define(module);
}
