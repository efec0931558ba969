#include "engine/log_reader.hpp"

#include "target/table.hpp"
#include "value/embedded.hpp"

namespace buildcheck {
namespace {

void add_unseen_faults(std::vector<KnownFault>& faults) {
  const std::string file = "data/unseen.toml";
  TableReader::read_all(parse_toml(embedded_files().at(file), file), [&](TableReader& root) {
    root.each("fault", [&](TableReader& row) {
      const auto symptoms = row.get<Words>("symptoms");
      faults.push_back({row.get<std::string>("id"),
                        {symptoms.at(0),
                         row.get<std::string>("reason"),
                         row.get<std::string>("advice"),
                         {symptoms.begin() + 1, symptoms.end()},
                         row.get<bool>("vague")},
                        row.get<bool>("may_pass")});
    });
  });
}

}  // namespace

std::vector<KnownFault> known_faults(const Registry& registry, const std::vector<Project>& projects) {
  std::vector<KnownFault> faults;
  const auto add = [&](const Check& check, const Signatures& signatures) {
    for (const auto& signature : signatures) {
      const auto is_same = [&](const KnownFault& known) {
        return known.signature.symptom == signature.symptom;
      };
      if (!signature.symptom.empty() && std::ranges::none_of(faults, is_same))
        faults.push_back({check.id, signature});
    }
  };
  for (const auto& check : registry) add(check, check.signatures);
  for (const auto& project : projects) {
    const Needs needs = all_needs_of(project);
    for (const auto& check : registry) {
      if (check.signatures_in) add(check, check.signatures_in(needs));
    }
  }
  add_unseen_faults(faults);
  return faults;
}

LogReader::LogReader(std::vector<KnownFault> faults)
    : faults_(std::move(faults)),
      signs_(signs_of(faults_)),
      finder_(words(), [this](const LineFinder::Hit& hit) { return note(hit); }) {}

std::vector<LogReader::Sign> LogReader::signs_of(const std::vector<KnownFault>& faults) {
  std::vector<Sign> signs;
  for (const auto& fault : faults) {
    signs.push_back({&fault, Fragment(fault.signature.symptom)});
    for (const auto& variant : fault.signature.variants) signs.push_back({&fault, Fragment(variant)});
  }
  std::erase_if(signs,
                [](const Sign& sign) { return sign.fragment.anchor().size() < LineFinder::shortest_word; });
  return signs;
}

Words LogReader::words() const {
  Words words;
  for (const auto& sign : signs_) words.push_back(sign.fragment.anchor());
  append(words, success_words());
  append(words, error_words());
  return words;
}

bool LogReader::note(const LineFinder::Hit& hit) {
  if (hit.word < signs_.size()) return note_sign(signs_[hit.word], hit);
  if (hit.word >= signs_.size() + success_words().size()) return note_error(hit);
  note_success();
  return true;
}

/// What was printed before a stage succeeded did no harm. Once a step has failed, the stage is another one's.
void LogReader::note_success() {
  if (follow_on_error_) return;
  original_error_.reset();
  for (auto& sign : signs_) sign.line.reset();
  finder_.want_all_words();
}

bool LogReader::note_error(const LineFinder::Hit& hit) {
  if (original_error_ && follow_on_error_) return false;
  const ErrorKind kind = kind_of_error(hit);
  auto& first = kind == ErrorKind::original ? original_error_ : follow_on_error_;
  if (kind != ErrorKind::none && !first) first = {hit.number, shown_line(hit)};
  return true;
}

bool LogReader::note_sign(Sign& sign, const LineFinder::Hit& hit) const {
  if (first_error() && counts(sign)) return false;
  if (is_harmless(hit) || !sign.fragment.is_in(hit.line)) return true;
  sign.line = {hit.number, shown_line(hit)};
  // These may come again, nearer to the error.
  return sign.fault->signature.is_vague || sign.fault->may_pass;
}

bool LogReader::counts(const Sign& sign) const {
  if (!sign.line) return false;
  if (is_near_an_error(*sign.line)) return true;
  return !sign.fault->signature.is_vague &&
         (!sign.fault->may_pass || sign.line->number > first_error()->number);
}

bool LogReader::is_near_an_error(const LogLine& line) const {
  const auto is_near = [&](const std::optional<LogLine>& error) {
    return error && std::abs(error->number - line.number) <= lines_of_one_step;
  };
  return !first_error() || is_near(original_error_) || is_near(follow_on_error_);
}

LogReading LogReader::finish() {
  finder_.finish();
  std::erase_if(signs_, [&](const Sign& sign) { return !counts(sign); });
  std::ranges::stable_sort(signs_, {}, [](const Sign& sign) {
    return std::tuple(sign.fault->signature.is_vague, sign.line->number, SIZE_MAX - sign.fragment.length());
  });

  LogReading reading{.first_error = first_error()};
  std::int64_t last_blamed = 0;
  for (const auto& [fault, fragment, line] : signs_) {
    const bool is_apart = !fault->signature.is_vague && line->number > last_blamed + lines_of_one_step;
    const bool is_new = !has(reading.causes, fault->id, [](const LogCause& cause) { return cause.fault.id; });
    if (reading.causes.empty() || (is_apart && is_new)) reading.causes.push_back({*fault, *line});
    last_blamed = line->number;
  }
  return reading;
}

}  // namespace buildcheck
