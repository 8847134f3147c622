// Prints the step before, runs the program on it, checks what comes back, and grafts that onto the
// lowering's tree. From there on it is a step like any other.

#include "compiler/ownpass/program_pass.h"

#include <atomic>
#include <chrono>
#include <list>
#include <mutex>

#include "compiler/check/check.h"
#include "compiler/ownpass/contract.h"
#include "compiler/ownpass/faults.h"
#include "compiler/ownpass/scripts.h"
#include "compiler/ownpass/typed_tree.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/source/limits.h"

namespace shadestep {
namespace {

constexpr size_t most_remembered_bytes = size_t{64} << 20U;
constexpr size_t most_remembered_runs = 256;
// Past this, the JSON would take over 100 MB.
constexpr size_t most_nodes_in_json = 1'000'000;
constexpr std::chrono::milliseconds noticeable_wait(500);

using SharedRun = std::shared_ptr<const system::Filtered>;

// The latest runs, by their input.
class RunMemory {
 public:
  SharedRun find(const std::string& input) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(runs_, input, &Entry::first);
    if (found == runs_.end()) {
      return nullptr;
    }
    runs_.splice(runs_.begin(), runs_, found);
    return found->second;
  }

  void add(const std::string& input, const SharedRun& run) {
    const std::lock_guard lock(mutex_);
    bytes_ += size_of(runs_.emplace_front(input, run));
    // The stages of one pipeline must fit, however large they are.
    while (runs_.size() > most_remembered_runs ||
           (runs_.size() > 3 && bytes_ > most_remembered_bytes)) {
      bytes_ -= size_of(runs_.back());
      runs_.pop_back();
    }
  }

 private:
  using Entry = std::pair<std::string, SharedRun>;

  static size_t size_of(const Entry& entry) {
    return entry.first.size() + entry.second->output.size();
  }

  std::mutex mutex_;
  std::list<Entry> runs_;
  size_t bytes_ = 0;
};

// WGSL has no negative literals, so ours come back as constant expressions.
Program with_negative_literals(const Program& parsed) {
  Rewriter r(std::make_shared<Store>(parsed.store()), parsed);
  r.apply(Kind::unary, [&](Node node) {
    const bool is_negated = node.is(Kind::unary) && Unary{node}.op() == Builtin::negate &&
                            visible(node.child(0)).is(Kind::literal);
    const bool is_least = node.is(Kind::construct) && node.type().is(TypeKind::i32) &&
                          node.value() && node.value().as_int() == INT32_MIN;
    return (is_negated || is_least) && node.value() ? r.constant(node.value()) : r.descend(node);
  });
  return r.finish();
}

class ProgramPass final : public OwnPass {
 public:
  ProgramPass(OwnPassChoice choice, bool is_slow) : OwnPass(std::move(choice)), is_slow_(is_slow) {}

  std::string rewrite(Rewriter& r, const Lowering& so_far) const override {
    const std::string input = to_wgsl(r.program());
    SharedRun run = memory_.find(input);
    if (!run && !so_far.options.starts_programs) {
      throw CompileError(fault_of_waiting(choice()));
    }
    if (!run) {
      run = run_program_on(r.program());
      memory_.add(input, run);
    }
    if (std::optional<Diagnostic> fault = fault_of_run(choice(), *run)) {
      throw CompileError(*std::move(fault));
    }
    if (run->output != input) {
      r.because("Your pass made this change.");
      r.graft(read_output(*run, so_far));
    }
    return messages_of(*run);
  }

  bool is_running() const override { return running_ > 0; }
  bool is_slow() const override { return is_slow_; }

 private:
  // Counts and times a run, even one that is cancelled.
  struct Stopwatch {
    const ProgramPass& pass;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

    explicit Stopwatch(const ProgramPass& timed) : pass(timed) { ++pass.running_; }
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
      --pass.running_;
      pass.is_slow_ = pass.is_slow_ || was_long();
    }
    bool was_long() const { return std::chrono::steady_clock::now() - start > noticeable_wait; }
  };

  SharedRun run_program_on(const Program& program) const {
    const Stopwatch stopwatch(*this);
    const Printed printed = print(program);
    const bool has_tree = printed.nodes.size() <= most_nodes_in_json;
    const std::string tree = has_tree ? typed_tree_json(program, printed) : "";
    SharedRun run = std::make_shared<const system::Filtered>(system::run_filter(
        {.command = command_for_script(choice().command).value_or(choice().command),
         .input = printed.text,
         .attachment = tree,
         .environment = {std::string("SHADESTEP_TREE=") +
                         (has_tree ? system::attachment_path : "")},
         .seconds = choice().seconds,
         .most_bytes = limits::file_bytes}));
    is_slow_ = stopwatch.was_long();
    return run;
  }

  Program read_output(const system::Filtered& run, const Lowering& so_far) const {
    const Source output("output", run.output);
    const Checked checked = check(output);
    if (!checked.valid) {
      Diagnostic error =
          *std::ranges::find(checked.diagnostics, Severity::error, &Diagnostic::severity);
      error.message = "wrote invalid WGSL: " + error.message;
      throw CompileError(fault_of_output(choice(), run, output, std::move(error)));
    }
    Program parsed = has_removed(so_far, Form::constant_expressions)
                         ? with_negative_literals(checked.program)
                         : checked.program;
    if (std::optional<Diagnostic> breach = find_breach(so_far, parsed)) {
      throw CompileError(fault_of_output(choice(), run, output, *std::move(breach)));
    }
    return parsed;
  }

  mutable RunMemory memory_;
  mutable std::atomic<int> running_ = 0;
  mutable std::atomic<bool> is_slow_;
};

}  // namespace

std::shared_ptr<const OwnPass> make_program_pass(OwnPassChoice choice, const OwnPass* earlier) {
  return std::make_shared<const ProgramPass>(std::move(choice),
                                             earlier == nullptr || earlier->is_slow());
}

}  // namespace shadestep
