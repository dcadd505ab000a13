#include <boost/algorithm/string/replace.hpp>

#include "blasius/neural/training.hpp"
#include "support.hpp"

namespace blasius::neural {
namespace {

using namespace testing_support;

constexpr const char* kVersion1 = BLASIUS_TEST_DIR "/model-v1.json";

TEST(Model, ReadsBackToTheSameNumbers) {
  const Scratch folder;
  for (const char* solver : {"mutuk", "ahmad-bilal", "half-line"}) {
    const Model model = train({.solver = solver,
                               .flow = {.m = "0.10000000000000000001", .suction = 0.2},
                               .optimizer = "lm",
                               .runs = 2,
                               .seed = 18446744073709551615U})
                            .best()
                            .model;
    model.save(folder / "model.json");
    const Model loaded = Model::load(folder / "model.json");
    EXPECT_EQ(loaded.network(), model.network());
    EXPECT_EQ(loaded.flow(), model.flow());
    EXPECT_EQ(loaded.provenance(), model.provenance());
  }
}

// Every later release must read this file, so it is never regenerated.
TEST(Model, ReadsFormatVersion2) {
  const Model model = Model::load(BLASIUS_TEST_DIR "/model-v2.json");
  EXPECT_EQ(model.flow().set.at("Pr"), 1);
  // Ostrach's table.
  EXPECT_THAT(model.values(0),
              testing::Pointwise(testing::DoubleNear(2e-4), {0.0, 0.0, 0.6421, 1.0, -0.5671}));
  EXPECT_EQ(Model::from_json(model.to_json()).networks(), model.networks());
}

TEST(Model, ReadsFormatVersion1) {
  const Model model = Model::load(kVersion1);
  EXPECT_EQ(model.provenance(), (Provenance{"mutuk", false, "lm", 40, 1, 0}));
  EXPECT_NEAR(model(2).f, 0.6500245020904425, 1e-14);
  EXPECT_NEAR(model(2).fpp, 0.26675169378701796, 1e-14);
}

TEST(Model, NamesTheDamage) {
  const std::string good = read_file(kVersion1, 1U << 20U);
  const auto changed = [&](const char* from, const char* to) {
    return [text = boost::replace_first_copy(good, from, to)] { Model::from_json(text); };
  };
  EXPECT_THAT(changed("\"version\": 1", "\"version\": 3"), Refuses("newer"));
  EXPECT_THAT(changed("blasius-model", "other"), Refuses("not a blasius-model"));
  EXPECT_THAT(changed("\"slopes\": [", "\"slopes\": [1,"), Refuses("differ in number"));
  EXPECT_THAT(changed("\"biases\"", "\"b\""), Refuses("biases"));
  EXPECT_THAT(changed("\"length\": \"9\"", "\"length\": \"-9\""), Refuses("--length"));
  EXPECT_THAT([] { Model::from_json(std::string(100'000, '[')); }, Refuses("nested"));
  for (std::size_t size = 0; size + 2 < good.size(); size += 13) {
    EXPECT_THROW(Model::from_json(good.substr(0, size)), InvalidInput);
  }
}

TEST(Model, ContinuesOnlyWhereTheLayerHasEnded) {
  const Model long_enough = Model::load(kVersion1);
  EXPECT_NEAR(long_enough(100).f, long_enough(9).f + 91, 1e-13);
  const Model cut_off = train({.solver = "ahmad-bilal", .optimizer = "lm", .runs = 1}).best().model;
  EXPECT_THAT([&] { cut_off(1.5); }, Refuses("has not ended"));
}

}  // namespace
}  // namespace blasius::neural
