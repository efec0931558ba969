#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace buildcheck {

using Words = std::vector<std::string>;

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);

/// The pieces between any of the separators. Empty pieces are dropped.
Words split(std::string_view text, std::string_view separators = " \t\r\n");
Words lines(std::string_view text);
/// Cuts at the first separator. Without one, the second part is empty.
std::pair<std::string, std::string> cut(std::string_view text, char separator);
std::string join(const Words& words, std::string_view separator = " ");
/// "a, b and c".
std::string in_prose(const Words& words, std::string_view conjunction = "and");
/// "1 job", "2 jobs".
std::string counted(std::int64_t count, std::string_view noun);

std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<double> to_real(std::string_view text);

/// Would a shell take it as the name of a variable?
bool is_variable_name(std::string_view text);

/// Edits that turn one word into the other; swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view left, std::string_view right);
/// The candidate most like `word`, or nothing if all are further than `most_edits`.
std::optional<std::string> nearest(std::string_view word, const Words& candidates,
                                   std::size_t most_edits = SIZE_MAX);

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
std::string_view without_byte_order_mark(std::string_view text);

/// With a pointer to a member, compares that member of each element.
template <class Range, class Item, class Projection = std::identity>
bool has(const Range& range, const Item& item, Projection projection = {}) {
  return std::any_of(std::begin(range), std::end(range),
                     [&](const auto& element) { return std::invoke(projection, element) == item; });
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <class Item>
void add_once(std::vector<Item>& list, const std::type_identity_t<Item>& item) {
  if (!has(list, item)) list.push_back(item);
}

namespace detail {

std::string format_words(std::string_view pattern, const Words& arguments);

template <class Value>
std::string as_text(const Value& value) {
  if constexpr (std::is_integral_v<Value>) {
    return std::to_string(value);
  } else if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
    return std::string(value);
  } else {
    return value.text();
  }
}

/// A literal whose count of "{}" is checked at compile time.
template <std::size_t Count>
struct Sentence {
  consteval Sentence(const char* literal) : text(literal) {  // NOLINT(google-explicit-constructor)
    std::size_t gaps = 0;
    for (const char* at = literal; *at != '\0'; ++at) gaps += at[0] == '{' && at[1] == '}' ? 1 : 0;
    if (gaps != Count) throw "the sentence and its arguments differ in number";
  }
  const char* text;
};

}  // namespace detail

/// Fills each "{}" with a string, an integer, or anything that has text().
template <class... Values>
std::string say(detail::Sentence<sizeof...(Values)> sentence, const Values&... values) {
  return detail::format_words(sentence.text, {detail::as_text(values)...});
}

inline constexpr std::int64_t gibibyte = std::int64_t{1} << 30;
std::string with_one_decimal(double number);
/// "7.8 GiB".
std::string in_gibibytes(std::int64_t bytes);

}  // namespace buildcheck
