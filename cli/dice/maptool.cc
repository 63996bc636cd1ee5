#include "cli/dice/maptool.h"

namespace fabled {
namespace {

std::string CountingLines(std::string_view difficulty) {
  return Cat("[h, foreach(face, faces): net = net + if(face >= ", difficulty,
             ", 1, 0) - if(face == 1, 1, 0)]\n"
             R"([r: faces] = [r: net]: [r: if(net < 0, "botch", if(net == 0, "failure", )"
             R"(if(net < 5, "success", "phenomenal, +1 Willpower")))])");
}

// The number is tested first, since comparing text with a number is an error of MapTool's own.
std::string CheckingLines(std::string_view name, std::string_view words, int least, int most) {
  const std::string complaint =
      Cat("\"", words, " must be a whole number from ", least, " to ", most, ".\", 0)]\n");
  return Cat("[h: assert(isNumber(", name, "), ", complaint, "[h: assert(", name, " >= ", least,
             " && ", name, " <= ", most, " && ", name, " == floor(", name, "), ", complaint);
}

}  // namespace

std::string MapToolMacro(const MagePool& pool) {
  return Cat("[h: clearRolls()][h: ", pool.dice, "d10", pool.explodes ? "e" : "",
             "][h: faces = getRolled()][h: net = 0]\n", CountingLines(Cat(pool.difficulty)));
}

std::string PromptingMapToolMacro(const MagePool& pool) {
  return Cat(
      "[h: abort(input(\"pool|", pool.dice, "|Number of dice\", \"target|", pool.difficulty,
      "|Difficulty\"))]\n", CheckingLines("pool", "The number of dice", 1, MagePool::kMostDice),
      CheckingLines("target", "The difficulty", MagePool::kEasiest, MagePool::kHardest),
      "[h: clearRolls()][h: eval(floor(pool) + \"d10", pool.explodes ? "e" : "",
      "\")][h: faces = json.sort(getRolled(), \"d\")][h: net = 0]\n", CountingLines("target"));
}

}  // namespace fabled
