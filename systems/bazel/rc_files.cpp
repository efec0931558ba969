#include "systems/bazel/rc_files.hpp"

#include "systems/bazel/options.hpp"
#include "systems/bazel/rc_syntax.hpp"
#include "systems/bazel/refusals.hpp"

namespace buildcheck {
namespace {

constexpr std::string_view workspace_prefix = "%workspace%/";

Fix comment_out(const Origin& line) {
  return {say("Comment out {}", line.place),
          {ManualStep{{"sed", "-i", say("{}s/^/# /", line.line), line.file.value().text()}}}};
}

class RcReader {
 public:
  RcReader(const Probes& probes, const RcStandIns& stand_ins) : probes_(probes), stand_ins_(stand_ins) {}

  RcContents take() { return std::move(contents_); }

  /// A file that Bazel reads by itself, or that --bazelrc names. Each is read once.
  void read_top_file(const Path& file, Supplier supplier) {
    note_broken_link(file, supplier);
    if (!is_readable(file) || has(top_files_, probes_.real(file))) return;
    top_files_.push_back(probes_.real(file));
    read_file(file, supplier);
  }

  void read_workspace() {
    if (const auto& checkout = probes_.checkout()) {
      if (!stand_ins_.legacy_file.empty())
        read_top_file(*checkout / stand_ins_.legacy_file, Supplier::checkout);
      read_top_file(*checkout / ".bazelrc", Supplier::checkout);
    } else {
      for (const auto& line : stand_ins_.project_lines) add_stand_in(split(line), "the project's .bazelrc");
    }
    add_configure_stand_in();
  }

  void add_fault(CommandFault fault) {
    if (probes_.is_only_named_by_clone(fault.origin))
      fault.fix = Fix{say("Correct {}, if it is meant for Bazel", fault.origin.place)};
    constexpr std::size_t most_faults = 20;
    if (contents_.faults.size() < most_faults) contents_.faults.push_back(std::move(fault));
  }

 private:
  /// Bazel passes over any other file, unless it must import it.
  bool is_readable(const Path& file) const {
    const auto info = probes_.host().inspect(file);
    return info && info->readable && info->kind != FileKind::folder;
  }

  /// Such as a link to itself.
  void note_broken_link(const Path& file, Supplier supplier) {
    const auto info = probes_.host().inspect(file);
    if (info.is(Cause::unreadable))
      add_fault({FaultKind::file, whole(file, supplier), Status::note,
                 say("{}, so Bazel ignores it", info.failure().message)});
  }

  void add_stand_in(const Words& line, const std::string& place) {
    for (auto word = line.begin() + 1; word != line.end(); ++word) {
      contents_.words[line[0]].push_back({*word, {Supplier::builtin, place}});
    }
  }

  void add_configure_stand_in() {
    if (std::exchange(is_configure_added_, true)) return;
    for (const auto& line : stand_ins_.configure_lines)
      add_stand_in(line, "the configure script's default answer");
  }

  void read_file(const Path& file, Supplier supplier) {
    const auto text = probes_.host().read(file);
    if (!text) {
      // Bazel takes /dev/null for an empty file.
      if (probes_.real(file) != probes_.path("/dev/null"))
        add_fault({FaultKind::file, whole(file, supplier), Status::error, text.failure().message});
      return;
    }
    if (probes_.may_be_in_checkout(file)) supplier = Supplier::checkout;
    add_once(contents_.files, file);
    if (has(text.value(), '\0')) return refuse_utf_16(whole(file, supplier));
    constexpr std::size_t most_bytes = 4 * largest_file;
    bytes_read_ += text->size() + 1024;
    if (bytes_read_ > most_bytes)
      return stop(whole(file, supplier),
                  say("The imports of {} come to more than 16 MiB", probes_.shown(file)));

    importing_.push_back(probes_.real(file));
    for (const auto& line : split_rc(text.value())) {
      if (!is_stopped_) read_line(line, file, supplier);
    }
    importing_.pop_back();
  }

  void read_line(const RcLine& line, const Path& file, Supplier supplier) {
    const std::string& head = line[0].text;
    const Origin origin = probes_.origin_in(file, line[0].line, supplier);
    if (head == "import" || head == "try-import") return import(line, origin);
    if (line.size() == 1 || head == "try-import-if-bazel-version") return;
    if (!is_head(cut(head, ':').first)) return refuse_head(head, origin);
    words_read_ += line.size();
    if (words_read_ > most_options)
      return stop(origin, say("With {}, the rc files hold more than 100,000 words", origin.place));
    for (auto word = line.begin() + 1; word != line.end(); ++word) {
      contents_.words[head].push_back(
          {word->text, word->line == origin.line ? origin : probes_.origin_in(file, word->line, supplier)});
    }
  }

  void import(const RcLine& line, const Origin& origin) {
    if (line.size() != 2) {
      return add_fault({FaultKind::file, origin, Status::fail,
                        say("{} must import exactly one path; one with spaces needs quotes", origin.place),
                        bazel_refusals::bad_import.symptom, comment_out(origin)});
    }
    const std::string& name = line[1].text;
    const bool is_in_workspace = name.starts_with(workspace_prefix);
    if (is_in_workspace &&
        (!probes_.checkout() || name.substr(workspace_prefix.size()) == stand_ins_.rewritten_file))
      return;
    const Path file = is_in_workspace ? *probes_.checkout() / ("./" + name.substr(workspace_prefix.size()))
                                      : probes_.path(name);

    if (has(importing_, probes_.real(file))) {
      add_fault({FaultKind::file, origin, Status::fail,
                 say("{} imports {}, which closes a loop", origin.place, probes_.shown(file)),
                 bazel_refusals::import_loop.symptom, comment_out(origin)});
    } else if (importing_.size() >= deepest_import) {
      stop(origin, say("{} nests imports more than {} deep", origin.place, deepest_import));
    } else if (is_readable(file)) {
      read_file(file, origin.supplier);
    } else if (probes_.checkout() && file == *probes_.checkout() / stand_ins_.configure_file) {
      add_configure_stand_in();
    } else if (line[0].text == "import") {
      add_fault({FaultKind::file, origin, Status::fail,
                 say("{} imports {}, which is missing or unreadable", origin.place, probes_.shown(file)),
                 bazel_refusals::missing_import.symptom,
                 Fix{"Make the import optional", replace_word(origin, "import", "try-import")}});
    } else {
      note_broken_link(file, origin.supplier);
    }
  }

  static Words heads() {
    Words all{"common", "always", "startup", "import", "try-import"};
    append(all, bazel_verbs());
    return all;
  }

  static bool is_head(const std::string& word) {
    static const Words all = heads();
    return has(all, word);
  }

  void refuse_head(const std::string& head, const Origin& origin) {
    if (head.starts_with(byte_order_mark)) {
      return add_fault({FaultKind::file, origin, Status::warn,
                        say("Bazel ignores {}, which starts with a byte order mark", origin.place),
                        "invalid command name", Fix{"Remove the mark", {SaveAsUtf8{origin.file.value()}}}});
    }
    const std::string verb = head.substr(0, head.find_first_of(":="));
    const auto meant = verb.starts_with('-') ? "build " + verb : nearest(verb, heads(), 2);
    // The word itself is shown only if it is a typo: an import can lead to any file, whatever that holds.
    add_fault(
        {FaultKind::file, origin, Status::warn,
         say("Bazel ignores {}, which does not start with a command such as build", origin.place),
         meant ? say("invalid command name '{}'", verb) : "invalid command name",
         meant ? Fix{"Start it with " + *meant, replace_word(origin, verb, *meant)} : comment_out(origin)});
  }

  Origin whole(const Path& file, Supplier supplier) const {
    return {supplier, probes_.shown(file), OriginKind::file, "", file};
  }

  void refuse_utf_16(const Origin& origin) {
    add_fault({FaultKind::file, origin, Status::warn,
               say("Bazel ignores all of {}, which is saved as UTF-16", origin.place), "invalid command name",
               Fix{"Save it as UTF-8", {SaveAsUtf8{origin.file.value(), true}}}});
  }

  void stop(const Origin& origin, const std::string& summary) {
    if (!std::exchange(is_stopped_, true))
      contents_.faults.push_back({FaultKind::limit, origin, Status::error, summary});
  }

  const Probes& probes_;
  const RcStandIns& stand_ins_;
  RcContents contents_;
  std::vector<Path> top_files_;
  std::vector<Path> importing_;
  std::size_t words_read_ = 0;
  std::size_t bytes_read_ = 0;
  bool is_configure_added_ = false;
  bool is_stopped_ = false;
};

}  // namespace

RcContents read_rc_files(const Probes& probes, const Variables& shell, const Options& startup,
                         const RcStandIns& stand_ins) {
  std::map<std::string, std::string> switches;
  for (const auto& option : startup) switches[option.name] = option.value;
  RcReader reader(probes, stand_ins);
  const std::string system_folder = probes.os().has_drive_letters() ? shell.text("ProgramData") : "/etc";
  if (switches["ignore_all_rc_files"] == "true") return reader.take();

  if (switches["system_rc"] != "false")
    reader.read_top_file(probes.path(system_folder) / "bazel.bazelrc", Supplier::user);
  if (switches["workspace_rc"] != "false") reader.read_workspace();
  if (const auto home = shell.home(); home && switches["home_rc"] != "false") {
    reader.read_top_file(probes.path(home->value) / ".bazelrc", Supplier::user);
  }
  for (const auto& option : startup) {
    if (option.name != "bazelrc") continue;
    if (option.value == "/dev/null") break;
    // The documented command may name a file of a checkout that is not at hand.
    if (!probes.checkout() && option.origin.supplier == Supplier::builtin) continue;
    if (!probes.exists(probes.path(option.value))) {
      reader.add_fault({FaultKind::option, option.origin, Status::fail,
                        say("--bazelrc names {}, which is missing", probes.path(option.value)),
                        bazel_refusals::missing_rc.symptom,
                        Fix{"Leave it out", {RemoveOptions{option.spelled}}}});
    }
    reader.read_top_file(probes.path(option.value), Supplier::user);
  }
  return reader.take();
}

}  // namespace buildcheck
