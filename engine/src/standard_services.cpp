#include <tickweave/engine/standard_services.hpp>

namespace tickweave {

Services standard_services(Engine& engine, Result<SaveSlots> slots) {
  const auto ui = std::make_shared<Ui>(engine);
  Services services;
  services.add(engine).add<Loop>(engine).add(engine.simulation()).add(engine.input()).add(engine.stage());
  return services.own(ui).own(std::make_shared<PlayerSaves>(engine, *ui, std::move(slots)));
}

}  // namespace tickweave
