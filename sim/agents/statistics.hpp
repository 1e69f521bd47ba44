#pragma once

#include "sim/agents/engine/agent_tracker.hpp"
#include "sim/agents/engine/blob_tracker.hpp"
#include "sim/agents/engine/world.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo::agents {

// The measures of a world of agents, the histograms of its fields and layers, its curves, and the agent or
// blob that is tracked.
class AgentStatistics final : public Statistics {
 public:
  // `world` may be replaced at any time.
  AgentStatistics(Device& device, const Model& model, const std::unique_ptr<World>& world)
      : device_(device), model_(model), world_(world), tracker_(device, model) {}

  std::vector<Measure> measures();
  std::vector<std::string> measure_names();
  std::optional<double> measure(const std::string& name) override;

  std::vector<std::string> histogram_names() const override;
  Histogram histogram(const std::string& name) override;

  std::vector<std::string> curve_names() const override;
  Curve curve(const std::string& name, const Parameters& values) override;
  std::vector<Colour> index_colours(const std::string& parameter) override;

  void track_nearest(glm::dvec2 place, double reach) override;
  void track_along(const Ray& ray, double tangent) override;
  void track_blob(const std::string& field, glm::dvec2 place) override;
  void stop_tracking() override;
  std::optional<AgentView> tracked() override;

 private:
  // A measure whose value is worked out only if it is asked for.
  struct Reading {
    std::string name;
    std::function<double()> value;
  };
  // What several readings of one state share.
  struct Cache {
    KnownStatistics statistics;
    std::vector<std::uint32_t> globals;
    std::map<const PlaneInfo*, Totals> planes;
  };

  std::vector<Reading> readings(Cache& cache);

  Device& device_;
  const Model& model_;
  const std::unique_ptr<World>& world_;
  AgentTracker tracker_;
  BlobTracker blobs_{device_};
};

}  // namespace myxo::agents
