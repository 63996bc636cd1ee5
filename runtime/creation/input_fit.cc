#include "runtime/creation/input_fit.h"

#include "ir/diagnostics/respell.h"

namespace fabled {
namespace {

// No more than this many options are listed, or searched for a near miss.
constexpr size_t kMostOptionsListed = 12;
constexpr size_t kMostOptionsSearched = 2000;

std::string DescribeOptions(const std::vector<Value>& options) {
  if (options.size() > kMostOptionsListed) return Cat("one of its ", options.size(), " options");
  std::vector<std::string> words;
  words.reserve(options.size());
  for (const Value& option : options) words.push_back(Describe(option));
  return ListOf(words, "or");
}

std::string_view NearestOption(const Input& input, const Value& value) {
  if (!value.is_string() || input.options.size() > kMostOptionsSearched) return "";
  std::vector<std::string_view> words;
  words.reserve(input.options.size());
  for (const Value& option : input.options) words.push_back(option.text());
  return Nearest(value.text(), words);
}

}  // namespace

Value PlainValueOf(const Input& input) {
  if (!input.options.empty()) return input.options.front();
  if (input.type == ValueType::kString) return Value::String("");
  if (input.type == ValueType::kBoolean) return Value::Boolean(false);
  if (input.min) return Value::Number(input.integer ? std::ceil(*input.min) : *input.min);
  return Value::Number(std::floor(std::min(input.max.value_or(0), 0.0)));
}

std::string DescribeAllowed(const Input& input) {
  if (!input.options.empty() && !input.open_ended) return DescribeOptions(input.options);
  if (input.type == ValueType::kString) return "text";
  if (input.type == ValueType::kBoolean) return "true or false";
  if (input.open_ended) return DescribeNumbers(input.integer, std::nullopt, std::nullopt);
  return DescribeNumbers(input.integer, input.min, input.max);
}

CreationFault DescribeMisfit(const Input& input, const Value& value, Misfit misfit) {
  const bool is_stray_text = misfit == Misfit::kType && value.is_string();
  CreationFault fault = {
      .code = Code::kInputInvalid,
      .input = input.name,
      .value = value,
      .message = Cat(Quote(input.name), " must be ", DescribeAllowed(input), ", but this is ",
                     is_stray_text ? "the text " : "", Describe(value))};
  if (misfit == Misfit::kOption) fault.meant = NearestOption(input, value);
  if (misfit == Misfit::kType && input.type == ValueType::kString && input.options.empty()) {
    fault.help = Cat("if the input takes a ", WordOf(value.type()), ", give it \"type\": \"",
                     WordOf(value.type()), "\"");
  }
  return fault;
}

Diagnostic& ReportMisfit(const CreationFault& fault, const Input& input, const Site& value,
                         Diagnostics& diagnostics) {
  Diagnostic& wrong = diagnostics.Report(fault.code, value, fault.message);
  wrong.Suggest(value, fault.value.text(), fault.meant);
  if (fault.value.type() != input.type) OfferRetyped(wrong, fault.value, input.type);
  if (!fault.help.empty()) wrong.Help(fault.help);
  return wrong;
}

}  // namespace fabled
