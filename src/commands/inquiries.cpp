// The commands `decide` and `bound`.

#include <algorithm>

#include "commands/noting_reader.hpp"
#include "commands/preparation.hpp"
#include "feasibly/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace feasibly::commands {
namespace {

// A command's arguments, with the formulas loaded.
class Inquiry {
 public:
  Inquiry(const InquiryArguments& arguments, Host& host)
      : context(context_for(arguments.run, host)),
        options(arguments.options),
        table(arguments.table),
        block_(arguments.block),
        host_(host) {
    for (const std::string& part : arguments.knowledge) options.knowledge.conjoin(load(part));
    if (table.where) options.where = load(*table.where).condition();
  }

  // It may use the knowledge's declarations. A saved model brings its own, and its reading options.
  Formula load(const std::string& path_or_text) {
    Model model = load_formula(path_or_text, options.knowledge.variables);
    table.reading = with_defaults(table.reading, model.reading);
    options.knowledge.conjoin(model.knowledge);
    return std::move(model.formula);
  }

  std::unique_ptr<NotingReader> open() {
    auto reader = std::make_unique<NotingReader>(table, context, host_);
    if (block_) options.block = Blocking::parse(*block_, reader->header());
    return reader;
  }

  Context context;
  InquiryOptions options;
  TableArguments table;

 private:
  std::optional<std::string> block_;
  Host& host_;
};

DecideResult decide_whole(const DecideCommand& command, const Formula& query, Inquiry& inquiry) {
  const RunArguments& arguments = command.inquiry.run;
  const auto reader = inquiry.open();
  DecideOptions options{.inquiry = inquiry.options, .explain = command.explain || arguments.report};
  std::optional<OutputFile> file;
  if (arguments.output) {
    file.emplace(*arguments.output).write(outcomes_header(query, reader->header().origins.unit));
    options.on_rows = [&](const Table& rows, const auto& outcomes) {
      file->write(outcomes_to_csv(rows, outcomes));
    };
  }
  DecideResult result = decide(*reader, query, options, inquiry.context);
  reader->report();
  if (file && !result.stopped) file->commit();
  return result;
}

DecideResult decide_in_parts(const DecideCommand& command, const Formula& query, Inquiry& inquiry,
                             const Scatter& scatter) {
  if (command.explain || command.inquiry.run.report || command.inquiry.run.output)
    throw InputError("a table in parts gives only counts: no --explain, --report or --output");
  const Table header = inquiry.open()->header();
  return decide_parts(scatter, header, query, inquiry.options, inquiry.context);
}

// With `at_bound`, also how the rows fare against the bound.
BoundResult bound_whole(const Expr& term, bool upper, Inquiry& inquiry, Host& host,
                        std::optional<DecideResult>* at_bound) {
  const auto first = inquiry.open();
  std::optional<Table> held;  // A pipe can be read only once.
  if (!host.can_open_again(inquiry.table.path)) held = first->read_all(inquiry.context);
  const auto open_again = [&] {
    return held ? reader_of(*held) : host.open(inquiry.table.path, inquiry.table.reading, inquiry.context);
  };
  BoundResult result =
      bound(held ? *reader_of(*held) : *first, open_again, term, upper, inquiry.options, inquiry.context);
  first->report();
  if (at_bound != nullptr && result.overall.status == BoundStatus::found) {
    *at_bound = decide(*open_again(), Formula::of(result.claim()),
                       {.inquiry = inquiry.options, .explain = true}, inquiry.context);
  }
  return result;
}

Exit bound_one_part(const std::string& request, Inquiry& inquiry, Host& host) {
  try {
    host.print(reply_to(request, *inquiry.open(), inquiry.options, inquiry.context));
    return Exit::yes;
  } catch (const Stopped&) {
    host.print("null");
    return Exit::unsettled;
  }
}

}  // namespace

Exit run(const DecideCommand& command, Host& host) {
  const RunArguments& arguments = command.inquiry.run;
  require_safe_outputs({arguments.output, arguments.report}, {command.query, command.inquiry.table.path},
                       command.inquiry.knowledge);
  Inquiry inquiry(command.inquiry, host);
  const Formula query = inquiry.load(command.query);
  DecideResult result{.queries = {{.condition = query.condition()}}};
  try {
    result = host.scatter ? decide_in_parts(command, query, inquiry, host.scatter)
                          : decide_whole(command, query, inquiry);
  } catch (const Stopped&) {
    result.stopped = true;  // Before the first row.
  }
  if (host.request) host.print(reply_of(result));
  if (!result.hidden.empty()) host.note("declared, and in no column: " + short_list(result.hidden));
  if (arguments.report) write_file(*arguments.report, to_html(result, inquiry.options));
  for (QueryResult& each : result.queries) {
    if (!command.explain) each.explanation.reset();
  }
  host.reply(to_text(result, inquiry.options), to_json(result, inquiry.options), arguments.json);
  if (result.verdict() == Verdict::undecided) return Exit::unsettled;
  return result.verdict() == Verdict::holds ? Exit::yes : Exit::no;
}

Exit run(const BoundCommand& command, Host& host) {
  if (!command.max && !command.min) throw InputError("bound needs --max EXPRESSION or --min EXPRESSION");
  const RunArguments& arguments = command.inquiry.run;
  if (host.scatter && arguments.report) throw InputError("a table in parts gives no --report");
  require_safe_outputs({arguments.report}, {command.inquiry.table.path}, command.inquiry.knowledge);
  Inquiry inquiry(command.inquiry, host);
  if (host.request) return bound_one_part(*host.request, inquiry, host);
  const bool upper = command.max.has_value();
  const Expr term = parse_term(upper ? *command.max : *command.min, upper ? "--max" : "--min",
                               inquiry.options.knowledge.variables);
  BoundResult result{.term = term, .upper = upper};
  std::optional<DecideResult> at_bound;
  try {
    result = host.scatter ? bound_parts(host.scatter, inquiry.open()->header(), term, upper, inquiry.options,
                                        inquiry.context)
                          : bound_whole(term, upper, inquiry, host, arguments.report ? &at_bound : nullptr);
  } catch (const Stopped&) {
    result.overall.status = BoundStatus::stopped;
  }
  host.reply(to_text(result, inquiry.options), to_json(result), arguments.json);
  if (arguments.report) write_file(*arguments.report, to_html(result, at_bound, inquiry.options));
  const auto is_found = [](const Bound& each) { return each.status == BoundStatus::found; };
  const bool settled =
      result.groups.empty() ? is_found(result.overall) : std::ranges::all_of(result.groups, is_found);
  return settled ? Exit::yes : Exit::unsettled;
}

}  // namespace feasibly::commands
