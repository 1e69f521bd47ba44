// The list of passes that a model's step becomes.

#include "sim/agents/engine/passes.hpp"

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

namespace pass = agents::pass;

std::vector<agents::Pass> passes_of(const std::string& toml, const std::string& rules,
                                    Engine engine = Engine::plain) {
  const ScratchFolder scratch;
  SceneFile file(scratch.model(toml, rules));
  Parameters parameters;
  const agents::Model model(file, parameters);
  return plan_step(model, parameters, engine);
}

template <class... Kinds>
auto are_passes() {
  return testing::ElementsAre(testing::VariantWith<Kinds>(testing::_)...);
}

TEST(Passes, ASimpleRuleIsOnePassAndOnlyTheTunedEngineSorts) {
  const char* rules = "void bug_step(Bug* self, World* w) { forward(w, self, 1); }";
  EXPECT_THAT(passes_of("breeds.bug.count = 1", rules), (are_passes<pass::RunRule, pass::Diffuse>()));
  EXPECT_THAT(passes_of("breeds.bug.count = 1", rules, Engine::tuned),
              (are_passes<pass::SortByTile, pass::RunRule, pass::Diffuse>()));
}

TEST(Passes, APhaseThatIsSwitchedOffHasNone) {
  EXPECT_THAT(
      passes_of("phases = ['bug_step when busy', 'diffuse']\nbreeds.bug.count = 1\nparams.busy.value = false",
                "void bug_step(Bug* self, World* w) {}"),
      are_passes<pass::Diffuse>());
}

TEST(Passes, PatchClaimsNeedAPassOfTheirOwnOnlyIfTheSettlingRuleClaimsAgain) {
  const std::string toml = "breeds.bug = { count = 1, rounds = 2 }";
  const std::string step = "void bug_step(Bug* self, World* w) { claim(w, here(self)); }\n";
  EXPECT_THAT(passes_of(toml, step + "void bug_settle(Bug* self, World* w, bool won) {}"),
              (are_passes<pass::ReserveClaims, pass::RunRule, pass::RunRule, pass::Diffuse>()));
  EXPECT_THAT(
      passes_of(toml, step + "void bug_settle(Bug* self, World* w, bool won) { claim(w, here(self)); }"),
      (are_passes<pass::ReserveClaims, pass::RunRule, pass::ResolvePatchClaims, pass::RunRule,
                  pass::ResolvePatchClaims, pass::RunRule, pass::Diffuse>()));
}

TEST(Passes, GiftsComeBeforeBirthsAndBirthsBeforeDeaths) {
  EXPECT_THAT(passes_of("breeds.bug = { count = 1, state = { food = 0 } }\nbreeds.fly = {}", R"(
void bug_step(Bug* self, World* w) {
  for_each_near(w, Bug, other, self, 2) give(w, other, food, 1);
  hatch(w, self, count_of(w, Fly) < 9);
  die(w, self);
}
void bug_born(Bug* self, World* w) { self->food = 0; })"),
              (are_passes<pass::PublishValues, pass::PrepareBreed, pass::RunRule, pass::DeliverGifts,
                          pass::CountBirthsAndDeaths, pass::AddNewborns, pass::SetUpNewborns,
                          pass::RemoveDead, pass::Diffuse>()));
}

}  // namespace
}  // namespace myxo::test
