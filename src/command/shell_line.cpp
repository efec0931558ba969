#include "command/shell_line.hpp"

namespace buildcheck {
namespace {

struct HereDocument {
  std::string last_line;
  bool holds_steps;
};

class LineScanner {
 public:
  LineScanner(std::string_view line, const ShellWorld& world)
      : rest_(line), world_(world), folder_(world.folder) {}

  std::vector<ShellStep> steps() {
    while (!rest_.empty()) {
      if (take(" ") || take("\t") || take("\\\n")) continue;
      if (rest_[0] == '#') {
        take_up_to("\n");
      } else if (!take_here_document_mark() && !take_redirection() && !take_operator()) {
        add_word();
      }
    }
    end_step(";");
    return steps_;
  }

 private:
  void add_word() {
    const std::string_view start = rest_;
    const Words words = take_word(is_assigning());
    if (has(join(words), unread_part))
      step_.typed[step_.words.size()] = start.substr(0, start.size() - rest_.size());
    append(step_.words, words);
  }

  bool take(std::string_view start) {
    const bool is_next = rest_.starts_with(start);
    if (is_next) rest_.remove_prefix(start.size());
    return is_next;
  }

  std::string take_up_to(std::string_view stops) {
    const std::string taken(rest_.substr(0, rest_.find_first_of(stops)));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string take_enclosed(char opening, char closing) {
    std::size_t end = 0;
    for (int depth = 1; end < rest_.size(); ++end) {
      if (rest_[end] == closing && --depth == 0) break;
      if (rest_[end] == opening && opening != closing) ++depth;
    }
    if (end == rest_.size())
      throw UsageError(say("the build command has a {} that is never closed.", std::string(1, opening)));
    const std::string inside(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return inside;
  }

  bool take_here_document_mark() {
    if (rest_.starts_with("<<<") || !take("<<")) return false;
    take("-");
    while (take(" ") || take("\t")) {
    }
    // After a Dockerfile's RUN or a bare shell, it holds more steps. For any other program it is only text.
    const Words& words = step_.words;
    const bool holds_steps = words.empty() || (has(split("sh bash dash zsh"), words[0]) &&
                                               (words.size() == 1 || words.back().starts_with('-')));
    if (holds_steps) step_.words.clear();
    here_documents_.push_back({join(take_word(true)), holds_steps});
    return true;
  }

  /// At the start of a line.
  void pass_here_documents() {
    while (!here_documents_.empty() && !rest_.empty()) {
      const bool is_end = trim(rest_.substr(0, rest_.find('\n'))) == here_documents_.front().last_line;
      if (!is_end && here_documents_.front().holds_steps) return;
      if (is_end) here_documents_.erase(here_documents_.begin());
      take_up_to("\n");
      take("\n");
    }
  }

  bool take_redirection() {
    static const Pattern redirection(R"(\A(?:\d?(?:>>|>&|<&|>\||<<<|>|<)|&>>?)[ \t]*)");
    constexpr std::size_t longest = 40;
    const auto found = redirection.find(rest_.substr(0, longest));
    if (!found) return false;
    rest_.remove_prefix(found->groups[0].size());
    take_word(true);
    return true;
  }

  bool take_operator() {
    for (const std::string_view name : {"&&", "||", "|&", "|", ";", "&", "\n", "(", ")"}) {
      if (!take(name)) continue;
      end_step(name == "&&" || name == "||" ? std::string(name) : name[0] == '|' ? "|" : ";");
      if (name == "\n") pass_here_documents();
      if (name == "(") outer_.emplace_back(std::exchange(subshell_, ++subshells_), variables_, folder_);
      if (name == ")" && !outer_.empty()) {
        std::tie(subshell_, variables_, folder_) = outer_.back();
        outer_.pop_back();
      }
      return true;
    }
    return false;
  }

  /// What the step sets holds for the words of the steps after it.
  void end_step(const std::string& next) {
    const Words& words = step_.words;
    // "a &&" may go on in the next line, or with a bracket.
    if (words.empty() && next == ";") return;
    const bool only_assigns =
        !words.empty() && (words[0] == "export" || std::ranges::all_of(words, is_assignment));
    for (const auto& word : only_assigns ? words : Words{}) {
      if (is_assignment(word)) variables_[cut(word, '=').first] = cut(word, '=').second;
    }
    if (words.size() == 2 && words[0] == "cd")
      folder_ = (Path(folder_, Dialect::posix) / words[1]).with_dots_folded().text();
    step_.subshell = subshell_;
    if (!words.empty()) steps_.push_back(step_);
    step_ = {.after = next};
  }

  /// The value of an assignment is not split into words.
  bool is_assigning() const {
    const bool may_assign = std::ranges::all_of(step_.words, is_assignment) || step_.words[0] == "export";
    return may_assign && is_assignment(std::string(rest_.substr(0, rest_.find_first_of(" \t\n\"'$\\"))));
  }

  std::string value_of(const std::string& name) const {
    if (variables_.contains(name)) return variables_.at(name);
    if (name == "PWD") return folder_;
    return is_variable_name(name) && world_.variable ? world_.variable(name) : std::string(1, unread_part);
  }

  std::string output_of(const std::string& command) const {
    static const Pattern counts_cpus(R"(\s*(nproc( --all)?|getconf _NPROCESSORS_ONLN)\s*)");
    if (counts_cpus.matches(command)) return std::to_string(world_.cpus);
    static const Pattern finds_a_program(R"(\A\s*(?:which|command -v) ([\w.+-]+)\s*\z)");
    if (const auto named = world_.program ? finds_a_program.find(command) : std::nullopt) {
      if (auto path = world_.program(named->groups[0]); !path.empty()) return path;
    }
    return trim(command) == "pwd" ? folder_ : std::string(1, unread_part);
  }

  /// After a "$".
  std::string take_expansion() {
    if (take("(")) return output_of(take_enclosed('(', ')'));
    if (take("{")) {
      static const Pattern with_default(R"(\A(\w+):?-([^$`"'\\]*)\z)");
      const std::string inside = take_enclosed('{', '}');
      const auto found = with_default.find(inside);
      const std::string value = value_of(found ? found->groups[0] : inside);
      return found && value.empty() ? found->groups[1] : value;
    }
    const auto is_of_a_name = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    std::string name;
    while (!rest_.empty() && (is_of_a_name(rest_[0]) || rest_.starts_with("\\\n"))) {
      if (take("\\\n")) continue;
      name += rest_[0];
      rest_.remove_prefix(1);
    }
    return name.empty()
               ? (take("@") || take("*") || take("?") || take("$") ? std::string(1, unread_part) : "$")
               : value_of(name);
  }

  std::string take_quoted() {
    std::string text;
    while (!take("\"")) {
      if (rest_.empty()) throw UsageError("the build command has a \" that does not end.");
      if (take("\\\n")) continue;
      if (take("$")) {
        text += take_expansion();
      } else if (take("`")) {
        text += output_of(take_enclosed('`', '`'));
      } else {
        if (rest_.size() > 1 && rest_[0] == '\\' && has(std::string_view("\"\\$`"), rest_[1]))
          rest_.remove_prefix(1);
        text += rest_[0];
        rest_.remove_prefix(1);
      }
    }
    return text;
  }

  /// How long "~" or "~NAME" is, if the user's own home folder comes next. Otherwise 0.
  std::size_t length_of_home() const {
    if (!rest_.starts_with('~')) return 0;
    const std::string_view name = rest_.substr(1, rest_.find_first_of("/ \t\n;&|()<>") - 1);
    return name.empty() || (world_.variable && name == world_.variable("USER")) ? name.size() + 1 : 0;
  }

  /// A word may expand to several, or to none.
  Words take_word(bool stays_whole) {
    Words words;
    std::optional<std::string> word;
    const auto add = [&](const std::string& text) { word = word.value_or("") + text; };
    const auto add_expansion = [&](const std::string& text) {
      if (stays_whole) return add(text);
      for (const char letter : text) {
        const bool is_blank = letter == ' ' || letter == '\t' || letter == '\n';
        if (!is_blank) add({letter});
        if (is_blank && word) words.push_back(*std::exchange(word, std::nullopt));
      }
    };
    while (!rest_.empty() && !has(std::string_view(" \t\n;&|()<>"), rest_[0])) {
      const bool may_be_home = !word || (stays_whole && (word->ends_with('=') || word->ends_with(':')));
      if (take("\\\n")) continue;
      if (take("'")) {
        add(take_enclosed('\'', '\''));
      } else if (take("\"")) {
        add(take_quoted());
      } else if (take("$")) {
        add_expansion(take_expansion());
      } else if (take("`")) {
        add_expansion(output_of(take_enclosed('`', '`')));
      } else if (may_be_home && length_of_home() > 0) {
        rest_.remove_prefix(length_of_home());
        add(value_of("HOME"));
      } else {
        if (rest_.size() > 1 && !world_.keeps_backslashes) take("\\");
        add({rest_[0]});
        rest_.remove_prefix(1);
      }
      constexpr std::size_t longest_word = 100'000;
      if (word && word->size() > longest_word)
        throw UsageError("the build command has a word of more than 100,000 characters.");
    }
    // An array of Bash's.
    if (word && word->ends_with('=') && take("(")) {
      take_enclosed('(', ')');
      add({unread_part});
    }
    if (word) words.push_back(*word);
    return words;
  }

  std::string_view rest_;
  const ShellWorld& world_;
  std::string folder_;
  std::map<std::string, std::string> variables_;
  int subshell_ = 0;
  int subshells_ = 0;
  /// What holds again once each open subshell ends.
  std::vector<std::tuple<int, std::map<std::string, std::string>, std::string>> outer_;
  std::vector<HereDocument> here_documents_;
  ShellStep step_;
  std::vector<ShellStep> steps_;
};

}  // namespace

std::vector<ShellStep> parse_shell_line(std::string_view line, const ShellWorld& world) {
  const std::string plain = replace_all(std::string(without_byte_order_mark(line)), "\r\n", "\n");
  // A prompt that was copied with the line, or a Dockerfile's instruction with its options.
  static const Pattern lead(R"(^[ \t]*(?:\$ |RUN (?:\s*(?:--\S+|\\\n))*))");
  return LineScanner(lead.replace(plain, ""), world).steps();
}

}  // namespace buildcheck
