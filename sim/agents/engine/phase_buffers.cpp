#include "sim/agents/engine/phase_buffers.hpp"

namespace myxo::agents {

Gifts::Gifts(EngineKernels& kernels, Population& population, const Breed& breed)
    : kernels_(kernels), population_(population), types_(kernels.device().buffer_of(types_of(breed.state))) {}

void Gifts::clear() {
  kernels_.clear(sums_, std::uint64_t{2} * population_.count() * population_.words());
}

void Gifts::deliver() {
  const std::uint32_t count = population_.count();
  kernels_.launch_light("deliver_gifts", count, population_.state, count, population_.words(), types_, sums_);
}

BreedBuffers::BreedBuffers(EngineKernels& kernels, Population& population, const Planes& planes,
                           const Breed& breed)
    : index(kernels, population, planes.size(), scratch),
      births(kernels, population, planes, scratch),
      gifts(kernels, population, breed) {}

PhaseBuffers::PhaseBuffers(EngineKernels& kernels, WorldState& state, const Model& model)
    : claims(kernels, state), kernels_(kernels), state_(state) {
  for (std::size_t i = 0; i < model.breeds.size(); ++i)
    breeds.emplace_back(kernels, state.populations[i], state.planes, model.breeds[i]);
}

void PhaseBuffers::count_heads() {
  kernels_.fill_plane(head_counts, state_.planes.cells(), 0);
  for (const Population& agents : state_.populations)
    kernels_.launch_light("count_heads", agents.count(), agents.bodies, agents.count(), head_counts,
                          state_.planes.grid());
}

}  // namespace myxo::agents
