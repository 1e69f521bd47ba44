#include "app/commands/commands.hpp"
#include "app/commands/devices.hpp"
#include "app/commands/sweep/sweep.hpp"
#include "app/commands/unpacking.hpp"
#include "app/commands/warnings.hpp"
#include "app/flags.hpp"
#include "app/live/preferences.hpp"
#include "app/live/trial.hpp"
#include "app/live/trial_run.hpp"
#include "app/man_page.hpp"
#include "app/window/window.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace myxo {
namespace {

constexpr int bad_input_status = 2;

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(0, 1);
    declare_help();
    Flags flags(app_);
    flags.add_scene(scene_, device_, trusts_);
    flags.add<Size>("--window", window_.size, 320, 16384, "The window's size");
    flags.add<double>("--ui-scale", window_.ui_scale, 0.5, 4, "How large the panels are");
    app_.add_flag("--paused", window_.paused, "Open paused");
    app_.add_flag_callback(
        "--no-interop", [this] { window_.interop = false; }, "Copy frames to OpenGL instead of sharing them");
    // For the benchmark of starting up. A flag with no group is left out of the help.
    app_.add_flag("--one-frame")->group("");
    declare_run();
    declare_record();
    declare_sweep();
    declare_model_commands();
    declare_gol();
    Flags(*list_).add_scene(scene_, device_, trusts_);
    Flags(*bench_).add_device(device_);
    bench_->add_option("names", bench_options_.names,
                       "Which to run, or files to run to their halt; by default, all that suit the device");
    for (CLI::App* command : {run_, list_, devices_, bench_})
      command->add_flag("--json", json_, "Print one JSON object");
  }

  int run(int count, char** arguments) {
    try {
      app_.parse(count, arguments);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    } catch (const CLI::ParseError& error) {
      throw Error::input({}, error.what(), advice_on_usage());
    }
    dispatch();
    if (std::fflush(stdout) != 0) throw Error::system("cannot write the result");
    return 0;
  }

 private:
  void declare_help() {
    app_.set_version_flag("--version", fmt::format("myxo {}", version()), "Print the version and exit");
    // Only the build asks for this.
    app_.add_flag("--man-page", wants_man_page_)->group("");
    app_.footer(
        "`myxo COMMAND --help` gives a command's options. The manual is the folder docs/, beside the source "
        "or\n"
        "in /usr/share/doc/myxo.");
  }

  std::string advice_on_usage() {
    if (const auto given = app_.get_subcommands(); !given.empty())
      return fmt::format("See `myxo {} --help`.", given.front()->get_name());
    // A misspelt command is taken for the scene, which leaves the real scene over.
    std::vector<std::string> commands;
    for (const CLI::App* command : app_.get_subcommands({})) commands.push_back(command->get_name());
    const auto meant = nearest_name(scene_.name, commands);
    const std::vector<std::string> left_over = app_.remaining();
    if (!meant || left_over.empty() || left_over.front().starts_with('-')) return "See `myxo --help`.";
    return fmt::format("Did you mean `myxo {}`?", *meant);
  }

  void declare_run() {
    Flags flags(*run_);
    flags.add_scene(scene_, device_, trusts_)->required();
    flags.add<std::int64_t>("--steps", run_options_.steps, 0, 1e14,
                            "How many steps to take; by default, to the halt, or 1000 if no step can halt");
    run_->add_option_function<std::string>(
            "--csv", [this](const std::string& file) { run_options_.csv = file; },
            "Write the measures, a row a step")
        ->type_name("FILE");
    flags.add_pairs(
        "--export", run_options_.exports, "NAME=FILE",
        "At the end, write a field or layer (.npy, .png), a breed (.csv) or cells (.rle, .cells, .lif)");
    run_->add_option_function<std::string>(
            "--save", [this](const std::string& file) { run_options_.save = file; },
            "At the end, write a snapshot (.myxo) or the scene (.toml)")
        ->type_name("FILE");
    run_->add_flag(
        "--trace", run_options_.trace,
        "Print each configuration of a P system, and the rules that led to it; with --json, on stderr");
    run_->add_flag("--force", run_options_.force, "Replace files that exist");
  }

  void declare_record() {
    Flags flags(*record_);
    flags.add_scene(scene_, device_, trusts_)->required();
    record_
        ->add_option_function<std::string>(
            "-o,--output", [this](const std::string& file) { record_options_.film.output = file; },
            "NAME.mp4, .webm or .gif, NAME.png for numbered frames, or a folder of them")
        ->type_name("OUT")
        ->required();
    flags.add<std::int64_t>("--frames", record_options_.frames, 1, 1e8,
                            "How many frames; by default, the timeline's or the take's length, or 300");
    flags.add<std::int64_t>("--from-step", record_options_.from_step, 0, 1e14,
                            "Run to this step unseen first");
    flags.add<Size>("--resolution", record_options_.film.resolution, 1, 8192, "The frames' size (1920x1080)");
    flags.add<std::int64_t>("--fps", record_options_.film.frames_per_second, 1, 1000, "Frames a second (30)");
    flags.add<double>("--steps-per-frame", record_options_.steps_per_frame, 0, 1e6,
                      "By default, the scene's view.speed, or the pace of its timeline or take");
    flags.add<std::int64_t>("--supersample", record_options_.film.supersampling, 1, 4,
                            "Paint N times as wide and high, and average (1)");
    record_->add_flag("--caption", record_options_.film.caption, "Show the step in a corner");
    record_->add_flag("--report-frames", record_options_.reports_frames)->group("");
    record_->add_flag("--force", record_options_.film.force, "Replace files that exist");
  }

  void declare_sweep() {
    Flags flags(*sweep_);
    SweepOptions& options = sweep_options_;
    flags.add_scene(scene_, device_, trusts_)->required();
    sweep_->add_option("-o,--output", options.output, "The table. A sweep that was cut short goes on in it")
        ->type_name("FILE.csv")
        ->required();
    flags.add_pairs("--vary", options.varied, "NAME=VALUES", "FROM:TO:COUNT, or a list such as 1,2,5");
    flags.add<std::int64_t>("--repeats", options.repeats, 1, 1e9, "Runs of each combination (1)");
    flags.add<std::int64_t>("--steps", options.steps, 0, 1e14,
                            "The most steps of a run; by default, to --until or the halt, or else 1000");
    sweep_->add_option("--until", options.until, "End a run when this holds, such as 'food.total<=0'")
        ->type_name("CONDITION")
        ->allow_extra_args(false);
    flags.add<std::int64_t>("--every", options.every, 1, 1e14,
                            "A row every N steps, and not only at the end");
    sweep_->add_option("--shard", options.shard, "Do only the Ith of N shares of the runs")->type_name("I/N");
    sweep_->add_flag("--force", options.force, "Start the table afresh, whatever it holds");
  }

  void declare_model_commands() {
    new_->add_option("name", new_name_, "It makes NAME.toml and NAME.cl")->type_name("")->required();
    new_->add_option("--from", scene_.name, "The scene to copy; by default, a small starter model")
        ->type_name("SCENE");
    Flags(*check_).add_scene(scene_, device_, trusts_)->required();
  }

  void declare_gol() {
    simulate_->add_option("file", gol_options_.file, "A grid of one byte a cell, or `random`")
        ->type_name("")
        ->required();
    for (CLI::App* command : {simulate_, create_grid_}) {
      Flags flags(*command);
      flags.add<std::int64_t>("width", gol_options_.size.width, 1, 1e8, "In cells")->required();
      flags.add<std::int64_t>("height", gol_options_.size.height, 1, 1e8, "In cells")->required();
      flags.add_device(device_);
    }
    Flags flags(*simulate_);
    flags.add<std::int64_t>("iterations", gol_options_.iterations, 0, 1e14, "How many generations")
        ->required();
    flags
        .add<std::int64_t>("log-each-step", gol_options_.logs_each_step, 0, 1,
                           "1 writes each generation to output/iteration-NNNNNNN.bin, and 0 does not")
        ->required();
    create_grid_->add_option("file", gol_options_.file, "Where to write the grid")->type_name("")->required();
  }

  // The window's flags are accepted before any command, which may have no use for them.
  void warn_of_idle_flags() {
    for (const CLI::App* command : app_.get_subcommands()) {
      const bool lacks_scene = command == list_ && scene_.name.empty();
      for (const CLI::Option* flag : app_.get_options()) {
        const std::string name = flag->get_name();
        const CLI::Option* own = command->get_option_no_throw(name);
        const bool is_given = flag->count() > 0 || (own != nullptr && own->count() > 0);
        if (is_given && (own == nullptr || lacks_scene))
          print_warnings({fmt::format("{}: this has no effect on `myxo {}`{}", name, command->get_name(),
                                      own != nullptr ? " without a scene" : "")});
      }
    }
  }

  void dispatch() {
    warn_of_idle_flags();
    run_options_.json = bench_options_.json = json_;
    if (wants_man_page_) return fmt::print("{}", man_page(app_));
    if (scene_.name == "help" && app_.get_subcommands().empty()) return fmt::print("{}", app_.help());
    if (devices_->parsed()) return list_devices(json_);
    if (list_->parsed() && scene_.name.empty()) return list_scenes(json_);
    if (create_grid_->parsed()) return create_grid_command(gol_options_);
    if (new_->parsed()) return new_command(new_name_, scene_.name);
    Device device = open_device(device_);
    const auto folder = app_.get_subcommands().empty() ? nullptr : unpack_for_command(scene_, trusts_);
    if (check_->parsed()) return check_command(device, scene_);
    if (list_->parsed()) return list_parameters(device, scene_, json_);
    if (run_->parsed()) return run_command(device, scene_, run_options_);
    if (record_->parsed()) return record_command(device, scene_, record_options_);
    if (sweep_->parsed()) return sweep_command(device, scene_, sweep_options_);
    if (bench_->parsed()) return bench_command(device, bench_options_);
    if (simulate_->parsed()) return simulate_command(device, gol_options_);
    if (scene_.name.empty()) scene_.name = opening_scene(device.info().is_cpu);
    window_.scene = scene_;
    unpack_for_window(window_, trusts_, opening_scene(device.info().is_cpu));
    const Preferences preferences = Preferences::read();
    window_.fits_monitor = app_.count("--window") == 0;
    if (window_.fits_monitor) window_.size = preferences.size.value_or(window_.size);
    if (!window_.ui_scale) window_.ui_scale = preferences.ui_scale;
    if (app_.count("--one-frame") > 0) return static_cast<void>(time_window(device, window_, 0, 1));
    run_window(device, window_);
  }

  CLI::App app_{"Myxo, a desktop lab for artificial life. Without a command, it opens the window.", "myxo"};
  CLI::App* run_ = app_.add_subcommand("run", "Run a scene with no window, and print its measures");
  CLI::App* record_ = app_.add_subcommand("record", "Film a scene with no window");
  CLI::App* sweep_ = app_.add_subcommand("sweep", "Run every combination of some values, into a table");
  CLI::App* new_ = app_.add_subcommand("new", "Make a model of your own to work on");
  CLI::App* check_ = app_.add_subcommand("check", "Compile a model without running it");
  CLI::App* list_ = app_.add_subcommand("list", "List the scenes, or one scene's parameters");
  CLI::App* devices_ = app_.add_subcommand("devices", "List the devices, and any drivers that are missing");
  CLI::App* bench_ = app_.add_subcommand("bench", "Measure this device's speed");
  CLI::App* simulate_ = app_.add_subcommand("simulate", "Run Life on a grid file, as the `gol` tool does");
  CLI::App* create_grid_ = app_.add_subcommand("create-grid", "Type in a grid file for `simulate`");

  Scene scene_;
  std::string device_;
  std::string new_name_;
  bool json_ = false;
  bool trusts_ = false;
  bool wants_man_page_ = false;
  WindowOptions window_;
  RunOptions run_options_;
  RecordOptions record_options_;
  SweepOptions sweep_options_;
  BenchOptions bench_options_;
  GolOptions gol_options_;
};

// Only Myxo itself asks for a trial, with a device's selector and what `run_trial` takes.
void run_trial_if_asked(const std::vector<std::string>& words) {
  if (words.size() < 4 || words[1] != trial_protocol::flag) return;
  Device device = open_device(words[2]);
  run_trial(device, std::span(words).subspan(3));
}

int complain(const char* message, int status) {
  // What was printed before the error comes before it in a shared log too.
  std::fflush(stdout);
  std::fprintf(stderr, "myxo: %s\n", message);
  return status;
}

}  // namespace
}  // namespace myxo

int main(int count, char** arguments) {
  try {
    myxo::run_trial_if_asked({arguments, arguments + count});
    return myxo::CommandLine().run(count, arguments);
  } catch (const myxo::Error& error) {
    return myxo::complain(error.what(), error.is_bad_input() ? myxo::bad_input_status : 1);
  } catch (const std::bad_alloc&) {
    return myxo::complain("the computer's own memory ran out", 1);
  } catch (const std::exception& error) {
    return myxo::complain(error.what(), 1);
  }
}
