#include "runtime/rules/rule_session.h"

#include <gtest/gtest.h>

namespace fabled {
namespace {

// `count` adds its input to a total that the module keeps.
std::shared_ptr<const RuleBundle> CountingBundle() {
  return std::make_shared<RuleBundle>(RuleBundle{
      "var rules = () => { let total = 0; return () => ({ count: (i) => ({ total: total += "
      "i.by }) }); };",
      "rules"});
}

double CountBy(RuleSession& session, double by) {
  const std::string_view name = "by";
  const Value value = Value::Number(by);
  double total = -1;
  session.Construct({"any.ts", "count"}, {&name, 1}, {&value, 1}, 1,
                    [&](size_t /*row*/, const ConstructedRow& row) {
                      if (row.end.ok()) total = row.values.at(0).number();
                    });
  return total;
}

TEST(RuleSession, StartsFromAFreshStateInAWorkerThatWasUsed) {
  RuleHost host(CountingBundle());
  for (int i = 0; i < 2; ++i) {
    RuleSession session(host);
    EXPECT_EQ(CountBy(session, 1), 1);
    EXPECT_EQ(CountBy(session, 2), 3);
  }
}

TEST(RuleSession, RepeatsItselfWithoutAWorker) {
  RuleHost host(CountingBundle(), std::make_shared<RuleWorkerPool>(), true);
  const auto count = [&] {
    RuleSession session(host, "same");
    return CountBy(session, 5);
  };
  EXPECT_EQ(count(), 5);
  EXPECT_NE((*host.workers().Take())->loaded, nullptr);
  EXPECT_EQ(count(), 5);
  EXPECT_EQ((*host.workers().Take())->loaded, nullptr);
}

TEST(RuleSession, CatchesAWorkerUpWhenItStopsRepeatingItself) {
  RuleHost host(CountingBundle(), std::make_shared<RuleWorkerPool>(), true);
  for (const double second : {2, 7, 7, 2}) {
    RuleSession session(host, "same");
    EXPECT_EQ(CountBy(session, 1), 1);
    EXPECT_EQ(CountBy(session, second), 1 + second);
    EXPECT_EQ(CountBy(session, 10), 11 + second);
  }
}

TEST(WireReader, GivesNonePastTheEndOfADamagedMessage) {
  WireMessage message("word");
  const std::string_view bytes = message.Number(7).Finish().substr(WireMessage::kHeaderSize);
  WireReader whole(bytes);
  EXPECT_EQ(whole.Text(), "word");
  EXPECT_EQ(whole.Count(), 7U);
  EXPECT_TRUE(whole.done());
  for (size_t size = 0; size < bytes.size(); ++size) {
    WireReader cut(bytes.substr(0, size));
    cut.Next();
    EXPECT_EQ(cut.Count(), 0U);
    EXPECT_TRUE(cut.Next().is_none());
  }
}

}  // namespace
}  // namespace fabled
