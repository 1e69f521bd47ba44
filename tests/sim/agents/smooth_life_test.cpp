// Lenia's relatives and particle life against plain float64 programs of their published equations.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using TorusPlane = std::vector<double>;
constexpr int torus_side = 40;
constexpr std::size_t torus_cells = std::size_t{torus_side} * torus_side;

std::size_t on_torus(int x, int y) {
  const auto wrapped = [](int place) { return ((place % torus_side) + torus_side) % torus_side; };
  return (wrapped(y) * torus_side) + wrapped(x);
}

// `weight` takes a distance.
TorusPlane torus_mean(const TorusPlane& plane, int radius, const auto& weight) {
  TorusPlane means(torus_cells);
  double total = 0;
  for (int down = -radius; down <= radius; ++down) {
    for (int right = -radius; right <= radius; ++right) {
      const double share = weight(std::hypot(right, down));
      total += share;
      for (int i = 0; share != 0 && i < torus_side * torus_side; ++i)
        means[i] += share * plane[on_torus(i + right, (i / torus_side) + down)];
    }
  }
  for (double& mean : means) mean /= total;
  return means;
}

std::pair<double, double> torus_sobel(const TorusPlane& plane, int x, int y) {
  std::pair<double, double> slope;
  for (const int aside : {-1, 0, 0, 1}) {
    slope.first += plane[on_torus(x + 1, y + aside)] - plane[on_torus(x - 1, y + aside)];
    slope.second += plane[on_torus(x + aside, y + 1)] - plane[on_torus(x + aside, y - 1)];
  }
  return slope;
}

std::vector<double> array_parameter(Simulation& simulation, const std::string& name) {
  return simulation.parameters().get<Numbers>(name).parts;
}

// Takes three steps both ways from the scene's own start. `step` changes a plane for each of `fields`.
void expect_steps_like(Simulation& simulation, const std::vector<std::string>& fields, double tolerance,
                       const auto& step) {
  const ScratchFolder scratch;
  std::vector<TorusPlane> planes;
  planes.reserve(fields.size());
  for (const std::string& field : fields) planes.push_back(scratch.plane(simulation, field));
  const std::vector<TorusPlane> start = planes;
  for (int i = 0; i < 3; ++i) step(planes);
  simulation.step(3);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const TorusPlane plane = scratch.plane(simulation, fields[i]);
    double error = 0;
    double rise = 0;
    for (std::size_t cell = 0; cell < torus_cells; ++cell) {
      error = std::max(error, std::abs(plane[cell] - planes[i][cell]));
      rise = std::max(rise, plane[cell] - start[i][cell]);
    }
    fmt::print("{} is off by up to {:.2g}\n", fields[i], error);
    EXPECT_LT(error, tolerance) << fields[i];
    EXPECT_GT(rise, 0.1) << fields[i];
  }
}

MYXO_ON_EACH_DEVICE(SmoothModels);

TEST_P(SmoothModels, SmoothLifeFollowsRaflersEquations) {
  const auto life = open_simulation(device(), scene_of("smoothlife", {"world.size=40x40", "radius=10"}));
  const auto ramp = [](double x) { return std::clamp(x + 0.5, 0.0, 1.0); };
  const auto sigma = [](double x, double a, double alpha) {
    return 1 / (1 + std::exp(-4 * (x - a) / alpha));
  };
  expect_steps_like(*life, {"life"}, 1e-4, [&](std::vector<TorusPlane>& planes) {
    const TorusPlane m = torus_mean(planes[0], 11, [&](double d) { return ramp((10.0 / 3) - d); });
    const TorusPlane n =
        torus_mean(planes[0], 11, [&](double d) { return ramp(10 - d) * ramp(d - (10.0 / 3)); });
    for (std::size_t i = 0; i < torus_cells; ++i) {
      const auto band = [&](double a, double b) {
        return sigma(n[i], a, 0.028) * (1 - sigma(n[i], b, 0.028));
      };
      const double s = std::lerp(band(0.257, 0.336), band(0.365, 0.549), sigma(m[i], 0.5, 0.147));
      planes[0][i] = std::clamp(planes[0][i] + (0.1 * ((2 * s) - 1)), 0.0, 1.0);
    }
  });
}

TEST_P(SmoothModels, LeniasChannelsEachGainTheWeightedMeanOfTheirKernelsGrowth) {
  const auto lenia = open_simulation(device(), scene_of("lenia-channels", {"world.size=40x40", "radius=12"}));
  const auto peaks = array_parameter(*lenia, "peaks");
  expect_steps_like(*lenia, {"cells_0", "cells_1", "cells_2"}, 1e-4, [&](std::vector<TorusPlane>& planes) {
    std::vector<TorusPlane> gains(3, TorusPlane(torus_cells));
    std::vector<double> weights(3);
    for (std::size_t k = 0; k < 15; ++k) {
      const auto of = [&](const std::string& name) { return array_parameter(*lenia, name)[k]; };
      const TorusPlane u = torus_mean(planes[std::lround(of("source"))], 12, [&](double d) {
        const double r = d / (12 * of("reach"));
        double ring = 0;
        const double q = std::modf(of("rings") * r, &ring);
        return r < 1 ? peaks[(15 * std::lround(ring)) + k] * std::pow(4 * q * (1 - q), 4) : 0;
      });
      const auto to = std::lround(of("target"));
      const double m = of("centre");
      const double s = of("width");
      const double h = of("weight");
      weights[to] += h;
      for (std::size_t i = 0; i < torus_cells; ++i)
        gains[to][i] += h * ((2 * std::pow(std::max(0.0, 1 - (std::pow(u[i] - m, 2) / (9 * s * s))), 4)) - 1);
    }
    for (std::size_t c = 0; c < 3; ++c) {
      for (std::size_t i = 0; i < torus_cells; ++i)
        planes[c][i] = std::clamp(planes[c][i] + (gains[c][i] / (2 * weights[c])), 0.0, 1.0);
    }
  });
}

std::vector<TorusPlane> flow_affinities(Simulation& flow, const std::vector<TorusPlane>& planes, int radius) {
  const auto a = array_parameter(flow, "ring_places");
  const auto b = array_parameter(flow, "ring_heights");
  const auto w = array_parameter(flow, "ring_widths");
  std::vector<TorusPlane> affinities(2, TorusPlane(torus_cells));
  for (std::size_t k = 0; k < 8; ++k) {
    const auto of = [&](const std::string& name) { return array_parameter(flow, name)[k]; };
    const double reach = radius * of("reach");
    const TorusPlane u = torus_mean(planes[std::lround(of("source"))], 2 * radius, [&](double d) {
      double bumps = 0;
      for (std::size_t j = k; j < 24; j += 8)
        bumps += b[j] * std::exp(-std::pow((d / reach) - a[j], 2) / w[j]);
      return bumps / (1 + std::exp(10 * ((d / reach) - 1)));
    });
    TorusPlane& affinity = affinities[std::lround(of("target"))];
    const double m = of("centre");
    const double s = of("width");
    const double h = of("weight");
    for (std::size_t i = 0; i < torus_cells; ++i)
      affinity[i] += h * ((2 * std::exp(-std::pow((u[i] - m) / s, 2) / 2)) - 1);
  }
  return affinities;
}

// The model gathers what lands on each patch, whereas this hands each cell's matter out.
TorusPlane after_flowing(const TorusPlane& matter, const TorusPlane& affinity, const TorusPlane& total) {
  const auto overlap = [](double middle, int cell) {
    return std::max(0.0, std::min(middle + 0.65, cell + 0.5) - std::max(middle - 0.65, cell - 0.5)) / 1.3;
  };
  TorusPlane next(torus_cells);
  for (int y = 0; y < torus_side; ++y) {
    for (int x = 0; x < torus_side; ++x) {
      const double mass = matter[on_torus(x, y)];
      const double alpha = std::min(1.0, mass * mass / 4);
      const auto [pull_x, pull_y] = torus_sobel(affinity, x, y);
      const auto [push_x, push_y] = torus_sobel(total, x, y);
      const double to_x = x + std::clamp(0.2 * std::lerp(pull_x, -push_x, alpha), -1.35, 1.35);
      const double to_y = y + std::clamp(0.2 * std::lerp(pull_y, -push_y, alpha), -1.35, 1.35);
      for (int row = y - 3; row <= y + 3; ++row) {
        for (int column = x - 3; column <= x + 3; ++column)
          next[on_torus(column, row)] += mass * overlap(to_x, column) * overlap(to_y, row);
      }
    }
  }
  return next;
}

TEST_P(SmoothModels, FlowLeniaFollowsThePapersEquations) {
  const auto flow = open_simulation(device(), scene_of("flow-lenia", {"world.size=40x40", "radius=10"}));
  expect_steps_like(*flow, {"matter_0", "matter_1"}, 1e-4, [&](std::vector<TorusPlane>& planes) {
    const std::vector<TorusPlane> affinities = flow_affinities(*flow, planes, 10);
    TorusPlane total(torus_cells);
    std::ranges::transform(planes[0], planes[1], total.begin(), std::plus());
    for (std::size_t c = 0; c < 2; ++c) planes[c] = after_flowing(planes[c], affinities[c], total);
  });
}

TEST_P(SmoothModels, FlowLeniaKeepsItsMassWithAnyEdgesAndWalls) {
  for (const char* edges : {"world.edges=wrap", "world.edges=walls"}) {
    const auto flow =
        open_simulation(device(), scene_of("flow-lenia", {"world.size=32x24", "radius=9", edges}));
    flow->draw({.brush = "walls", .from = {10, 8}, .to = {14, 14}, .radius = 1});
    const double mass = measure(*flow, "mass");
    double at_the_edge = 0;
    for (int i = 0; i < 10; ++i) {
      flow->step(200);
      const TorusPlane matter = ScratchFolder().plane(*flow, "matter_0");
      at_the_edge +=
          std::reduce(matter.begin(), matter.begin() + 32) + std::reduce(matter.end() - 32, matter.end());
    }
    fmt::print("The mass has changed by a share of {:.2g}\n", (measure(*flow, "mass") / mass) - 1);
    EXPECT_NEAR(measure(*flow, "mass"), mass, 1e-4 * mass) << edges;
    EXPECT_GT(at_the_edge, 1) << edges;
  }
}

TEST_P(SmoothModels, AParticleIsPulledByItsOwnRowOfTheTable) {
  const auto world = open_simulation(
      device(),
      scene_of("particle-life", {"world.size=40x40", "particle.count=300", "kinds=16", "renewal=0"}));
  world->step(5);
  // The columns are id, x, y, heading, kind, the velocity's x and y, and the number of neighbours.
  const auto before = ScratchFolder().agents(*world, "particle");
  world->step(1);
  const auto after = ScratchFolder().agents(*world, "particle");
  const auto attraction = array_parameter(*world, "attraction");
  ASSERT_EQ(after.size(), 300);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto& one = before[i];
    glm::dvec2 velocity = 0.7 * glm::dvec2(one[5], one[6]);
    for (const auto& other : before) {
      const glm::dvec2 way(std::remainder(other[1] - one[1], 40), std::remainder(other[2] - one[2], 40));
      const double r = std::hypot(way.x, way.y) / 10;
      if (r == 0 || r >= 1) continue;
      const double a = attraction[std::lround((16 * one[4]) + other[4])] * std::min(1.0, 50 / one[7]);
      const double force = r < 0.35 ? (r / 0.35) - 1 : a * (1 - (std::abs((2 * r) - 1.35) / 0.65));
      velocity += way * (0.03 * force / (10 * r));
    }
    EXPECT_NEAR(after[i][5], velocity.x, 1e-4) << i;
    EXPECT_NEAR(after[i][6], velocity.y, 1e-4) << i;
  }
}

// The share of a field's total that is somewhere else after 30 more steps.
double share_that_moves(Simulation& simulation, const std::string& field) {
  const TorusPlane before = ScratchFolder().plane(simulation, field);
  simulation.step(30);
  const TorusPlane after = ScratchFolder().plane(simulation, field);
  const auto lost = [](double from, double to) { return std::max(0.0, from - to); };
  return std::transform_reduce(before.begin(), before.end(), after.begin(), 0.0, std::plus(), lost) /
         std::reduce(before.begin(), before.end());
}

TEST_P(SmoothModels, EachOfLeniasEggsHatchesIntoACreatureThatGlides) {
  // The masses are in square radii.
  for (const auto& [scene, mass] : {std::pair{"lenia", 0.44}, {"lenia-rings", 0.86}, {"lenia-coral", 0.55}}) {
    const auto lenia = open_simulation(device(), scene_of(scene, {"world.size=80x80", "renewal=false"}));
    lenia->step(300);
    EXPECT_NEAR(measure(*lenia, "mass") / std::pow(lenia->parameters().get<double>("radius"), 2), mass, 0.04)
        << scene;
    EXPECT_GT(share_that_moves(*lenia, "cells"), 0.3) << scene;
  }
}

TEST_P(SmoothModels, LeniaIsRenewedWhenItIsOvergrownUnlessItBeganEmpty) {
  const auto lenia = open_simulation(device(), scene_of("lenia", {"world.size=64x64", "radius=13"}));
  lenia->draw({.brush = "cells", .from = {32, 32}, .to = {32, 32}, .radius = 100});
  lenia->step(1);
  EXPECT_EQ(measure(*lenia, "overgrown"), 1);
  lenia->step(150);
  EXPECT_NEAR(measure(*lenia, "mass"), 73.5, 3);

  const auto empty = open_simulation(device(), scene_of("lenia", {"world.size=64x64", "start=empty"}));
  empty->step(201);
  EXPECT_EQ(measure(*empty, "mass"), 0);
}

TEST_P(SmoothModels, TheScenesStayAliveAndMoving) {
  for (const auto& [scene, field] :
       {std::pair{"smoothlife", "life"}, {"lenia-channels", "cells_0"}, {"flow-lenia", "matter_0"}}) {
    const auto world = open_simulation(device(), scene_of(scene, {"world.size=96x64", "seed=2"}));
    world->step(380);
    EXPECT_THAT(measure(*world, std::string(field) + ".mean"),
                testing::AllOf(testing::Gt(0.01), testing::Lt(0.4)))
        << scene;
    EXPECT_GT(share_that_moves(*world, field), 0.2) << scene;
  }
  for (const char* scene : {"particle-life", "particle-life-snakes"}) {
    const auto world = open_simulation(device(), scene_of(scene, {"world.size=64x48", "renewal=0"}));
    world->step(400);
    EXPECT_GT(measure(*world, "speed"), 0.03) << scene;
  }
}

}  // namespace
}  // namespace myxo::test
