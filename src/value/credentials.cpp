// What its very form shows to be a password or a token. In each pattern, the secret follows the first group.
#include "buildcheck/value/pattern.hpp"
#include "buildcheck/value/secret.hpp"

namespace buildcheck {
namespace {

struct Form {
  /// A text in small letters holds one of these if it can match. Most hold none, and then nothing is
  /// compiled.
  Words cues;
  std::string_view expression;
};

std::vector<Form> in_addresses() {
  return {// A URL's user and password, which may hold a slash or blanks, and its query.
          {split("@"), R"((://)(?:[^/\s:]+:(?!\d{1,5}/[\w./-]*\.git@)\S*|[^/\s]+)(?=@))"},
          {split("@"), R"((://)[^/\s:@]+:(?!\d+[/\s])[^\s@]+(?: [^\s@]+){1,5}(?=@\w))"},
          {split("?"), R"(((?:://|\b(?:[Uu]rl|URL|GET|HEAD|POST|PUT):? /)[^\s?]*\?)[^\s"']+)"},
          // The same as JSON or another URL spells it, once it has been taken for a path, or cut at its "@".
          {split("@ %40"), R"((?i)(:\\/\\/|%3A%2F%2F)[^\s"&]+?(?=@|%40))"},
          {split("@"), R"((\w:/)[^/\s:@]+:[^\s@]*(?=@))"},
          {split("://"), R"(((?<=')\w+://[\w.-]+:)(?!\d+['/])[^\s'/@]+(?='))"},
          // As Python repeats a password that it took for a port.
          {split("nonnumeric"), R"((nonnumeric port: ').*(?=@))"},
          // With no scheme before it.
          {split("@"), R"((=)[^\s=:@/]+:[^\s@/]+(?=@))"},
          {split("@"),
           R"(((?:(?<![^\s'"(])|(?<=//))[\w.-]+:)(?!:)[^\s@/]+(?=@(?!sha\d)[A-Za-z\d][\w-]*[.:/(]\w))"},
          {split("jdbc:"), R"((\bjdbc:[\w:]+/)[^\s/@][^\s@]*(?=@))"},
          // The token of a conda channel.
          {split("/t/"), R"((://[^/\s]+/t/)[\w-]{8,})"}};
}

std::vector<Form> in_options() {
  return {
      // What is handed on to another tool under a name in capitals is a macro or a symbol.
      {split("-w -x"), R"(((?:-W[alp],(?:\S*,)?|-X\w+ )[A-Z_][A-Z\d_]*=)[^\s,'"]+)"},
      // A macro that stands apart from its flag, and a symbol for the assembler or the linker.
      {split("-d"),
       R"(((?:--defsym|--define-macro|-D(?=,| -X| -W))(?:[=, ]|-X\w+ |-W[alp],)+[\w.]+=)[^\s,'"]+)"},
      // An option that is handed on, with its value in the next part.
      {split("-w -x"),
       R"(((?:-W[alp],(?:\S*?,)?|-X\w+ )--[\w-]*(?:passw|pwd|secret|token|key)\w*(?:,| -W[alp],| -X\w+ ))[^\s,'"]+)"},
      // MySQL's password. No flag of a compiler's that starts so has a digit or a capital.
      {split("-p"), R"(((?<![^\s'"])-p)(?=[\w-]*[A-Z\d])(?![\w-]*=)[^\s'"]{6,})"},
      {split("-u"), R"(((?<![\w-])(?:-u|--user|--proxy-user)[ ="',\\]+[^\s:]+:)\S+?(?=["',\]]*(?!\S)))"}};
}

/// A value may start with the name of a scheme, and CMake may break the line after that.
std::vector<Form> in_headers() {
  return {
      // YAML needs no quotes around several words or lines.
      {split("passw passph _pwd"),
       R"(((?i:passw(?:or)?d|passphrase|_pwd): +)(?![\w&*:<>\[\]' |.]+ = )(?:[|>][+-]?(?:\n[ \t]+.*)+|[^\s"'\\][^\n"',}]*))"},
      // With no blank, where neither CMake's type nor a line's number follows.
      {split("token: secret: passw pass: pwd: key:"),
       R"(((?i:token|secret|passw(?:or)?d|\bpass|_pwd|api[_-]?key):)(?![:/\\]|\d+[:\s]|[A-Z]+=|\*\*\*)[^\s"']+)"},
      {split("-h"), R"(((?<!\S)(?:-H ?|--header[ =])(?:'[\w-]+: ?(?=[^']*')|"[\w-]+: ?(?=[^"]*")))[^'"]+)"},
      {split("authorization"),
       R"((?i)(authorization(?:[:=]|\\?["'] *[:,])[\s\["'\\]*+)(?:(?:bearer|basic|token)\s+(?=\S)|[a-z][\w-]* +(?=\S))?[^\s'"\]\\]+(?:(?<=,) [^\s'"\]\\]+)*)"},
      {split("token: secret: password: key: cookie: x- bearer"),
       R"((?i)((?:token|secret|password|key|cookie|\bx-[\w-]*(?:api|auth)\w*):(?: |\n  )|\bBearer\s+)(?:Bearer |Basic )?(?:'[^'\n]+'|"[^"\n]+"|\S+?)(?=["')\]},]*(?!\S)))"}};
}

std::vector<Form> in_tokens() {
  return {
      {split("-----begin"), R"((-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)[\s\S]+?(?=-----END|\z))"},
      // Base 64 that is padded.
      {split("=="),
       R"(((?<![\w+/=-]))(?=[a-z\d+/]*[A-Z][A-Za-z\d+/]*[a-z][A-Z])(?:[A-Za-z\d+/]{4})+[A-Za-z\d+/][AQgw]==(?![\w=]))"},
      // A JSON web token.
      {split("eyj"), R"((\beyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"},
      // Those that name their own kind: GitHub's, GitLab's, Hugging Face's, PyPI's, npm's, Slack's, Google's
      // and AWS's.
      {split("gh github_pat_ gl hf_ npm_ pypi- xox gocspx- ya29. aiza asia akia"),
       R"((gh[pousr]_(?=[A-Za-z\d]{16})|github_pat_|gl(?:pat|cbt|dt|rt|ptt|oas|ft|soat|agent)-|(?:hf|npm)_(?=[A-Za-z\d]{30})|pypi-(?=Ag)|xox[abp]-|GOCSPX-|ya29\.|(?<![A-Z])(?:AIza|A[SK]IA(?=[A-Z\d]{16})))[\w-]{16,})"}};
}

int kind_of(unsigned char letter) {
  return std::isdigit(letter) != 0 ? 0 : std::isupper(letter) != 0 ? 1 : 2;
}

/// How often capitals, small letters and digits take turns.
std::ptrdiff_t turns_in(std::string_view word) {
  std::ptrdiff_t turns = 0;
  for (std::size_t at = 1; at < word.size(); ++at)
    turns += kind_of(word[at]) == kind_of(word[at - 1]) ? 0 : 1;
  return turns;
}

/// In names, the kinds of letters come in runs.
bool looks_drawn_by_chance(std::string_view word) {
  const auto capitals =
      std::ranges::count_if(word, [](unsigned char letter) { return std::isupper(letter) != 0; });
  const std::ptrdiff_t turns = turns_in(word);
  // Hexadecimal digits alone are a checksum or a commit.
  if (capitals == 0)
    return word.find_first_not_of("0123456789abcdef") != std::string_view::npos &&
           4 * turns >= std::ssize(word);
  return 4 * capitals >= std::ssize(word) && 3 * turns >= std::ssize(word);
}

/// Too short for its turns alone to tell. A name such as Conv2DOp is largely made of words.
bool looks_like_a_password(const std::string& word) {
  static const Pattern mixed(R"((?=.*[A-Z])(?=.*[a-z]).*\d[A-Za-z].*)");
  static const Pattern capitalised(R"([A-Z][a-z]{3,})");
  constexpr std::ptrdiff_t fewest_turns = 4;
  const std::size_t in_words = word.size() - capitalised.replace(word, "").size();
  return mixed.matches(word) && turns_in(word) >= fewest_turns && 5 * in_words < 2 * word.size();
}

/// A private mirror may take its token as a part of the address.
std::string without_tokens_in_addresses(const std::string& text) {
  static const Pattern path_of_address(
      R"((?:(?<!file)://[^\s/]+|\b(?:[Uu]rl|URL|GET|HEAD|POST|PUT):? )\K/[^\s"']*)");
  static const Pattern part(R"((?<=/)[\w:-]{10,}(?=/|\z))");
  static const Pattern with_digits(R"((?=.*\d)(?=.*[A-Z]|.*[a-z\d]{12}).*)");
  const auto masked = [](const std::string& path) {
    return part.replace_each(path, [&](const std::string& name) {
      // The last part may be a package's name.
      const bool may_be_a_name = path.ends_with(name) && name.find_first_of("-_") != std::string::npos;
      const bool is_a_token = !may_be_a_name && (with_digits.matches(name) || looks_drawn_by_chance(name));
      return is_a_token ? std::string(masked_secret) : name;
    });
  };
  return path_of_address.replace_each(text, masked);
}

}  // namespace

std::string without_credentials(const std::string& text) {
  static const std::vector<Form> before_secrets = [] {
    std::vector<Form> all;
    for (const auto& forms : {in_tokens, in_addresses, in_options, in_headers}) append(all, forms());
    return all;
  }();
  std::string masked = without_tokens_in_addresses(text);
  const std::string small = lowercase(text);
  for (const auto& form : before_secrets) {
    if (std::ranges::any_of(form.cues, [&](const std::string& cue) { return contains(small, cue); }))
      masked = Pattern(form.expression).replace(masked, say("$1{}", masked_secret));
  }
  return without_values_of_telling_names(masked);
}

std::string without_random_words(const std::string& text) {
  // One in a path or in a mangled name is none.
  static const Pattern long_word(R"((?<![\w/\\.?@$])(?!_Z)(?:[a-z]{2,4}_)?[A-Za-z\d]{20,}(?![\w/\\]|\.\w))");
  // Base 64 has slashes too, and many more capitals than a path.
  static const Pattern base_64(R"((?<![\w+/\\.-])(?=[a-z\d+/]*[A-Z])[A-Za-z\d+/]{24,}(?![\w+/\\-]|\.\w))");
  const auto masked = [](const std::string& word) {
    return looks_drawn_by_chance(word) ? std::string(masked_secret) : word;
  };
  static const Pattern short_word(R"((?<![\w/\\.?@$])[A-Za-z\d]{8,19}(?![\w/\\]|\.\w))");
  return short_word.replace_each(long_word.replace_each(base_64.replace_each(text, masked), masked),
                                 [](const std::string& word) {
                                   return looks_like_a_password(word) ? std::string(masked_secret) : word;
                                 });
}

}  // namespace buildcheck
