#include <iostream>

#include "blasius/validation/listings.hpp"
#include "blasius/validation/scored_training.hpp"
#include "commands.hpp"

namespace blasius::cli {
namespace {

struct TrainArguments {
  neural::TrainOptions options;
  std::string save;
  Output output;
};

Status run_train(TrainArguments& arguments) {
  arguments.output.also_writes(arguments.save);
  const report::Format format = arguments.output.format(arguments.options.flow);
  arguments.options.progress = terminal_progress();
  const validation::ScoredTraining scored = validation::train_and_score(arguments.options);
  const bool converged = scored.training.converged_count() > 0;
  if (converged && !arguments.save.empty()) scored.training.best().model.save(arguments.save);
  arguments.output.write(render(scored, format));
  arguments.output.remark(scored.training.settings.flow.describe());
  if (converged) return kSuccess;
  std::cerr << "blasius: not converged (" << scored.rejections() << ")"
            << (arguments.save.empty() ? "\n" : "; no model is saved\n");
  return kFailed;
}

struct EvalArguments {
  std::string path;
  std::optional<Grid> eta;
  std::optional<std::string> language;
  Output output;
};

Status run_eval(EvalArguments& arguments) {
  arguments.output.plan.reads(arguments.path);
  const report::Format format = arguments.output.format();
  const neural::Model model = neural::Model::load(arguments.path);
  if (arguments.language) {
    arguments.output.write(emit(model, *arguments.language));
    return kSuccess;
  }
  const Grid grid = arguments.eta ? *arguments.eta : validation::default_grid(model.flow());
  arguments.output.write([&](std::ostream& out) {
    validation::write_network_profile(
        out, format, model.flow(), [&](double eta) { return model.values(eta); }, grid);
  });
  arguments.output.remark(model.flow().describe());
  return kSuccess;
}

}  // namespace

void add_network_commands(CLI::App& app, Action& chosen) {
  const auto text = [](const std::string& value) { return value; };
  CLI::App& train = *app.add_subcommand("train", "Train a network and score it");
  const auto training = std::make_shared<TrainArguments>();
  neural::TrainOptions& options = training->options;
  train.add_option("solver", options.solver, "mutuk, ahmad-bilal or half-line")->required();
  add_parsed(train, "--optimizer", options.optimizer, text, "gd, sqp, ast-inp or lm")
      ->type_name("NAME");
  add_count(train, "--neurons", options.neurons, "Hidden neurons");
  add_count(train, "--points", options.points, "Training points");
  add_count(train, "--runs", options.runs, "Independent starts");
  add_count(train, "--max-iterations", options.max_iterations, "Iterations a run");
  add_number(train, "--loss-target", options.loss_target, "Stop a run at this loss");
  add_seed(train, options.seed);
  add_count(train, "--threads", options.threads, "Threads (all cores)");
  train.add_flag("--as-printed", options.as_printed, "Use the paper's formulas with their errors");
  train.add_option("--save", training->save, "Save the best converged run")
      ->type_name("MODEL.json");
  training->output.add_options(train);
  add_flow_options(train, options.flow);
  train.callback([&chosen, training] { chosen = [training] { return run_train(*training); }; });

  CLI::App& eval = *app.add_subcommand("eval", "A saved network's profile, or its source code");
  const auto evaluation = std::make_shared<EvalArguments>();
  eval.add_option("model", evaluation->path, "A file from train --save")->required();
  CLI::Option* eta =
      add_parsed(
          eval, "--eta", evaluation->eta, [](const std::string& grid) { return Grid(grid); },
          "start:step:end or a,b,c")
          ->type_name("GRID");
  add_parsed(eval, "--emit", evaluation->language, text, "Print it as c, python or latex")
      ->type_name("NAME")
      ->excludes(eta);
  evaluation->output.add_options(eval);
  eval.callback([&chosen, evaluation] { chosen = [evaluation] { return run_eval(*evaluation); }; });
}

}  // namespace blasius::cli
