#include "ui/lessons/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace shadestep::ui::lessons {
namespace {

// A claim's numbers are written with two decimals.
constexpr double number_tolerance = 0.0075;

// A claim may give only the first components of a vector.
bool relates(Relation relation, std::span<const double> real, std::span<const double> claimed) {
  const auto all = [&](auto test) {
    return claimed.size() <= real.size() &&
           std::equal(claimed.begin(), claimed.end(), real.begin(), test);
  };
  if (relation == Relation::less || relation == Relation::greater) {
    return relation == Relation::less ? all(std::greater()) : all(std::less());
  }
  return all([](double a, double b) { return std::abs(a - b) <= number_tolerance; }) ==
         (relation == Relation::equal);
}

}  // namespace

Finding found(bool holds, std::string text) {
  return {holds ? Truth::holds : Truth::fails, std::move(text)};
}

Finding absent(std::string text) { return {Truth::fails, std::move(text), false}; }

std::string number_list(std::span<const double> numbers) {
  std::vector<std::string> each;
  for (const double number : numbers) {
    each.push_back(fmt::format("{}", std::round(number * 1000) / 1000 + 0.0));
  }
  return fmt::format("{}", fmt::join(each, ", "));
}

Finding out_of_reach(std::string text) { return {Truth::not_here, std::move(text), false}; }

Finding measured(const Claim& claim, const Numbers& real, const std::string& sentence) {
  constexpr std::string_view wanted[] = {"not", "though it should differ from", "not less than",
                                         "not more than"};
  const bool holds = relates(claim.relation, real, claim.numbers);
  return found(holds, holds ? sentence + "."
                            : fmt::format("{}, {} {}.", sentence,
                                          wanted[static_cast<size_t>(claim.relation)],
                                          number_list(claim.numbers)));
}

Finding measured_count(const Claim& claim, uint64_t count, const std::string& sentence) {
  return measured(claim, {static_cast<double>(count)}, sentence);
}

bool all_met(std::span<const Finding> goals) {
  return std::ranges::all_of(
      goals, [](const Finding& goal) { return goal.truth != Truth::fails && goal.is_measured; });
}

}  // namespace shadestep::ui::lessons
