#pragma once

#include <memory>

#include "support/catch.hpp"

// A slow, obvious model of the scheduler: it interprets programs, keeps every wait in one list, and recurses freely.

namespace model {

inline constexpr int slot_count = 4;

struct Op;
using Program = std::vector<Op>;

struct Op {
  enum class Kind : std::uint8_t {
    delay,
    tick,
    event,
    until,
    call,
    race,
    all,
    attempt,
    spawn,
    cancel,
    emit,
    raise,
    pause
  };

  Kind kind;
  int value = 0;  // Milliseconds, a key, a slot, or how many events to await.
  int id = 0;
  std::vector<Program> parts{};
};

class Scheduler {
public:
  void spawn(int slot, const Program& program) {
    cancel(slot);
    const auto tree = std::make_shared<Tree>();
    jobs_[static_cast<std::size_t>(slot)] = tree;
    tree->root = std::make_unique<Frame>(Frame{&program, nullptr, tree.get()});
    activate(tree, [&] { run(*tree->root); });
  }

  void cancel(int slot) {
    const auto tree = std::exchange(jobs_[static_cast<std::size_t>(slot)], nullptr);
    if (!tree) return;
    tree->cancelled = true;
    if (!tree->running) destroy(tree->root);
  }

  void emit(int key) {
    pending_.push_back(key);
    ++emitted_;
  }

  void tick(int elapsed) {
    const bool running = !paused;
    const int begun_before = next_order_;
    if (running) now_ += elapsed;
    for (;;) {
      Wait* first = nullptr;
      for (Wait& wait : waits_) {
        if (running && wait.kind == Op::Kind::delay && wait.value <= now_ &&
            (first == nullptr || wait.value < first->value))
          first = &wait;
      }
      if (first == nullptr) break;
      wake(*first);
    }
    if (running) wake_each(Op::Kind::tick, begun_before, [](const Wait&) { return true; });
    for (; !pending_.empty(); pending_.erase(pending_.begin())) {
      wake_each(Op::Kind::event, next_order_, [key = pending_[0]](const Wait& wait) { return wait.value == key; });
    }
    if (running) wake_each(Op::Kind::until, next_order_, [this](const Wait& wait) { return emitted_ >= wait.value; });
  }

  Trace trace;
  bool paused = false;
  int failures = 0;

private:
  struct Tree;

  struct Frame {
    const Program* program;
    Frame* parent;
    Tree* tree;
    std::size_t next = 0;
    std::vector<std::unique_ptr<Frame>> children{};
    std::size_t children_done = 0;
    std::uint64_t round = 0;  // Changes when it stops waiting for its children.
  };

  struct Tree : std::enable_shared_from_this<Tree> {
    std::unique_ptr<Frame> root;
    bool running = false;
    bool cancelled = false;
    std::vector<std::unique_ptr<Frame>> dead;  // Kept, so that callers up the stack can see that they have ended.
  };

  struct Wait {
    Op::Kind kind;
    int value;
    int order;
    Frame* frame;
  };

  static const Op& current(const Frame& frame) { return (*frame.program)[frame.next - 1]; }

  void activate(std::shared_ptr<Tree> tree, const std::function<void()>& body) {
    tree->running = true;
    body();
    tree->running = false;
    if (tree->cancelled) destroy(tree->root);
  }

  void wake(Wait wait) {
    std::erase_if(waits_, [&](const Wait& other) { return other.order == wait.order; });
    activate(wait.frame->tree->shared_from_this(), [&] { run(*wait.frame); });
  }

  void wake_each(Op::Kind kind, int begun_before, const std::function<bool(const Wait&)>& matches) {
    for (int order = 0; order < begun_before; ++order) {
      const auto wait = std::ranges::find(waits_, order, &Wait::order);
      if (wait != waits_.end() && wait->kind == kind && matches(*wait)) wake(*wait);
    }
  }

  void destroy(std::unique_ptr<Frame>& owner) {
    if (!owner) return;
    Frame& frame = *frame_of(owner);
    for (auto& child : frame.children) destroy(child);
    ++frame.round;
    std::erase_if(waits_, [&](const Wait& wait) { return wait.frame == &frame; });
    trace.push_back('~' + std::to_string(frame.program->front().id));
  }

  static Frame* frame_of(std::unique_ptr<Frame>& owner) {
    return owner->tree->dead.emplace_back(std::move(owner)).get();
  }

  void end(Frame& frame, bool threw) {
    Frame* const parent = frame.parent;
    if (parent == nullptr) {
      destroy(frame.tree->root);
      if (threw) ++failures;
      return;
    }
    destroy(*std::ranges::find(parent->children, &frame, &std::unique_ptr<Frame>::get));
    if (frame.tree->cancelled) {
      if (threw) ++failures;
      return;
    }
    const Op& op = current(*parent);
    if (!threw && op.kind == Op::Kind::all && ++parent->children_done < op.parts.size()) return;
    for (auto& child : parent->children) destroy(child);
    ++parent->round;
    if (threw && op.kind != Op::Kind::attempt) return end(*parent, true);
    if (threw) trace.emplace_back("caught");
    run(*parent);
  }

  void run(Frame& frame) {
    using Kind = Op::Kind;
    while (frame.next < frame.program->size()) {
      const Op& op = (*frame.program)[frame.next++];
      trace.push_back(std::to_string(op.id));
      const auto wait = [&](Kind kind, int value) { waits_.push_back({kind, value, next_order_++, &frame}); };
      switch (op.kind) {
        case Kind::delay: return op.value > 0 ? wait(op.kind, now_ + op.value) : wait(Kind::tick, 0);
        case Kind::tick:
        case Kind::event: return wait(op.kind, op.value);
        case Kind::until:
          if (frame.tree->cancelled || emitted_ < op.value) return wait(op.kind, op.value);
          break;
        case Kind::spawn: spawn(op.value, op.parts[0]); break;
        case Kind::cancel: cancel(op.value); break;
        case Kind::emit: emit(op.value); break;
        case Kind::pause: paused = !paused; break;
        case Kind::raise: return end(frame, true);
        default: return start_children(frame, op);
      }
    }
    end(frame, false);
  }

  void start_children(Frame& frame, const Op& op) {
    frame.children.clear();
    frame.children_done = 0;
    const std::uint64_t round = frame.round;
    for (const Program& part : op.parts) {
      if (frame.round != round || frame.tree->cancelled) return;
      run(*frame.children.emplace_back(std::make_unique<Frame>(Frame{&part, &frame, frame.tree})));
    }
  }

  std::array<std::shared_ptr<Tree>, slot_count> jobs_;
  std::vector<Wait> waits_;
  std::vector<int> pending_;
  int now_ = 0;
  int emitted_ = 0;
  int next_order_ = 0;
};

}  // namespace model
