#include <tickweave/coro/input.hpp>
#include <tickweave/gameplay/script/held.hpp>

namespace tickweave::detail {

Holds holds_now(const Runtime& runtime, const Services& services) {
  const auto* const input = services.find<Input>();
  return {runtime.pauses, input != nullptr ? input->modal_contexts() : 0};
}

void HoldsTaken::count(const Services& services) {
  const Holds now = holds_now(*mind_->runtime, services);
  taken_ = {now.pauses - before_.pauses, now.modal_contexts - before_.modal_contexts};
  mind_->runner->holds.pauses += taken_.pauses;
  mind_->runner->holds.modal_contexts += taken_.modal_contexts;
  if (taken_.modal_contexts <= 0) return;
  // A load opens them behaviour by behaviour, and then stacks them by these numbers.
  for (const Ref<InputLayer>& layer : services.get<const Input>().top_layers(taken_.modal_contexts)) {
    const std::uint64_t order =
        mind_->result_of<Deed::modal>([this] { return mind_->acts() ? (*mind_->next_order)++ : 0; });
    if (mind_->mode == Mind::Mode::rerun) mind_->runner->opened_again.emplace(order, layer);
  }
}

HoldsTaken::~HoldsTaken() {
  mind_->runner->holds.pauses -= taken_.pauses;
  mind_->runner->holds.modal_contexts -= taken_.modal_contexts;
}

}  // namespace tickweave::detail
