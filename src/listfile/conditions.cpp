// if() and while(). Like CMake, this goes over the words once for each kind of operator, and folds what it
// finds.
#include "buildcheck/value/path.hpp"
#include "listfile/reader.hpp"

namespace buildcheck::listfile {
namespace {

using Items = std::vector<Item>;

Item result_of(Truth truth) { return {text_of(truth), true}; }

bool is_keyword(const Item& item, std::string_view word) { return !item.is_quoted && item.text == word; }

class Condition {
 public:
  explicit Condition(Reader& reader) : reader_(reader) {}

  Truth evaluate(Items items, int depth = 0) {
    constexpr int deepest_brackets = 30;
    if (items.empty()) return false;
    reader_.spend(items.size() * items.size() / 64);
    for (auto open = items.begin(); open != items.end(); ++open) {
      if (!is_keyword(*open, "(")) continue;
      int level = 0;
      const auto close = std::find_if(open, items.end(), [&](const Item& item) {
        level += static_cast<int>(is_keyword(item, "(")) - static_cast<int>(is_keyword(item, ")"));
        return level == 0;
      });
      if (close == items.end() || depth == deepest_brackets) return std::nullopt;
      *open = result_of(evaluate({open + 1, close}, depth + 1));
      items.erase(open + 1, close + 1);
    }
    fold(items, 2, &Condition::test);
    fold(items, 3, &Condition::compare);
    fold(items, 2, &Condition::negate);
    fold(items, 3, &Condition::combine);
    return items.size() == 1 ? truth(items[0]) : std::nullopt;
  }

 private:
  /// Gives nothing if the words from there on are not its kind of operation.
  using Operation = std::optional<Item> (Condition::*)(const Item*);

  void fold(Items& items, std::ptrdiff_t width, Operation operation) {
    for (std::size_t before = 0; before != items.size();) {
      before = items.size();
      for (std::ptrdiff_t at = 0; at + width <= std::ssize(items); ++at) {
        const auto result = (this->*operation)(&items[at]);
        if (!result) continue;
        items[at] = *result;
        items.erase(items.begin() + at + 1, items.begin() + at + width);
      }
    }
  }

  /// Before CMake 3.1, a word in quotes could name a variable too.
  Variables::Value variable_named_by(const Item& item) {
    if (!item.is_quoted)
      return is_known(item.text) && !is_variable_like(item.text) ? std::nullopt : reader_.consult(item.text);
    const bool may_name_one = !reader_.has_policies_of("3.1") && reader_.variables.find_in_scopes(item.text);
    return may_name_one ? Variables::Value(unknown) : std::nullopt;
  }

  /// Is it set, or at least written like the name of one that something unread may have set?
  bool is_variable_like(const std::string& word) const {
    const bool looks_like_one = contains(word, "_") && std::ranges::all_of(word, is_of_a_name);
    return looks_like_one || reader_.variables.find_in_scopes(word) ||
           reader_.variables.find_in(Variables::cache, word);
  }

  std::string value(const Item& item) { return variable_named_by(item).value_or(item.text); }

  Truth truth(const Item& item) {
    if (!is_known(item.text)) return std::nullopt;
    if (is_on(item.text) || is_off(item.text)) return is_on(item.text);
    if (const auto number = to_real(item.text)) return *number != 0;
    return truth_of((item.is_quoted ? variable_named_by(item) : reader_.consult(item.text)).value_or(""));
  }

  Truth is_defined(const std::string& name) {
    const auto inside = [&](std::size_t skipped) { return name.substr(skipped, name.size() - skipped - 1); };
    const bool is_braced = name.ends_with('}');
    const Variables::Value held =
        is_braced && name.starts_with("ENV{") ? reader_.environment(inside(4))
        : is_braced && name.starts_with("CACHE{")
            ? reader_.variables.find_in(Variables::cache, inside(6)).value_or(std::nullopt)
            : reader_.variables.find(name);
    return held == unknown ? std::nullopt : Truth(held.has_value());
  }

  Truth is_there(const std::string& path, bool must_be_folder) {
    if (path.empty()) return false;
    if (!is_absolute_path(path)) return std::nullopt;
    const std::string folded = folded_path(path);
    if (const Truth exists = reader_.outside.exists(folded); exists != false)
      return exists && must_be_folder ? reader_.outside.entries(folded).has_value() : exists;
    const auto lies_in = [&](const std::string& folder) { return is_under(folded, folder); };
    const std::string output = reader_.variables.text("CMAKE_BINARY_DIR");
    const bool may_be_written =
        (lies_in(output) && !folded.ends_with("/CMakeLists.txt") &&
         output != reader_.variables.text("CMAKE_SOURCE_DIR")) ||
        (reader_.may_have_changed_sources && lies_in(reader_.variables.text("CMAKE_SOURCE_DIR"))) ||
        std::ranges::any_of(reader_.written_paths, lies_in);
    return may_be_written ? std::nullopt : Truth(false);
  }

  Truth is_target(const std::string& name) {
    if (const auto target = reader_.targets.find(name); target != reader_.targets.end())
      return target->second ? Truth(true) : std::nullopt;
    return reader_.may_have_any_target || reader_.may_have_imported_targets ? std::nullopt : Truth(false);
  }

  std::optional<Item> test(const Item* words) {
    static const Words tests = split(
        "DEFINED EXISTS IS_DIRECTORY IS_ABSOLUTE TARGET COMMAND POLICY TEST IS_SYMLINK IS_READABLE "
        "IS_WRITABLE IS_EXECUTABLE");
    const std::string& test = words[0].text;
    const std::string& operand = words[1].text;
    if (words[0].is_quoted || !has(tests, test)) return std::nullopt;
    if (!is_known(operand)) return result_of(std::nullopt);
    if (test == "DEFINED") return result_of(is_defined(operand));
    if (test == "EXISTS" || test == "IS_DIRECTORY") return result_of(is_there(operand, test != "EXISTS"));
    if (test == "IS_ABSOLUTE") return result_of(is_absolute_path(operand) || operand.starts_with('~'));
    if (test == "TARGET") return result_of(is_target(operand));
    // These came with CMake 3.13 or before.
    if (test == "POLICY" && operand <= "CMP0081") return result_of(true);
    return result_of(test == "COMMAND" && reader_.has_command(operand) ? Truth(true) : std::nullopt);
  }

  Truth matches(const std::string& text, const std::string& expression) {
    constexpr int most_groups = 10;
    std::optional<Patterns::Found> found;
    bool is_answered = is_known(text) && is_known(expression);
    reader_.spend(10);
    reader_.outside.note_choice(expression);
    try {
      if (is_answered) found = reader_.patterns.find(expression, text);
    } catch (const std::runtime_error&) {
      is_answered = false;
    }
    for (int group = 0; group < most_groups; ++group) {
      const std::string name = say("CMAKE_MATCH_{}", group);
      const std::string part = !is_answered                                 ? unknown
                               : found && group < std::ssize(found->groups) ? found->groups[group]
                                                                            : "";
      if (reader_.variables.text(name) != part) reader_.variables.set(name, part);
    }
    return is_answered ? Truth(found.has_value()) : std::nullopt;
  }

  Truth is_in_list(const std::string& item, const std::string& name) {
    const Words items = items_of(reader_.variables.text(name));
    if (is_known(item) && has(items, item)) {
      reader_.outside.note_choice(item);
      return true;
    }
    // Versions differ on whether an empty list holds an empty item.
    if (item.empty() && items.empty()) return std::nullopt;
    return items.empty() || ((is_known(item) || item == masked) && are_known(items)) ? Truth(false)
                                                                                     : std::nullopt;
  }

  static Truth holds(std::string_view relation, std::partial_ordering order) {
    if (relation == "EQUAL") return std::is_eq(order);
    if (relation == "LESS") return std::is_lt(order);
    if (relation == "GREATER") return std::is_gt(order);
    if (relation == "LESS_EQUAL") return std::is_lteq(order);
    return relation == "GREATER_EQUAL" ? Truth(std::is_gteq(order)) : std::nullopt;
  }

  std::optional<Item> compare(const Item* words) {
    static const Pattern relation(
        R"((STR|VERSION_|PATH_)?(EQUAL|(LESS|GREATER)(_EQUAL)?)|MATCHES|IN_LIST|IS_NEWER_THAN)");
    const std::string& name = words[1].text;
    if (words[1].is_quoted || name == "AND" || name == "OR" || !relation.matches(name)) return std::nullopt;
    const std::string left = value(words[0]);
    static const Pattern only_words(R"(\^(\w+|\(\w+(\|\w+)*\))\$)");
    if (name == "MATCHES" && left == masked && only_words.matches(words[2].text)) return result_of(false);
    if (name == "MATCHES") return result_of(matches(left, words[2].text));
    if (name == "IN_LIST") return result_of(is_in_list(left, words[2].text));
    const std::string right = value(words[2]);
    const auto is_plain_word = [](const std::string& text) { return is_known(text) && !contains(text, "/"); };
    if (name == "STREQUAL" &&
        ((left == masked && is_plain_word(right)) || (right == masked && is_plain_word(left))))
      return result_of(false);
    if (!is_known(left) || !is_known(right)) return result_of(std::nullopt);
    if (name != "STREQUAL" || left == right) reader_.outside.note_choice(say("{} {}", left, right));
    if (name.starts_with("STR")) return result_of(holds(name.substr(3), left <=> right));
    // Some versions of CMake take a minus for the sign of a huge number.
    if (name.starts_with("VERSION_") && (left.starts_with('-') || right.starts_with('-')))
      return result_of(std::nullopt);
    if (name.starts_with("VERSION_")) return result_of(holds(name.substr(8), compare_versions(left, right)));
    const auto first = to_real(left);
    const auto second = to_real(right);
    if (first && second) return result_of(holds(name, *first <=> *second));
    // CMake takes the number that a text starts with.
    const auto starts_like_one = [](const std::string& text) {
      return text.find_first_of("0123456789+-. ") == 0;
    };
    const bool is_surely_false = holds(name, std::partial_ordering::less).has_value() &&
                                 (!starts_like_one(left) || !starts_like_one(right));
    return result_of(is_surely_false ? Truth(false) : std::nullopt);
  }

  std::optional<Item> negate(const Item* words) {
    return is_keyword(words[0], "NOT") ? std::optional(result_of(negation(truth(words[1])))) : std::nullopt;
  }

  std::optional<Item> combine(const Item* words) {
    if (!is_keyword(words[1], "AND") && !is_keyword(words[1], "OR")) return std::nullopt;
    const bool deciding = words[1].text == "OR";
    const Truth left = truth(words[0]);
    const Truth right = truth(words[2]);
    if (left == deciding || right == deciding) return result_of(deciding);
    return result_of(left && right ? Truth(!deciding) : std::nullopt);
  }

  Reader& reader_;
};

}  // namespace

Truth evaluate_condition(Reader& reader, const std::vector<Item>& items) {
  return Condition(reader).evaluate(items);
}

}  // namespace buildcheck::listfile
