// Code and data can lead from a name to its value in more ways than can be listed. So after a sign of a
// secret, a word is shown only if it is known.
#include <unordered_set>

#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

/// A quote, a dash or an ellipsis, as compilers print them.
constexpr std::string_view curly_sign = R"(\xE2\x80[\x90-\xA6])";

bool is_listed(const std::string& word) {
  static const auto listed = [] {
    std::unordered_set<std::string> all;
    for (const auto& line : lines(embedded_files().at("data/known-words.txt"))) {
      for (auto& entry : split(cut(line, '#').first)) all.insert(std::move(entry));
    }
    return all;
  }();
  const std::string small = lowercase(word);
  const auto is_listed_without = [&](std::string_view ending) {
    constexpr std::size_t shortest_stem = 2;
    if (!small.ends_with(ending) || small.size() < ending.size() + shortest_stem) return false;
    const std::string stem = small.substr(0, small.size() - ending.size());
    return listed.contains(stem) || (ending == "ing" && listed.contains(stem + 'e'));
  };
  return listed.contains(small) ||
         std::ranges::any_of(std::array{"s", "es", "d", "ed", "ing", "ly"}, is_listed_without);
}

/// A path, an address, a version, a short number, or the name of an option.
bool has_known_form(const std::string& word) {
  static const Pattern known(join(
      {R"([A-Za-z]|\d{1,3}|(sm_|compute_|gfx)\d{2,4}[a-z]?|x86-64(-v\d)?|v?\d{1,4}(\.\d{1,3}){1,3})",
       R"(-[IL]/\S*|(@[\w.~+-]*)?//[a-z\d_./-]*(:[\w.+/-]+|/\.\.\.)|\w+://.*)",
       R"([\w.+/\\-]+\.(c|cc|cpp|cxx|cu|h|hh|hpp|cuh|o|obj|a|so|lib|dll|exe|py|sh|cmake|bzl|txt|toml|cfg|json|ya?ml|whl|gz|zip|log)([.:]\d+)*)",
       R"(--[a-z]+(?:[_-][a-z]+)*|-\w\d{0,2}|-[A-Z]{2,3}|[A-Z]+_[A-Z_]+=|[-/]D[A-Z_][A-Z\d_]*|-W[a-z-]+|-f(PI[CE]|no-[a-z-]+))"},
      "|"));
  return has_path_form(word) || known.matches(word);
}

bool may_be_shown(const std::string& word) {
  // A name is no secret, and neither is the value of a compile flag.
  static const Pattern name_and_value(R"(([-/][\w:-]+|[A-Za-z_][\w.]*)[+?]?=(.*))");
  static const Pattern compile_flag(R"(-(std|stdlib|arch|[fmW][\w-]+)=[\w.+-]+)");
  if (compile_flag.matches(word)) return true;
  const bool is_an_assignment = name_and_value.matches(word) && !word.ends_with('=');
  const std::string value = is_an_assignment ? cut(word, '=').second : word;
  return (is_an_assignment && value.ends_with(masked_secret)) || has_known_form(value) ||
         is_known_word(value);
}

std::string with_only_known_words(const std::string& text) {
  // A word leaves out the signs at its ends, and a curly quote stands for itself.
  static const Pattern word(say(R"({}|(?![.:=\\*&])(?:(?!{})[^\s{}])+(?<![.:?\\]))", curly_sign, curly_sign,
                                R"("'`()\[\]{}<>,;|)"));
  static const Pattern masks_in_a_row(R"(\*\*\*(?: +\*\*\*)+)");
  const auto shown = [](const std::string& found) {
    return Pattern(curly_sign).matches(found) || may_be_shown(found) ? found : std::string(masked_secret);
  };
  return masks_in_a_row.replace(word.replace_each(text, shown), std::string(masked_secret));
}

struct Sign {
  std::size_t end;
  /// A name's value may follow on a later line. A mask is the value, or its start.
  bool is_a_name;
};

bool tells_of_a_secret(const std::string& name, bool is_code) {
  static const Pattern about_a_login(R"((?i)-*(proxy-)?(authorization|bearer|(set-)?cookie|log[io]n))");
  // Code is full of other tokens and keys.
  static const Pattern in_capitals("[^a-z]+");
  const bool counts = !is_code || is_named_like_a_password(name) || in_capitals.matches(name);
  return about_a_login.matches(name) || (is_named_like_a_secret(name) && counts);
}

std::optional<Sign> first_sign(const std::string& line) {
  static const Pattern of_a_compiler(
      R"(\A\s*(\d+ \| |\S+\.(c|cc|cpp|cxx|cu|h|hh|hpp|cuh|inc|o)[:(]\S* (?!.*(#error|assert))))");
  // A source file's name is none.
  static const Pattern name(R"((?<![\w-])[\w-]++(?!\.(?:c|cc|cpp|cu|h|hpp|o|py|cmake)\b))");
  static const Pattern rest_of_path(R"(\A[\w./+-]*)");
  // The stars of make and of a banner are none.
  static const Pattern mask(R"((?<!^)(?<!\*)(?<![:\s] )\*\*\*(?!\*)[^\s"',;]*)");
  const bool is_code = of_a_compiler.find(line).has_value();
  // GCC names this place for an error in the value of a -D.
  constexpr std::string_view in_a_macro = "<command-line>";
  if (const std::size_t start = line.find(in_a_macro); start != std::string::npos)
    return Sign{start + in_a_macro.size(), false};
  const std::vector<Span> names = name.spans_in(line);
  const auto telling = std::ranges::find_if(
      names, [&](const Span& span) { return tells_of_a_secret(span.groups[0], is_code); });
  const std::vector<Span> masks = is_code ? std::vector<Span>{} : mask.spans_in(line);
  const std::size_t after_mask = masks.empty() ? line.size() : masks[0].end;
  if (telling == names.end()) return masks.empty() ? std::nullopt : std::optional(Sign{after_mask, false});
  std::size_t after_name = telling->end;
  if (telling->begin > 0 && line[telling->begin - 1] == '/')
    after_name += rest_of_path.find(line.substr(after_name)).value().groups[0].size();
  return Sign{std::min(after_name, after_mask), true};
}

/// Is it indented, and no message of its own?
bool carries_on(const std::string& line) {
  static const Pattern own_message(R"(\A\s*\S+(: (\d+: )?| )(fatal|error|warning|note|\*\*\*)[ :])");
  return (line.starts_with(' ') || line.starts_with('\t')) && !own_message.find(line);
}

}  // namespace

bool is_known_word(const std::string& word) {
  if (is_listed(word)) return true;
  // As in gcc-12 and python3.11.
  static const Pattern version(R"((?<=[a-z+])-?\d{1,2}(\.\d{1,2}){0,2}\z)");
  static const Pattern part(R"([A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[\d\x80-\xFF]+)");
  return std::ranges::all_of(part.find_all(version.replace(word, "")),
                             [](const Match& found) { return is_listed(found.groups[0]); });
}

std::string without_unknown_words_after_secrets(const std::string& output) {
  static const Pattern any_line(R"(.+)");
  static const Pattern waits_for_a_value(R"((\A|[:=\\,(\[{])\s*\z)");
  bool is_after_a_name = false;
  bool is_value_awaited = false;
  return any_line.replace_each(output, [&](const std::string& line) {
    is_after_a_name = is_after_a_name && (is_value_awaited || carries_on(line));
    const auto sign = is_after_a_name ? Sign{0, true} : first_sign(line);
    if (!sign) return line;
    const std::string rest = line.substr(sign->end);
    is_after_a_name = sign->is_a_name;
    is_value_awaited = waits_for_a_value.find(rest).has_value();
    return line.substr(0, sign->end) + with_only_known_words(rest);
  });
}

}  // namespace buildcheck
