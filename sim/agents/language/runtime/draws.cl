// Random numbers of several distributions.

FUNCTION float uniform_between(World* w, float low, float high) {
  return between(low, high, random_unit(&w->random));
}

FUNCTION int random_index(World* w, int limit, uint site) {
  return require(w, limit > 0, fault_bad_limit, site) ? (int)random_below(&w->random, limit) : 0;
}

// From just over 0 to 1, so that its logarithm is finite.
FUNCTION float random_positive(World* w) {
  return 1 - random_unit(&w->random);
}

FUNCTION float random_exponential(World* w, float mean, uint site) {
  return require(w, mean >= 0 && mean <= 1e30f, fault_bad_distribution, site)
             ? mean * magnitude(logarithm(random_positive(w)))
             : 0.0f;
}

// Marsaglia and Tsang's method, for a shape of at least 1. Nearly every try succeeds.
FUNCTION float random_gamma(World* w, float shape) {
  float third_less = shape - 1.0f / 3, spread = quotient(1, square_root(9 * third_less));
  for (int tries = 0; tries < 100; ++tries) {
    float normal = random_gaussian(&w->random), step = spread * normal,
          cube = (1 + step) * (1 + step) * (1 + step);
    // For a small step, the series avoids a difference of nearly equal numbers.
    float limit = magnitude(step) < 0.05f
                      ? third_less * step * step * step * step * (-0.75f + step * (0.6f - 0.5f * step))
                      : 0.5f * normal * normal + third_less * (1 - cube + logarithm(cube));
    if (step > -1 && logarithm(random_positive(w)) < limit) return third_less * cube;
  }
  return shape;
}

// The trials are uniform numbers, and the middle one has a beta distribution. Drawing it settles half of
// them, so the time grows with the logarithm of their number (Knuth, 3.4.1).
FUNCTION int count_successes(World* w, int trials, float probability) {
  int successes = 0;
  while (trials > 16) {
    int lower = 1 + trials / 2, upper = trials + 1 - lower;
    float below = random_gamma(w, lower), middle = quotient(below, below + random_gamma(w, upper));
    bool succeeds = middle < probability;
    successes += succeeds ? lower : 0;
    trials = (succeeds ? upper : lower) - 1;
    probability = succeeds ? quotient(probability - middle, 1 - middle) : quotient(probability, middle);
  }
  for (; trials > 0; --trials) successes += random_unit(&w->random) < probability;
  return successes;
}

FUNCTION int random_binomial(World* w, int trials, float probability, uint site) {
  bool is_valid = trials >= 0 && trials <= 1000000000 && probability >= 0 && probability <= 1;
  return require(w, is_valid, fault_bad_distribution, site) ? count_successes(w, trials, probability) : 0;
}

// Counts the events of a Poisson process. For a large mean, a gamma draw gives the time of a late event at
// once.
FUNCTION int random_poisson(World* w, float mean, uint site) {
  if (!require(w, mean >= 0 && mean <= 1e9f, fault_bad_distribution, site)) return 0;
  int events = 0;
  while (mean > 16) {
    int many = (int)(0.875f * mean);
    float time = random_gamma(w, many);
    if (time >= mean) return events + count_successes(w, many - 1, quotient(mean, time));
    events += many;
    mean -= time;
  }
  for (float left = random_unit(&w->random), least = exponential(-mean); left >= least;
       left *= random_unit(&w->random))
    ++events;
  return events;
}
