#include "ir/format/formats.h"
#include "ir/story/playthrough.h"

namespace fabled {
namespace {
namespace playthrough_shape {

using namespace shape;

Shape IdOf(SymbolKind kind) { return Name().RefersTo(kind); }
Shape IdsOf(SymbolKind kind) { return List(IdOf(kind)); }
Shape ByFlag(Shape value) { return Map(IdOf(SymbolKind::kFlag), std::move(value)); }
Shape ByMember(Shape value) { return Map(IdOf(SymbolKind::kPerson), std::move(value)); }
Shape FlagValues() { return ByFlag(Either({Number(), Boolean()})); }
Shape Tracks() { return ByMember(Map(Name(), Number(0))); }

Shape Start() {
  return Object(
      "the start",
      {Optional("place", IdOf(SymbolKind::kPlace), "Where the party is; by default the world's."),
       Optional("day", Whole(0), "The day; by default 0."),
       Optional("flags", FlagValues(), "Values in place of the flags' initial ones."),
       Optional("fired", IdsOf(SymbolKind::kEvent),
                "Events that count as fired before turn 1. Their actions do not run."),
       Optional("tracks", Tracks(), "For \"player\" or a companion's id, the value of tracks.")});
}

Shape Deed() {
  return Object(
      "a deed",
      {Required("deed", OneOf<DeedKind>(), "What the party did."),
       Optional("place", IdOf(SymbolKind::kPlace), "Where it was done."),
       Optional("group", Name().RefersTo(SymbolKind::kGroup), "The group it was done to."),
       Optional("with", Name().RefersTo(SymbolKind::kGroup), "The other group involved."),
       Optional("who", Name(), "Who was crowned.")});
}

Shape Tag() {
  return Forms("a tag",
               {Object("a tag for an event", {Required("event", Text().RefersTo(SymbolKind::kEvent),
                                                       "The event to mark.")}),
                Object("a tag for a flag",
                       {Required("flag", Text().RefersTo(SymbolKind::kFlag), "The flag to write."),
                        Optional("value", Scalar(), "Its new value."),
                        Optional("add", Scalar(), "An amount to add. It wins over a value.")})});
}

Shape Reply() {
  return Either(
      {Text(),
       Object("a reply",
              {Optional("text", Text(), "What the Game Master wrote."),
               Optional("place", IdOf(SymbolKind::kPlace), "Where the Game Master put the party."),
               Optional("deeds", List(Deed()), "The deeds that the world recorded."),
               Optional("rest", Text().NotBlank(), "The name of the rest that the party took."),
               Optional("combat", Boolean(), "Whether the Game Master began a fight of its own."),
               Optional("tags", List(Tag()), "The Game Master's story tags, in order.")})});
}

Shape Fight() {
  const Shape call = Object("a call", {Optional("action", Text(), "The action that calls."),
                                       Optional("creature", Text(), "What it calls.")});
  const Shape combatant =
      Object("a creature in a fight",
             {Optional("name", Text(), "Its name, numbered if there are several."),
              Optional("creature", Text(), "The bestiary's entry."),
              Optional("maxHp", Number().OrNull(), "Its adjusted hit points."),
              Optional("legendaryResistance", Number().OrNull(), "Its adjusted resistance."),
              Optional("calls", List(call).OrNull(), "Its adjusted calls.")});
  return Object(
      "a fight",
      {Optional("id", IdOf(SymbolKind::kFight), "Which of the story's fights it is."),
       Optional("battlefield", IdOf(SymbolKind::kBattlefield).OrNull(), "Where it is fought."),
       Optional("cast", List(combatant), "Every creature in it, in order.")});
}

Shape Gift() {
  return Object("a gift", {Optional("item", Text(), "The item; of a list, the first."),
                           Optional("count", Number(), "How many.")});
}

Shape Release() {
  return Object("a release",
                {Optional("id", IdOf(SymbolKind::kHeldGround), "The ground that was released."),
                 Optional("felled", OneOf<FelledFate>(), "What becomes of the felled."),
                 Optional("bonus", Number(), "What is added to each death save.")});
}

Shape Expect() {
  using enum SymbolKind;
  const auto some = [](std::string_view key, const Shape& value, std::string_view help) {
    return Optional(key, value.OrNull(), help);
  };
  return Object(
      "what a turn is expected to do",
      {some("events", IdsOf(kEvent), "The events that the engine fires, in order."),
       some("answers", List(OneOf<TagAnswer>()), "The answer to each tag of the reply."),
       some("tells", List(Text()), "The tells that the Game Master gets."),
       some("pages", List(Text()), "The texts of the pages shown."),
       some("beats", List(Text()), "The beats that the Game Master is to narrate."),
       some("directions", IdsOf(kDirection), "The directions in force."),
       some("knowledge", IdsOf(kKnowledge), "The knowledge that the Game Master gets."),
       some("filled", IdsOf(kFlag), "The clocks that have just filled."),
       Optional("season", OneOf<Season>(), "The season where the party is."),
       Optional("seasonHeld", Boolean(), "Whether the story holds that season."),
       some("fight", Fight(), "The fight that this turn starts."),
       some("gifts", List(Gift()), "This turn's gifts."),
       Optional("exposures", Map(IdOf(kExposure), Whole(0, Shape::kUnbounded).OrNull()),
                "How often each exposure bites on this turn; null if it is not running."),
       some("held", IdOf(kHeldGround), "The ground that is held."),
       some("released", Release(), "The ground that this turn releases."),
       some("died", IdsOf(kPerson), "The members who die of a release, \"player\" first."),
       Optional("flags", FlagValues(), "The values of flags as the turn ends."),
       Optional("place", IdOf(kPlace), "Where the party is as the turn ends."),
       some("party", IdsOf(kPerson), "The companions as the turn ends."),
       some("music", Text(), "The track that the story is playing."),
       some("ending", IdOf(kEnding), "The ending that the story has reached."),
       Optional("quests", ByFlag(OneOf({"hidden", "open", "done"})), "The state of quests."),
       Optional("clocks", ByFlag(Either({Whole(0), OneOf({"hidden"})})),
                "The segments that are filled of each clock, or \"hidden\"."),
       Optional("tracks", Tracks(), "For \"player\" or a companion's id, the value of tracks."),
       Optional("conditions", ByMember(List(Text()).OrNull()),
                "For \"player\" or a companion's id, all their conditions, sorted.")});
}

Shape Turn() {
  using enum SymbolKind;
  return Object(
      "a turn",
      {Optional("note", Text(), "A comment for people."),
       Optional("player", Text(), "The player's message."),
       Optional("go", Either({IdOf(kPlace), IdsOf(kPlace).Length(1)}),
                "The place travelled to, or the places passed, in order."),
       Optional("tiles", Map(IdOf(kPlace), List(List(Whole(0)).Length(2, 2))),
                "For a place, the tiles walked over, each as [x, y]."),
       Optional("days", Whole(0), "Days gone by. They move the day and the time."),
       Optional("hours", Number(0, INT32_MAX), "Hours gone by. They move only the time."),
       Optional("fight", OneOf<FightOutcome>(), "How a fight ended."),
       Optional("broke", List(Text().NotBlank()), "The labels of the props that a fight broke."),
       Optional("felled", IdsOf(kPerson), "The members who were felled on held ground."),
       Optional("spend", ByFlag(Number()), "What items added to number flags."),
       Optional("party", IdsOf(kPerson), "The companions, from this turn on."),
       Optional("level", Whole(0), "The party's level, from this turn on."),
       Optional("shade", Boolean(), "Whether a shade is lit, from this turn on."),
       Optional("partySize", Whole(1), "The party's size, for this turn only."),
       Optional("saves", ByMember(List(Number())), "Each member's save totals, in order."),
       Optional("deathSaves", ByMember(List(Whole(1, 20))), "Each member's d20 rolls, in order."),
       Optional("reply", Reply(), "The Game Master's reply: its text, or all that it did."),
       Optional("expect", Expect(), "What must be true. Only the keys named are compared.")});
}

}  // namespace playthrough_shape
}  // namespace

const Shape& PlaythroughFormat() {
  using namespace shape;
  static const Shape kFormat =
      File("a playthrough",
           {Required("id", Name(), "Its name, unique among the scenarios."),
            Required("world", Name().RefersTo(SymbolKind::kFile), "The world file to play."),
            Optional("start", playthrough_shape::Start(), "How things stand before turn 1."),
            Required("turns", List(playthrough_shape::Turn()).Length(1), "The turns, in order.")})
          .Codes(FaultCodes::All(Code::kScenarioInvalid));
  return kFormat;
}

}  // namespace fabled
